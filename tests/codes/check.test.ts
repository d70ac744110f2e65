import { range, zip } from "d3";
import { expect, test } from "vitest";
import {
  resampled,
  reworded,
  withBlindAnswer,
  withRewordedDropped,
  withRewordedKept,
} from "../../web/codes/check.ts";
import { NO_CODING, withAnswers, withCodebook, withLines } from "../../web/codes/coding.ts";
import { countCoding } from "../../web/codes/counts.ts";
import { codingMethods } from "../../web/codes/methods.ts";
import { elided, sentenceAround } from "../../web/codes/reasons.ts";
import { sampleOrder } from "../../web/codes/review.ts";
import { codedFile } from "../../web/exports/coded.ts";
import { seedsFor } from "../../web/jobs/seeds.ts";
import { read } from "../support/read.ts";

const corpusOf = (count) => ({ documentIds: range(count).map(String), metadata: [] });
const codebook = ["Late", "Rude"].map((name) => ({ name, seeds: [name.toLowerCase()] }));
const blind = (corpus, coding, documents) =>
  documents.reduce(
    (all, document) => withBlindAnswer(corpus, all, { document, yes: ["Late"], no: ["Rude"] }, 50),
    coding,
  );
const states = (corpus, coding) => countCoding(corpus, coding).codes.map(({ state }) => state);

const corpus = corpusOf(100);
const fresh = withCodebook(NO_CODING, codebook, 100);
const checked = blind(corpus, fresh, sampleOrder(corpus, fresh).slice(0, 20));
const changed = withLines(checked, [{ name: "Rude", seeds: ["rude", "curt"] }], 100);

test("new words make one code's check stale, until it is kept or dropped", () => {
  expect(reworded(changed).map(({ name }) => name)).toEqual(["Rude"]);
  expect(states(corpus, changed)).toEqual(["checked", "stale"]);
  expect(countCoding(corpus, withRewordedKept(changed))).toEqual(countCoding(corpus, checked));
  expect(states(corpus, withRewordedDropped(changed))).toEqual(["checked", "unchecked"]);
});

test("after more documents, a check counts again only when its sample has no gap", () => {
  const more = corpusOf(200);
  const grown = {
    ...withCodebook(NO_CODING, codebook, 200),
    check: { ...checked.check, outgrown: true },
  };
  const drawn = resampled(more, grown, 20);
  const known = drawn.check.answers.map(({ document }) => document);
  const order = sampleOrder(more, drawn);
  const gaps = order.slice(0, order.indexOf(known.at(-1))).filter((d) => !known.includes(d));
  expect([known.length > 0, gaps.length > 1, gaps.every((d) => d >= 100)]).toEqual([
    true,
    true,
    true,
  ]);
  expect(states(more, blind(more, drawn, gaps.slice(0, -1)))).toEqual(["stale", "stale"]);
  expect(states(more, blind(more, drawn, gaps))).toEqual(["checked", "checked"]);
});

test("the methods claim only what was done", () => {
  const said = (coding) => codingMethods({ fit: {}, corpus, coding }).join(" ");
  expect(said(fresh)).toMatch(/Nobody corrected.*the counts are unchecked\.$/);
  const answered = withAnswers(fresh, [{ document: 3, yes: ["Late"], no: [] }]);
  expect(said(answered)).toContain("answers for 1 document");
  expect(said(checked)).toMatch(
    /random sample of 20 .*“Late” had recall 0\.0% \(0 of 20\).*intervals\. By the check, “Late” is undercounted/,
  );
  expect(said(changed)).toContain("check of “Rude” is out of date");
});

test("a check remembers the size that was chosen for it", () => {
  expect([checked, withRewordedKept(changed)].map(({ check }) => check.size)).toEqual([50, 50]);
});

test("a code that is answered for every document needs no check", () => {
  const answers = range(100).map((document) => ({ document, yes: ["Late"], no: [] }));
  expect(states(corpus, withAnswers(fresh, answers))).toEqual(["answered", "unchecked"]);
  expect(states(corpus, withAnswers(fresh, answers.slice(1)))[0]).toBe("unchecked");
});

test("the workbook flags a disproved count, and has the blind answers on a sheet of their own", async () => {
  const texts = corpus.documentIds;
  const sheets = await codedFile(
    { fit: {}, corpus: { ...corpus, texts }, coding: checked },
    (all) => all,
  );
  const rows = Object.fromEntries(sheets.map(({ name, rows }) => [name, rows]));
  expect(Object.fromEntries(zip(...rows.Codes.slice(0, 2)))).toMatchObject({
    documents: 0,
    warning: "undercounted",
    "recall from": "0 of 20",
  });
  const sampled = checked.check.answers.map(({ document }) => document).sort((a, b) => a - b);
  expect(rows.Check.slice(1)).toEqual(sampled.map((d) => [texts[d], texts[d], 1, 0, 0, 0]));
  expect(rows.Documents.slice(1).flatMap((row) => row.slice(-3))).not.toContain(1);
  expect(rows.Notes.flat()).toContain("codes at export");
});

test("a quotation is a whole sentence, or shows where it was cut", () => {
  const sentence = `This was bad enough but ${"we sat and sat, ".repeat(11)}and left late.`;
  const quoted = (text) =>
    elided(text, sentenceAround(text, [text.indexOf("late"), text.indexOf("late") + 4]));
  for (const gap of [" ", "", "\n\n"])
    expect(quoted(`It was hot.${gap}${sentence}${gap}Never again.`)).toBe(sentence);
  expect(quoted(`${"on and ".repeat(90)}late${" and on".repeat(90)}`)).toMatch(
    /^…(on|and) .* (on|and)…$/,
  );
  expect(elided("It was hot. We left late.", [3, 10])).toBe("…was hot");
});

test("a code's endings guide the topics, and its exclusions do not", async () => {
  const texts = await read({ "t.txt": "taxes and wages\ntaxi and river\ntaxation and wages\n" });
  const { seeds } = seedsFor(texts, [{ name: "Tax", seeds: ["tax*", "-taxi", "-river"] }], []);
  expect(seeds.map((words) => words.toSorted())).toEqual([["taxation", "taxes"]]);
});
