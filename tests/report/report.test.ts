import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import * as api from "../../build/node/api.js";
import { percent } from "../../web/base/wording.ts";
import { execute } from "../../web/cli/command.ts";
import { exportModel } from "../../web/cli/commands/export.ts";
import { countCodes, describeCount } from "../../web/codes/counts.ts";
import { sentParts } from "../../web/saved/withhold.ts";
import { findingsMask } from "../../web/saved/withhold-findings.ts";
import { topicsOf } from "../../web/topics/sources.ts";
import { asCsv, plantedTexts, scratch } from "../support/corpus.ts";

const ONE = { threads: 1 };
const path = scratch();
const records = plantedTexts(400).map((one, d) => ({ ...one, stars: 1 + (d % 5) }));
const file = path("letters.csv", asCsv(records));
const learned = await api.fit(await api.read([file]), { ...ONE, epochs: 3, topics: 6 });
const codebook = [
  { name: "Farming <b>", seeds: ["wheat"] },
  { name: "War", seeds: ["army"] },
];
const { model } = await api.edit(learned, { codebook }, ONE);
const topics = topicsOf(model);
const [first] = topics.all;
const plain = (html) =>
  html
    .replace(/<style>.*<\/style>|<\/?b>/gs, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .replace(/\s+/g, " ");

const section = (kind, more = {}) => ({ kind, title: "", text: "", wishes: {}, ...more });
const quoted = model.corpus.texts[17].slice(0, 70).trim();
const report = {
  title: "What the letters say",
  sections: [
    section("results", { text: "Mostly war & <i>wheat</i>.\nA second paragraph." }),
    section("contrast", {
      title: "Town and country",
      wishes: { column: "desk", group: "rural", level: "codes" },
    }),
    section("topic", { wishes: { column: "year", topic: first.id } }),
    section("themes"),
    section("methods"),
  ].map((one, id) => ({ id, ...one })),
  themes: topics.all.length,
  quotations: { [first.id]: [quoted, "Nobody ever wrote this."] },
  grey: false,
};
const edited = { ...model, report };

test("the usual report opens with its results, gives each count as the rest do, and charts no column", async () => {
  const html = await api.report(model, ONE);
  expect(html.match(/<(h2|table|svg|article)/g).slice(0, 2)).toEqual(["<h2", "<table"]);
  expect(html.match(/<svg/g)).toHaveLength(1);
  const [text, counts] = [plain(html), countCodes(model)];
  for (const code of counts.codes)
    expect(text).toContain(`${code.name} ${describeCount(code, counts)} not checked`);
  const themes = topics.themes();
  for (const node of themes.nodes)
    expect(text).toMatch(new RegExp(`${node.name} [\\d.]+% ${themes.documents(node)} `));
  expect(text).toMatch(/Methods.*codebook of 2 codes.*unchecked.*Boltzmann/);
  expect(html.split("<h2")[1].match(/<table/g)).toHaveLength(1);
});

test("a checked code has its true number and its picked quotation, and loses that with the texts", async () => {
  const [farming, war] = model.coding.codes;
  const answers = model.corpus.texts.slice(0, 80).map((_, document) => {
    const has = farming.has[document] && document % 4 > 0;
    return { document, yes: has ? [farming.name] : [], no: has ? [] : [farming.name] };
  });
  const check = { answers, second: [], codebook: [codebook[0]], answered: 0, outgrown: false };
  const quotations = [{ document: 5, start: 0, end: 40 }];
  const checked = {
    ...model,
    coding: { ...model.coding, check, codes: [{ ...farming, quotations }, war] },
  };
  const { estimate, low, high, byBoth, byMachine } = countCodes(checked).codes[0].accuracy;
  expect(estimate).toBeLessThan(farming.has.reduce((all, one) => all + one));
  const range = `${estimate} (${low} to ${high})`;
  const quotation = `“${model.corpus.texts[5].slice(0, 40).trim()}…”`;
  const whole = plain(await api.report(checked, ONE));
  for (const part of [
    `${farming.name} ${range}`,
    `precision ${percent(byBoth / byMachine)} (${byBoth} of ${byMachine})`,
    quotation,
    "War not checked",
    "A random sample of 80",
  ])
    expect(whole).toContain(part);
  const bare = plain(await api.report(checked, { ...ONE, without: "texts" }));
  expect([bare.includes(range), bare.includes(quotation)]).toEqual([true, false]);
});

test("a hidden topic keeps its share in the table of results", async () => {
  const annotations = { [first.id]: { name: "Boilerplate", note: "", hidden: true } };
  const text = plain(await api.report({ ...model, annotations }, { ...ONE, themes: 6 }));
  expect(text).toMatch(
    new RegExp(`1 topic that the analyst hid [\\d.]+% ${topics.cut().documents(first)} `),
  );
  expect(text.split("Figure 1")[0]).not.toContain("Boilerplate");
});

test("an edited report has the user's order, titles, findings and quotations, through a file and a new fit", async () => {
  await api.save(edited, path("edited.espalier"));
  const again = await api.fit(await api.read([file]), {
    ...ONE,
    epochs: 1,
    from: await api.open(path("edited.espalier")),
  });
  expect(again.report).toEqual(report);
  const text = plain(await api.report(edited, ONE));
  expect(text).toMatch(
    /What the letters say Results.*Mostly war & <i>wheat<\/i>\. A second paragraph\. Figure 1\. Town and country.*has not been checked.*Figure 2\..*Topics.*Methods/,
  );
  expect(text).toContain(`“${quoted}”`);
  expect(text).not.toMatch(/Nobody ever|Every topic/);
});

test("a saved figure that cannot be drawn is left out, and one that is asked for is refused", async () => {
  const gone = {
    ...report,
    sections: [{ id: 1, ...section("topic", { text: "It rose.", wishes: { topic: 9999 } }) }],
  };
  const warned = new Promise((resolve) => process.once("warning", resolve));
  expect(plain(await api.report({ ...model, report: gone }, ONE))).toMatch(
    /letters say It rose\. $/,
  );
  expect((await warned).message).toContain("There is no topic or theme 9999");
  await expect(api.report(model, { ...ONE, figures: "outcome", column: "desk" })).rejects.toThrow(
    "does not hold numbers",
  );
});

test("without colour, every paint is a grey", async () => {
  const figures = "shares,effects,outcome,table,tree";
  const [body] = /<body>.*/s.exec(
    await api.report(model, { ...ONE, figures, column: "stars", grey: true }),
  );
  const paints = [...body.matchAll(/(?:fill="|stroke="|background:)(?!none|transparent)([^";]*)/g)];
  expect(paints.length).toBeGreaterThan(50);
  expect(
    paints.map(([, paint]) => paint).filter((paint) => !/^rgba?\((\d+),? \1,? \1/.test(paint)),
  ).toEqual([]);
});

test("findings lose what they repeat of an unticked part, and nothing else", () => {
  const run = model.corpus.texts[3].split(" ").slice(2, 9).join(" ").replace(/\W+$/, "");
  const written = `Rural letters, such as ${model.corpus.documentIds[11]}, say: ${run}! We counted 12.`;
  const sent = (...without) =>
    findingsMask(model, sentParts(without), model.tokenizing.stopWords)(written);
  expect(sent()).toBe(written);
  expect(sent("metadata")).toBe(`[…] letters, such as […], say: ${run}! We counted 12.`);
  expect(sent("texts")).toBe(written.replace(run, "[…]"));
});

test("a .docx name gives a Word file with the same words, real tables, and each figure drawn", async () => {
  await api.save(edited, path("word.espalier"));
  await execute(exportModel, [
    path("word.espalier"),
    "--as",
    "report",
    "--threads",
    "1",
    "--out",
    path("r.docx"),
  ]);
  const files = unzipSync(readFileSync(path("r.docx")));
  const xml = strFromU8(files["word/document.xml"]);
  const text = xml.replace(/<[^>]*>/g, "");
  expect(text).toMatch(
    /What the letters say.*Farming &lt;b&gt;.*Mostly war &amp; &lt;i&gt;.*Figure 1\. Town and country/,
  );
  expect(text).toContain(quoted);
  expect(xml.match(/<w:tbl>/g)).toHaveLength(3);
  const pictures = Object.keys(files).filter((name) => name.endsWith(".png"));
  expect(pictures).toHaveLength(2);
  for (const name of pictures) {
    // Only letters are this dark, so the font was found.
    const { data } = PNG.sync.read(Buffer.from(files[name]));
    expect(
      data.filter((value, at) => at % 4 === 2 && value < 105 && data[at - 1] < 105).length,
    ).toBeGreaterThan(500);
  }
});
