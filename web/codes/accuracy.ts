import type { Accuracy } from "../../shared/codes.ts";

// What a blind random sample says of a code.

/** The unanswered documents to which the machine gave a code, or those to which it did not. */
export interface Stratum {
  size: number;
  sampled: number;
  /** Those of the sampled that truly have the code. */
  found: number;
}

/** The probability of each number among the unsampled: beta-binomial, from Jeffreys's prior. */
function unseen({ size, sampled, found }: Stratum): Float64Array {
  const [rest, a, b] = [size - sampled, found + 0.5, sampled - found + 0.5];
  const logs = new Float64Array(rest + 1);
  let top = 0;
  for (let k = 0; k < rest; k++) {
    logs[k + 1] = logs[k] + Math.log(((rest - k) * (k + a)) / ((k + 1) * (rest - k - 1 + b)));
    top = Math.max(top, logs[k + 1]);
  }
  const weights = logs.map((log) => Math.exp(log - top));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

/** Gives the quantiles of the sum of two independent counts. */
function quantilesOfSum(first: Float64Array, second: Float64Array): (p: number) => number {
  const below = second.slice();
  for (let k = 1; k < below.length; k++) below[k] += below[k - 1];
  return (p) => {
    let [low, high] = [0, first.length + second.length - 2];
    while (low < high) {
      const middle = (low + high) >> 1;
      let mass = 0;
      for (let k = 0; k <= middle && k < first.length; k++)
        mass += first[k] * below[Math.min(middle - k, below.length - 1)];
      if (mass >= p) high = middle;
      else low = middle + 1;
    }
    return low;
  };
}

/** `answered` documents are known to have the code. */
export function accuracyOf(answered: number, coded: Stratum, uncoded: Stratum): Accuracy {
  const known = answered + coded.found + uncoded.found;
  const quantile = quantilesOfSum(unseen(coded), unseen(uncoded));
  const scaled = ({ size, sampled, found }: Stratum, usual: number): number =>
    size * (sampled > 0 ? found / sampled : usual);
  const estimate = Math.round(answered + scaled(coded, 1) + scaled(uncoded, 0));
  const truly = coded.found + uncoded.found;
  return {
    estimate,
    low: Math.min(estimate, known + quantile(0.025)),
    high: Math.max(estimate, known + quantile(0.975)),
    precision: coded.sampled > 0 ? coded.found / coded.sampled : null,
    recall: truly > 0 ? coded.found / truly : null,
    sample: coded.sampled + uncoded.sampled,
    byMachine: coded.sampled,
    byCoder: truly,
    byBoth: coded.found,
  };
}

/** Cohen's κ over the documents that both judged. Null if there are none, or all have one verdict. */
export function kappaOf(first: Map<number, boolean>, second: Map<number, boolean>): number | null {
  const pairs = [...first].filter(([d]) => second.has(d)).map(([d, yes]) => [yes, second.get(d)]);
  const share = (test: (pair: unknown[]) => unknown): number =>
    pairs.filter(test).length / pairs.length;
  const [a, b] = [share((pair) => pair[0]), share((pair) => pair[1])];
  const chance = a * b + (1 - a) * (1 - b);
  return chance < 1 ? (share(([x, y]) => x === y) - chance) / (1 - chance) : null;
}
