import { expect, test } from "vitest";
import { FIT_OPTIONS } from "../../shared/fit-options.ts";
import { resolveOptions } from "../../shared/option.ts";
import { REASON, VOCABULARY_OPTIONS } from "../../shared/vocabulary-options.ts";
import { matchWords } from "../../web/base/match.ts";
import { tallyWords } from "../../web/corpus/match.ts";
import { selectWords } from "../../web/corpus/select.ts";
import { estimate } from "../../web/jobs/estimate.ts";
import { read } from "../support/read.ts";

const { corpus } = await read({
  t: "id,everywhere,bursty,rare,never,middling\na,9,6,0,0,1\nb,9,0,1,0,1\nc,9,0,0,0,0\nd,9,0,0,0,1\n",
});
const select = (options, dropped = []) =>
  selectWords({
    corpus,
    matrix: !corpus.texts,
    options: resolveOptions(VOCABULARY_OPTIONS, options),
    dropped,
  });

test("a small matrix is modelled whole, less its unused words", () => {
  expect([...select({}).words]).toEqual([0, 1, 2, 4]);
});

test.each([
  ["keeps a word that a stop list has", 3000, 10, 3000],
  ["loses function words that were never removed", 3000, 2000, 2997],
  ["is cut once it is very large", 12_001, 10, 1000],
])("a larger matrix %s", async (_, size, uses, modelled) => {
  const words = Array.from({ length: size }, (_, i) => ["the", "and", "of"][i] ?? `term${i}`);
  const row = (id) => [id, ...words.map((_, i) => (i < 3 ? uses : 1))].join();
  const { corpus } = await read({ "t.csv": [["id", ...words].join(), row("a")].join("\n") });
  const options = resolveOptions(VOCABULARY_OPTIONS);
  expect(selectWords({ corpus, matrix: true, options }).words.length).toBe(modelled);
});

test("words are ranked by mean TF-IDF or by frequency", () => {
  expect(select({}).tfidf[1]).toBeCloseTo((6 * Math.log(4)) / 4);
  expect([...select({ words: 2 }).words]).toEqual([1, 2]);
  expect([...select({ words: 2, rank: "frequency" }).words]).toEqual([0, 1]);
});

test("every word has its reason", () => {
  expect([...select({ maxShare: 0.9 }, ["rare"]).reasons]).toEqual([
    REASON.common,
    REASON.chosen,
    REASON.dropped,
    REASON.unused,
    REASON.chosen,
  ]);
});

test("filters that leave nothing are named", () => {
  expect(() => select({ minDocuments: 5 })).toThrow(
    /4 in fewer than 5 documents \(lower “Fewest documents”\)/,
  );
});

test("new documents are matched to a model by word, in its order", () => {
  const matched = matchWords(
    ["everywhere", "rare", "middling"],
    ["Middling", "absent", "everywhere"],
  );
  expect([...matched]).toEqual([2, -1, 0]);
});

test("a job that cannot fit says what to reduce", () => {
  const job = {
    documents: 300_000,
    entries: 4e7,
    tokens: 6e7,
    options: resolveOptions(FIT_OPTIONS),
    threads: 2,
  };
  expect(estimate({ ...job, words: 10_000 }).advice).toBe("");
  expect(
    estimate({ ...job, words: 65_000, options: { ...job.options, share: 1, topics: 600 } }).advice,
  ).toMatch(/fewer words/);
});

test("a tally without some rows leaves the whole one as it was", () => {
  const { totals, documents } = tallyWords(corpus.counts, [0, 2]);
  expect([[...totals], [...documents]]).toEqual([
    [18, 0, 1, 0, 2],
    [2, 0, 1, 0, 2],
  ]);
  expect([...tallyWords(corpus.counts).totals]).toEqual([36, 6, 1, 0, 3]);
});
