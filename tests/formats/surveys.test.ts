import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { inputFiles, read, summarise } from "../support/read.ts";

const CASES = "tests/fixtures/cases";
const THINGS = "ferry cider dough pilot orchard anchor ladder pear rudder gull oven".split(" ");
const said = (i, verb) => `The ${THINGS[i % 11]} ${verb} near the ${THINGS[(i * i + 1) % 7]} ${i}`;
const rows = (count, row) => Array.from({ length: count }, (_, i) => row(i));
const csv = (...all) => ({ "a.csv": all.map((cells) => cells.join()).join("\n") });
const asked = async (files, options) => [
  ...new Set((await summarise(files, options)).metadata.question),
];

describe("a survey", () => {
  const QUESTIONS = ["What went well?", "What went badly?"];
  const answers = (i) => [said(i, "shone"), said(i, "sank")];

  test("has every open question read, apart or together", async () => {
    const files = inputFiles("survey-three-questions", CASES);
    const [apart, together] = [
      await summarise(files),
      await summarise(files, { questions: "together" }),
    ];
    expect(apart.metadata.question.slice(0, 3)).toEqual([...QUESTIONS, "What should change?"]);
    expect(apart.ids).toHaveLength(3 * together.ids.length);
    expect(apart.totals).toEqual(together.totals);
  });

  test.each(
    Object.entries({
      "Google Forms, under a comment": csv(
        ["# Exported on Monday"],
        ["Timestamp", "Which did you use?", ...QUESTIONS],
        ...rows(20, (i) => [`2023/03/13 9:05:${10 + i}`, "Bus stop;Ferry boat", ...answers(i)]),
      ),
      Qualtrics: csv(
        ["ResponseId", "Q1", "Q2"],
        ["Response ID", ...QUESTIONS],
        rows(3, (i) => `"{""ImportId"":""QID${i}""}"`),
        ...rows(20, (i) => [`R_${i}`, ...answers(i)]),
      ),
      SurveyMonkey: csv(
        ["Respondent ID", ...QUESTIONS],
        ["", "Open-Ended Response", "Open-Ended Response"],
        ...rows(20, (i) => [1100 + i, ...answers(i)]),
      ),
      "a sheet with headings over its headings": csv(
        ["About you", "", "Your views", ""],
        ["ID", "Site", ...QUESTIONS],
        ...rows(20, (i) => [i + 1, "north", ...answers(i)]),
      ),
      "a form whose second question came late": csv(
        ["id", ...QUESTIONS],
        ...rows(400, (i) => [i, said(i, "shone"), i > 350 ? said(i, "sank") : ""]),
      ),
    }),
  )("from %s gives its questions as they were asked", async (_, files) =>
    expect(await asked(files)).toEqual(QUESTIONS),
  );

  test("names the rows above its table, and a question that was answered in a word", async () => {
    const { leftOut } = await read(
      csv(
        ["Visitors in spring", "", ""],
        ["id", "What went well?", "What did you see?"],
        ...rows(20, (i) => [i, said(i, "shone"), THINGS[i % 11]]),
      ),
    );
    expect(leftOut).toMatchObject([
      { what: expect.stringContaining("Visitors in spring") },
      { cure: { option: "textColumn", value: "What went well?,What did you see?" } },
    ]);
  });
});

describe("a workbook", () => {
  test("fills each row of a merged cell", async () => {
    const { metadata } = await summarise(inputFiles("xlsx-merged-group", CASES));
    const [groups] = Object.values(metadata);
    expect(groups).not.toContain("");
    expect(new Set(groups).size).toBeGreaterThan(1);
  });

  test("keeps nothing of its hidden rows and columns, unless they are taken in", async () => {
    const row = (cells, more = "") =>
      `<row${more}>${cells.map((cell) => `<c t="str"><v>${cell}</v></c>`).join("")}</row>`;
    const sheet = `<worksheet><cols><col min="2" max="2" hidden="1"/></cols><sheetData>${[
      row(["id", "diagnosis", "text"]),
      ...rows(5, (i) => row([`r${i}`, "gout", said(i, "shone")])),
      row(["r9", "gout", "Osric withdrew his consent"], ' hidden="1"'),
    ].join("")}</sheetData></worksheet>`;
    const files = {
      "a.xlsx": zipSync({
        "xl/workbook.xml": strToU8('<workbook><sheet name="a" id="r"/></workbook>'),
        "xl/_rels/workbook.xml.rels": strToU8('<a><Relationship Id="r" Target="s.xml"/></a>'),
        "xl/s.xml": strToU8(sheet),
      }),
    };
    const { corpus, leftOut } = await read(files);
    expect(JSON.stringify(corpus)).not.toMatch(/gout|diagnosis|osric/i);
    expect(leftOut.map(({ code }) => code)).toEqual(["hidden-rows", "hidden-columns"]);
    const all = await read(files, { include: "hidden-rows,hidden-columns" });
    expect(JSON.stringify(all.corpus)).toMatch(/Osric.*gout|gout.*Osric/);
  });
});
