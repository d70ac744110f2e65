// The perplexity of an LDA model, whoever trained it, by Espalier's definition.
import { cumsum, mean, randomLcg, range, shuffler, sum } from "d3";

/**
 * `weights[word][topic]` is in proportion to the word's probability in the topic, and `alpha` is the
 * Dirichlet prior of a document's topics.
 * @typedef {{ weights: number[][], alpha: number[] }} Lda
 */

const NO_TOPIC = -1;
// With a small alpha a document is slow to take up a topic, and the estimate would wrong the model.
const FIRST_BOOST = 100;

/** For each word, its probability in each topic, and the running sum of that times alpha. */
function tabulate({ weights, alpha }) {
  const totals = alpha.map((_, topic) => sum(weights, (row) => row[topic]));
  return weights.map((row) => {
    const chances = Float64Array.from(row, (weight, topic) => weight / totals[topic]);
    return { chances, prior: cumsum(chances, (chance, topic) => chance * alpha[topic]) };
  });
}

/** The first of `length` running sums that exceeds `value`, or the last. */
function search(sums, length, value) {
  let [low, high] = [0, length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sums[middle] > value) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * A model on the way from the unigram to LDA: a `share` of the tokens come from LDA, with alpha times
 * `boost`, and the others from the unigram.
 * @typedef {{ share: number, boost: number }} Stage
 */

/** @type {(progress: number) => Stage} */
const stageAt = (progress) => ({
  share: (1 - Math.cos(Math.PI * progress)) / 2,
  boost: FIRST_BOOST ** (1 - progress ** 2),
});

/** ln of x (x + 1) … (x + count − 1) over the same of y. */
function logRisingRatio(x, y, count) {
  let log = 0;
  for (let i = 0; i < count; i++) log += Math.log((x + i) / (y + i));
  return log;
}

/**
 * A collapsed Gibbs sampler of one document's topics. It gives a function that sweeps the tokens from
 * one stage to another, and returns the log of the importance weight.
 * @returns {(from: Stage, to: Stage) => number}
 */
function sampler(tokens, alpha, random) {
  const [alphaSum, last] = [sum(alpha), alpha.length - 1];
  const topics = new Int32Array(tokens.length).fill(NO_TOPIC);
  const counts = new Int32Array(alpha.length);
  // A document has few of the topics, so only those are visited.
  const present = new Int32Array(alpha.length);
  const sums = new Float64Array(alpha.length);
  let [size, assigned] = [0, 0];

  function reboost(from, to) {
    let logWeight = logRisingRatio(from * alphaSum, to * alphaSum, assigned);
    for (const topic of present.subarray(0, size))
      logWeight += logRisingRatio(to * alpha[topic], from * alpha[topic], counts[topic]);
    return logWeight;
  }

  function resample(at, from, to, boost) {
    const { chances, prior } = tokens[at];
    if (topics[at] !== NO_TOPIC) {
      assigned--;
      if (--counts[topics[at]] === 0) present[present.indexOf(topics[at])] = present[--size];
    }
    let own = 0;
    for (let i = 0; i < size; i++) {
      own += chances[present[i]] * counts[present[i]];
      sums[i] = own;
    }
    const whole = own + boost * prior[last];
    const unigram = prior[last] * (boost + assigned / alphaSum);
    const mixed = to * whole + (1 - to) * unigram;
    const draw = (random() * mixed) / to;
    if (draw < whole) {
      topics[at] =
        draw < own
          ? present[search(sums, size, draw)]
          : search(prior, alpha.length, (draw - own) / boost);
      assigned++;
      if (counts[topics[at]]++ === 0) present[size++] = topics[at];
    } else topics[at] = NO_TOPIC;
    // Summing over the token's own topic takes noise out of the weight.
    return Math.log(mixed / (from * whole + (1 - from) * unigram));
  }

  return (from, to) => {
    let logWeight = reboost(from.boost, to.boost);
    for (let at = 0; at < tokens.length; at++)
      logWeight += resample(at, from.share, to.share, to.boost);
    return logWeight;
  };
}

/**
 * exp(−mean over documents of ln P(words) / length), by annealed importance sampling from the
 * unigram to the model and back. The way there reads `high` on average, and the way back `low` as
 * far as it starts from the posterior. Their biases are nearly equal, so `perplexity` is the middle.
 * @param {Lda} model
 * @param {number[][]} documents Each token's word. Empty documents are skipped.
 * @param {number} steps Sweeps each way.
 * @returns {{ perplexity: number, low: number, high: number }}
 */
export function ldaPerplexity(model, documents, steps) {
  const random = randomLcg(0.5);
  const words = tabulate(model);
  const alphaSum = sum(model.alpha);
  const stages = range(steps + 1).map((step) => stageAt(step / steps));
  const logs = documents
    .filter((document) => document.length > 0)
    .map((document) => {
      const tokens = shuffler(random)(document.map((word) => words[word]));
      const move = sampler(tokens, model.alpha, random);
      const unigram = sum(tokens, ({ prior }) => Math.log(prior.at(-1) / alphaSum));
      let [there, back] = [unigram, unigram];
      for (let step = 0; step < steps; step++) there += move(stages[step], stages[step + 1]);
      for (let step = steps; step > 0; step--) back -= move(stages[step], stages[step - 1]);
      return { there: there / tokens.length, back: back / tokens.length };
    });
  const [high, low] = ["there", "back"].map((way) => Math.exp(-mean(logs, (log) => log[way])));
  return { perplexity: Math.sqrt(low * high), low, high };
}
