import { mean, range, sum } from "d3";
import { expect, test } from "vitest";
import { ldaPerplexity } from "../../tools/bench/lda.mjs";

const model = {
  weights: [
    [40, 0.1, 2],
    [20, 1, 0.1],
    [0.1, 9, 1],
    [1, 5, 0.1],
    [0.1, 0.1, 70],
  ],
  alpha: [0.1, 0.4, 0.05],
};

/** The sum over every assignment of topics, a token at a time. */
function probability([word, ...rest]: number[], urn = model.alpha): number {
  if (word === undefined) return 1;
  return sum(urn, (balls, topic) => {
    const chance = model.weights[word][topic] / sum(model.weights, (row) => row[topic]);
    return (balls / sum(urn)) * chance * probability(rest, urn.with(topic, balls + 1));
  });
}

const documents = [[4], [0, 0, 1, 0, 1, 1, 0], [2, 3, 4, 4, 2], [0, 4, 4, 4, 3, 1, 4, 4]];
const exact = Math.exp(-mean(documents, (words) => Math.log(probability(words)) / words.length));
const copies = range(200).flatMap(() => [...documents, []]);

test("LDA's perplexity is that of enumeration, with empty documents skipped", () => {
  const { perplexity, low, high } = ldaPerplexity(model, copies, 200);
  expect(Math.abs(perplexity / exact - 1)).toBeLessThan(0.003);
  expect(high / low).toBeLessThan(1.02);
});

test("with too few steps, the two ways err on either side of it", () => {
  const { low, high } = ldaPerplexity(model, copies, 4);
  expect(low).toBeLessThan(exact * 0.99);
  expect(high).toBeGreaterThan(exact * 1.01);
});
