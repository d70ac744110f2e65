import { readFileSync } from "node:fs";
import { csvFormat, csvParse } from "d3";
import { expect, test } from "vitest";
import * as api from "../../web/api.ts";
import { execute } from "../../web/cli/command.ts";
import { codes, review } from "../../web/cli/commands/codes.ts";
import { edit } from "../../web/cli/commands/edit.ts";
import { exportModel } from "../../web/cli/commands/export.ts";
import { withhold } from "../../web/saved/withhold.ts";
import { asCsv, plantedTexts, scratch, THEMES } from "../support/corpus.ts";

const ONE = { threads: 1 };
const path = scratch();
const records = plantedTexts(400);
const codebook = [
  { name: "Farming", seeds: ["wheat"] },
  { name: "=Money; debt", seeds: ["loan", "ledger"] },
];
const names = codebook.map(({ name }) => name);
const truthOf = (text) =>
  names.filter((_, i) => THEMES[i + 1].filter((word) => text.includes(word)).length > 2);
const truth = new Map(records.map(({ id, text }) => [id, truthOf(text)]));

const learn = async (rows, options = {}) =>
  api.fit(await api.read([path("texts.csv", asCsv(rows))]), { epochs: 5, ...ONE, ...options });
const edited = async (model, edits) => (await api.edit(model, edits, ONE)).model;
const sheetOf = (ids, codesOf = (id) => truth.get(id)) =>
  path(
    "sheet.csv",
    csvFormat(
      ids.map((id) => ({
        id,
        ...Object.fromEntries(names.map((name) => [name, Number(codesOf(id).includes(name))])),
      })),
    ),
  );
async function codedIn(model, options = {}) {
  const { documentIds, coded } = await api.codes(model, { ...ONE, ...options });
  return new Map(documentIds.map((id, d) => [id, coded[d]]));
}
const wrongIn = (coded, right = truth) =>
  [...coded].filter(([id, has]) => String(has) !== String(right.get(id))).length;

const first = await learn(records, { codebook });
let taught = first;
const asked = [];
for (let round = 0; round < 4; round++) {
  asked.push(...(await api.review(taught, { next: 15, ...ONE })));
  taught = await edited(taught, { answers: sheetOf(asked.slice(-15)) });
}
const sample = await api.review(taught, { sample: 100, ...ONE });
const checked = await edited(taught, { checks: sheetOf(sample) });

test("answers mend the codes of other documents", async () => {
  expect(new Set(asked).size).toBe(60);
  expect(wrongIn(await codedIn(taught))).toBeLessThan(wrongIn(await codedIn(first)) / 2);
});

test("an answer outlives a changed codebook, a relearn and other documents", async () => {
  const odd = records.find(({ id }) => truth.get(id).length === 0 && !asked.includes(id));
  const told = await edited(taught, { answers: sheetOf([odd.id], () => names) });
  const without = await edited(told, { codebook: codebook.slice(1) });
  const back = await edited(without, {
    codebook: [{ name: "Farming", seeds: ["barn", "-report"] }, codebook[1]],
  });
  expect((await codedIn(back)).get(odd.id)).toEqual(names);
  const renamed = await edited(told, { codebook: [{ ...codebook[0], name: "Land" }] });
  expect((await codedIn(renamed)).get(odd.id)).toEqual(["Land"]);
  expect((await api.fit(null, { from: told, seed: 5, ...ONE })).coding).toEqual(told.coding);

  // Next month's file has the same ids for other texts.
  const next = plantedTexts(200, 0.2).map((one, d) => (d ? one : { ...one, id: odd.id }));
  const later = await learn(
    next.filter((one, d) => !d || one.id !== odd.id),
    { from: told },
  );
  expect(later.coding.answers.length).toBeLessThan(5);
  expect(later.coding.earlier.length + later.coding.answers.length).toBe(61);
  const again = await learn([...next.slice(1, 50), { ...odd, id: "moved" }], { from: later });
  expect((await codedIn(again)).get("moved")).toEqual(names);
});

test("a finished codebook codes other files, with what it has learned", async () => {
  const next = plantedTexts(200, 0.9);
  const right = new Map(next.map(({ id, text }) => [id, truthOf(text)]));
  const of = await api.read([path("next.csv", asCsv(next))], { model: taught });
  const untaught = wrongIn(await codedIn(first, { of }), right);
  expect(wrongIn(await codedIn(taught, { of }), right)).toBeLessThan(untaught * 0.7);
  // Its own unanswered texts, given as another file, get their codes, though each now has a twin.
  const unanswered = records.filter(({ id }) => !asked.includes(id));
  const again = await api.read([path("again.csv", asCsv(unanswered))], { model: taught });
  expect(wrongIn(await codedIn(taught, { of: again }), await codedIn(taught))).toBeLessThan(
    unanswered.length / 50,
  );
  const adopted = await learn(next, { codebook: taught });
  expect(wrongIn(await codedIn(adopted), right)).toBeLessThan(untaught * 0.7);
});

test("a check teaches nothing, gives its figures, and says when it is stale", async () => {
  const figures = async (model) => (await api.codes(model, ONE)).codes;
  expect(sample.filter((id) => asked.includes(id))).toEqual([]);
  expect((await figures(taught))[0]).toMatchObject({ check: "unchecked", low: null, recall: null });
  const coded = await codedIn(checked);
  expect(coded).toEqual(await codedIn(taught));
  const next = await api.review(checked, { next: 400, ...ONE });
  expect(next).toHaveLength(240);
  const more = { answers: sheetOf(next.slice(0, 5)) };
  expect(await codedIn(await edited(checked, more))).toEqual(
    await codedIn(await edited(taught, more)),
  );

  const [farming] = await figures(checked);
  const given = sample.filter((id) => coded.get(id).includes("Farming"));
  const real = [...truth.values()].filter((has) => has.includes("Farming")).length;
  expect(farming.precision).toBe(
    given.filter((id) => truth.get(id)[0] === "Farming").length / given.length,
  );
  expect([farming.low <= real, real <= farming.high]).toEqual([true, true]);

  const changed = await edited(checked, {
    codebook: [{ name: "Farming", seeds: ["barn"] }, codebook[1]],
  });
  const states = async (model) =>
    (await figures(model)).map(({ check, low }) => [check, low !== null]);
  const partly = [
    ["stale", false],
    ["checked", true],
  ];
  expect(await states(changed)).toEqual(partly);
  for (const part of ["texts", "documents"])
    expect(await states(withhold(changed, [part]))).toEqual(partly);
  expect(await states(await learn(records.slice(9), { from: checked }))).toEqual([
    partly[0],
    partly[0],
  ]);
  await expect(
    edited(taught, { checks: sheetOf(records.slice(0, 100).map(({ id }) => id)) }),
  ).rejects.toThrow(/not the random sample/);
  expect((await figures(await edited(checked, { second: sheetOf(sample) })))[0].kappa).toBe(1);
});

const saved = path("model.espalier");
const run = async (command, ...flags) =>
  JSON.parse(await execute(command, [saved, ...flags, "--threads", "1", "--json"]));

test("in a coded sheet that comes back late, only what a person touched is an answer", async () => {
  await api.save(first, saved);
  await run(exportModel, "--as", "coded", "--out", path("coded.csv"));
  await run(exportModel, "--as", "coded", "--out", path("coded.xlsx"));
  const rows = csvParse(readFileSync(path("coded.csv"), "utf8"));
  expect(rows.columns).toEqual([
    ...["id", "year", "desk", "codes at export", "text"],
    ...["Farming", "'=Money; debt", "reviewed"],
  ]);
  await api.save(taught, saved);
  await run(edit, "--answers", path("coded.xlsx"), "--out", saved);
  expect((await api.open(saved)).coding).toEqual(taught.coding);

  const [flipped, confirmed] = rows.filter(({ id }) => !asked.includes(id));
  flipped.Farming = 1 - flipped.Farming;
  confirmed.reviewed = "TRUE";
  // As Excel saves it where the comma is the decimal sign.
  const text = [rows.columns, ...rows.map(Object.values)]
    .map((row) => row.map((cell) => `"${cell}"`).join(";"))
    .join("\r\n");
  await run(edit, "--answers", path("back.csv", `\ufeff${text}`), "--out", saved);
  const added = (await api.open(saved)).coding.answers.slice(60);
  expect(
    added.map(({ document, yes, no }) => [records[document].id, yes.length + no.length]),
  ).toEqual([
    [flipped.id, 1],
    [confirmed.id, 2],
  ]);
});

test("a document that was answered for one code is not exported as reviewed, and can be confirmed", async () => {
  const partly = await edited(first, { answers: path("one.csv", "id,Farming\nreport-1,1\n") });
  const rows = csvParse(await (await api.coded(partly)).text());
  expect(rows[0]).toMatchObject({ Farming: "1", reviewed: "0" });
  rows[0].reviewed = "1";
  const { answers } = (await edited(partly, { answers: path("all.csv", csvFormat(rows)) })).coding;
  expect(answers.map(({ yes, no }) => [...yes, ...no].sort())).toEqual([names.toSorted()]);
});

test("a sheet that cannot be right is refused, with its line", async () => {
  const refusal = (text) =>
    edited(first, { answers: path("bad.csv", text) }).catch(({ message }) => message);
  expect(await refusal("id,Farming\nreport-1,1\nreport-999,0")).toMatch(/line 3: .*report-999/);
  expect(await refusal("id,Farming\nreport-1,maybe")).toMatch(/line 2: .*maybe/);
  expect(await refusal("id,Farming\nreport-1,1\nreport-1,0")).toMatch(/line 3: .*twice/);
  expect(await refusal("id,Fishing\nreport-1,1")).toMatch(/line 1: .*Farming/);
  expect(await refusal("id,text,Farming\nreport-1,Another month's text,1")).toMatch(
    /texts are not/,
  );
});

test("one count stands in the command, the filter and the sheet, for passages and their texts", async () => {
  await api.save(checked, saved);
  const all = await run(codes);
  const some = await run(codes, "--coded", "farming; !\\=Money\\; debt");
  expect(some.documents).toBe(all.coded.filter((has) => String(has) === "Farming").length);
  expect((await run(codes, "--coded", "!*")).documents).toBe(all.uncoded);
  expect((await run(review, "--sample", "100", "--out", path("blank.csv"))).documentIds).toEqual(
    sample,
  );
  expect(
    new Set(csvParse(readFileSync(path("blank.csv"), "utf8")).map((row) => row.Farming)),
  ).toEqual(new Set([""]));

  const passages = await learn(
    records.slice(0, 60).map((one) => ({ ...one, text: `${one.text} ${one.text}` })),
    { codebook, passages: 20 },
  );
  const {
    codes: [farming],
    coded,
    documentIds,
    texts,
  } = await api.codes(passages, ONE);
  const holders = documentIds.filter((_, d) => coded[d].includes("Farming"));
  expect([farming.documents, farming.texts, texts]).toEqual([
    holders.length,
    new Set(holders.map((id) => id.split("#")[0])).size,
    60,
  ]);
  expect(farming.texts).toBeLessThan(farming.documents);
});
