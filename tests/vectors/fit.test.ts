import { gzipSync } from "node:zlib";
import { randomLcg, randomNormal, range, shuffler } from "d3";
import { expect, test, vi } from "vitest";
import { agree, commands, edit, fit, open, read, save } from "../../web/api.ts";
import { adviseMore } from "../../web/notices/fit.ts";
import { topicsOf } from "../../web/topics/sources.ts";
import * as english from "../../web/vectors/english.ts";
import { shortAnswers } from "../support/answers.ts";
import { asCsv, plantedTexts, scratch } from "../support/corpus.ts";

const path = scratch();
const answers = shortAnswers();
const texts = path("answers.csv", asCsv(answers));
const learn = async (files, options = {}) => fit(await read(files), { threads: 1, ...options });
const purityOf = async (model) => (await agree(model, { column: "label" })).purity;
const codesOf = (model) => model.fit.notices.map(({ code }) => code);
const wordsOf = (text) => text.slice("We had the ".length, -1).split(" and the ");
const model = await learn([texts]);

// The same answers in a language that nobody has vectors for.
const disguised = (word) => `zq${[...word].reverse().join("")}x`;
const foreign = path(
  "foreign.csv",
  asCsv(answers.map((one) => ({ ...one, text: wordsOf(one.text).map(disguised).join(" ") }))),
);
const noise = randomNormal.source(randomLcg(0.1))(0, 0.15);
const near = (label) => range(24).map((k) => Number(k === label) + noise());

function npy(rows) {
  const header = `{'descr': '<f4', 'fortran_order': False, 'shape': (${rows.length}, ${rows[0].length}), }`;
  return Buffer.concat([
    Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(117)}\n`, "latin1"),
    Buffer.from(Float32Array.from(rows.flat()).buffer),
  ]);
}

test("vectors find the subjects of answers whose counts do not", async () => {
  expect(model.fit.vectors).toBe("english");
  expect(await purityOf(model)).toBeGreaterThan(0.9);
  const plain = await learn([texts], { vectors: "none" });
  expect(plain.fit.vectors).toBeUndefined();
  expect(await purityOf(plain)).toBeLessThan(0.7);
});

test("threads change nothing", async () => {
  expect((await learn([texts], { threads: 3 })).fit.model).toEqual(model.fit.model);
});

test("the paper's preset takes no vectors", async () => {
  expect((await learn([texts], { preset: "paper", epochs: 1 })).fit.vectors).toBeUndefined();
});

test("no epochs give the start, which training improves on", async () => {
  const many = [path("many.csv", asCsv(plantedTexts(400)))];
  const [start, trained] = [(await learn(many, { epochs: 0 })).fit, (await learn(many)).fit];
  expect([start.curve, start.model.words]).toEqual([[], trained.model.words]);
  expect(trained.validation.perplexity).toBeLessThan(start.validation.perplexity);
});

test("texts that mix a few subjects in common words get the subjects, and not their combinations", async () => {
  const { fit: found } = await learn([path("mixtures.csv", asCsv(plantedTexts(900)))]);
  expect(found.model.ids.length).toBeLessThanOrEqual(12);
});

test("a model that learns on finds a new subject by its vectors", async () => {
  const from = await learn([path("old.csv", asCsv(answers.filter(({ label }) => label < 3)))]);
  expect(await purityOf(await learn([texts], { from }))).toBeGreaterThan(0.9);
});

test("real words shuffled among the texts have no structure", async () => {
  const many = shortAnswers(400);
  const words = shuffler(randomLcg(0.7))(many.flatMap(({ text }) => wordsOf(text)));
  const mixed = many.map(({ id }, d) => ({ id, text: words.slice(4 * d, 4 * d + 4).join(" ") }));
  const found = await learn([path("mixed.csv", asCsv(mixed))]);
  expect([found.fit.model.ids.length, codesOf(found)]).toEqual([1, ["no-structure"]]);
});

test("made-up words get no vectors, and a notice says what to bring", async () => {
  const found = await learn([foreign]);
  expect(found.fit.vectors).toBeUndefined();
  expect(codesOf(found)).toContain("no-vectors");
});

test("texts with no structure and no vectors are told to bring some, and their one topic has no mark", async () => {
  const random = randomLcg(0.3);
  const word = () =>
    `zq${"bcdfghjklm"[Math.floor(10 * random())]}${"bcdfghjklm"[Math.floor(10 * random())]}`;
  const rows = Array.from({ length: 300 }, (_, id) => ({
    id,
    text: Array.from({ length: 6 }, word).join(" "),
  }));
  const found = await learn([path("noise.csv", asCsv(rows))], { reruns: 1 });
  expect(codesOf(found)).toEqual(["no-structure", "no-vectors"]);
  expect(adviseMore(found.fit)).toEqual([]);
  expect(topicsOf(found).all[0].stability).toBeNull();
});

test("a build without the table says so at each fit", async () => {
  const missing = vi.spyOn(english, "englishTable").mockResolvedValue(null);
  expect(codesOf(await learn([texts]))).toContain("no-table");
  missing.mockRestore();
});

test("the user's word vectors are taken by flag or beside the texts, and go with the project", async () => {
  const lines = new Map(
    answers.flatMap(({ text, label }) =>
      wordsOf(text).map((word) => [disguised(word), near(label)]),
    ),
  );
  const file = path(
    "own.vec.gz",
    gzipSync([...lines].map((line) => line.flat().join(" ")).join("\n")),
  );
  const named = await learn([foreign], { vectors: file });
  expect(named.fit.vectors).toBe("words");
  expect(await purityOf(named)).toBeGreaterThan(0.9);
  expect(commands(named).join(" ")).toMatch(/--vectors \S*own\.vec\.gz/);
  expect((await learn([file, foreign])).fit.model).toEqual(named.fit.model);

  await save(named, path("own.espalier"));
  const opened = await open(path("own.espalier"));
  const { model: project } = await edit(
    opened,
    { merge: [[...opened.fit.model.ids.slice(0, 2)]] },
    { threads: 1 },
  );
  expect(project.fit.vectors).toBe("words");
  const again = await fit(null, { from: opened, reruns: 1, threads: 1 });
  expect(again.fit.vectors).toBe("words");
});

test("embeddings group the documents, and must have a row for each", async () => {
  const rows = answers.map(({ label }) => near(label));
  const found = await learn([foreign, path("rows.npy", npy(rows))]);
  expect(found.fit.vectors).toBe("embeddings");
  expect(await purityOf(found)).toBeGreaterThan(0.9);
  await expect(
    learn([foreign], { embeddings: path("few.npy", npy(rows.slice(1))) }),
  ).rejects.toThrow(/63 rows, but 64 documents/);
});
