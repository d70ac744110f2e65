import { readFileSync } from "node:fs";
import { greatestIndex, max, sum } from "d3";
import { expect, test } from "vitest";
import { agree, fit, read, shares, topics } from "../../web/api.ts";

// Each folder's expected.json says what is in it, and what a fit must find.

const at = (path) => `tests/fixtures/fitted/${path}`;
const expected = (name) => JSON.parse(readFileSync(at(`${name}/expected.json`), "utf8"));
const threads = 1;
const learn = async (paths, options = {}) =>
  fit(await read(paths.map(at)), { threads, ...options });
const agreement = (model, column = "label") => agree(model, { column, threads });
const shown = (topic, words) =>
  topic.words.slice(0, 10).filter((word) => words.includes(word)).length;
const codesOf = (model) => model.fit.notices.map(({ code }) => code);

test("counts of over a hundred thousand give topics", async () => {
  expect((await topics(await learn(["large-count/counts.csv"]))).length).toBeGreaterThanOrEqual(3);
});

test("a table with no zero is told apart by its counts", async () => {
  const model = await learn(["dense-counts/counts.csv"]);
  expect(codesOf(model)).not.toContain("no-structure");
  expect((await agreement(model, "group")).purity).toBeGreaterThanOrEqual(0.9);
});

test("48 short answers fall into their subjects", async () => {
  expect((await agreement(await learn(["tiny-survey/answers.csv"]))).purity).toBeGreaterThanOrEqual(
    0.8,
  );
});

test("new subjects get topics of their own when a model learns on", async () => {
  const files = ["from-new-subject/old.csv", "from-new-subject/new.csv"];
  const model = await learn(files, { from: await learn([files[0]]) });
  expect((await agreement(model)).purity).toBeGreaterThanOrEqual(0.97);
});

test("a few long books are described by their frequent words", async () => {
  const { frequent } = expected("few-books");
  const all = await topics(await learn(Object.keys(frequent).map((book) => `few-books/${book}`)));
  for (const words of Object.values(frequent))
    expect(max(all, (topic) => shown(topic, words))).toBeGreaterThanOrEqual(7);
});

test("a stock opening is in no subject's topic", async () => {
  const model = await learn(["opening-formula/texts.csv"]);
  const [{ table, topicIds, values, purity }, all] = [await agreement(model), await topics(model)];
  expect(purity).toBeGreaterThanOrEqual(0.9);
  for (const column of values.keys()) {
    const main = topicIds[greatestIndex(table, (row) => row[column])];
    expect(
      shown(
        all.find(({ id }) => id === main),
        expected("opening-formula").formula,
      ),
    ).toBe(0);
  }
});

test("casts of characters are pointed out, and can be left out", async () => {
  const files = ["character-names/passages.csv"];
  expect(codesOf(await learn(files))).toContain("names");
  const model = await learn(files, { dropNames: true });
  const { names } = expected("character-names");
  expect(sum(await topics(model), (topic) => shown(topic, names))).toBe(0);
  expect((await agreement(model)).purity).toBeGreaterThanOrEqual(0.9);
});

test("a subject of 16 texts among 1,216 gets a topic", async () => {
  const model = await learn(["rare-subject/texts.csv"]);
  const { rare } = expected("rare-subject");
  const own = (await topics(model)).find((topic) => shown(topic, rare) >= 6);
  const { table, topicIds, values } = await agreement(model);
  expect(table[topicIds.indexOf(own.id)][values.indexOf("music")]).toBeGreaterThanOrEqual(12);
});

test("texts on an unknown subject are mostly unexplained, and the model's own are not", async () => {
  const model = await learn(["unknown-subject/old.csv"]);
  const explained = async (file) => {
    const reading = await read([at(`unknown-subject/${file}`)], { model });
    const rows = (await shares(model, reading, { threads })).shares;
    return sum(rows.flat()) / rows.length;
  };
  expect(await explained("new.csv")).toBeLessThan(0.5);
  expect(await explained("old.csv")).toBeGreaterThan(0.7);
});
