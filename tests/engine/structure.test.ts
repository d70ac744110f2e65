import { randomLcg, range } from "d3";
import { expect, test } from "vitest";
import { FIT_OPTIONS } from "../../shared/fit-options.ts";
import { resolveOptions } from "../../shared/option.ts";
import { VOCABULARY_OPTIONS } from "../../shared/vocabulary-options.ts";
import { distinctRows, fingerprints } from "../../web/base/repeats.ts";
import { selectWords } from "../../web/corpus/select.ts";
import { fit } from "../../web/engine/fit.ts";
import { loadEngine } from "../../web/engine/node.ts";
import { plantedTexts } from "../support/corpus.ts";
import { read } from "../support/read.ts";

const engine = await loadEngine({ threads: 2 });
const corpusOf = async (texts) =>
  (await read({ "t.csv": `id,text\n${texts.map((text, d) => `d${d},"${text}"`).join("\n")}` }))
    .corpus;
async function learn(texts, options = {}, more = {}) {
  const corpus = await corpusOf(texts);
  const { words } = selectWords({
    corpus,
    matrix: !corpus.texts,
    options: resolveOptions(VOCABULARY_OPTIONS),
  });
  const settings = resolveOptions(FIT_OPTIONS, { epochs: 8, ...options });
  return fit(engine, { corpus, words, validation: null, options: settings, ...more });
}
const texts = plantedTexts(300).map(({ text }) => text);

test("four copies of a corpus give the model and the perplexity of one", async () => {
  const [one, four] = [await learn(texts), await learn([texts, texts, texts, texts].flat())];
  expect(four.fit.model).toEqual(one.fit.model);
  expect(four.fit.heldOut).toEqual(one.fit.heldOut);
  expect(four.fit.validation.perplexity).toBe(one.fit.validation.perplexity);
  const filled = one.measures.shares.lengths.filter(Boolean).length;
  expect(four.fit.notices).toContainEqual({ code: "copies", count: 3 * filled });
  expect(four.measures.shares.lengths).toHaveLength(1200);
});

test("subjects among very few words keep their words through a whole training", async () => {
  const many = plantedTexts(4000).map(({ text }) => text);
  const { values, lengths } = (await learn(many, { epochs: null })).measures.shares;
  const explained = values.reduce((sum, value) => sum + value, 0) / 65_535;
  expect(explained / lengths.filter(Boolean).length).toBeGreaterThan(0.95);
});

test("a short answer that many people give keeps its weight, however often the file is repeated", async () => {
  const answers = [...texts.slice(0, 20), texts[0], ...Array(10).fill("expensive tickets")];
  for (const given of [answers, [answers, answers, answers].flat()]) {
    const corpus = await corpusOf(given);
    const rows = distinctRows(corpus.counts, fingerprints(corpus), Uint32Array.from(given.keys()));
    expect(Array.from(rows, (row) => given[row]).sort()).toEqual(answers.slice(1).sort());
  }
});

test("another seed holds out the same documents and finds the same skeleton", async () => {
  const [one, two] = [await learn(texts), await learn(texts, { seed: 2 })];
  expect(two.fit.heldOut).toEqual(one.fit.heldOut);
  expect(two.fit.hierarchy).toEqual(one.fit.hierarchy);
  expect(two.fit.model.weights).not.toEqual(one.fit.model.weights);
});

test("words drawn independently give one topic and a plain statement", async () => {
  const random = randomLcg(0.3);
  const pool = texts.flatMap((text) => text.split(" "));
  const noise = range(400).map((d) =>
    range(5 + (d % 60))
      .map(() => pool[Math.floor(random() * pool.length)])
      .join(" "),
  );
  const { model, notices } = (await learn(noise)).fit;
  expect([model.ids.length, notices]).toEqual([1, [{ code: "no-structure" }]]);
});

test("the paper's settings and a comparison use the latent tree", async () => {
  const levels = async (...how) => (await learn(texts, ...how)).fit.hierarchy.levels.length;
  expect(await levels({ epochs: 1 })).toBe(1);
  expect(await levels({ epochs: 1, preset: "paper" })).toBe(2);
  expect(await levels({ epochs: 1, islandSize: 5 })).toBe(2);
  expect(await levels({ epochs: 1 }, { published: true })).toBe(2);
});
