import { randomBeta, randomLcg, range } from "d3";
import { documentSharesFrom } from "./shares.ts";

/**
 * Two groups of texts of uneven length, cut into passages. Each text has a rate of its own, about
 * its group's mean, and each passage varies about that.
 */
export function clustered(texts, means, seed) {
  const random = randomLcg(seed);
  const beta = (mean, strength) =>
    randomBeta.source(random)(mean * strength + 1e-3, (1 - mean) * strength + 1e-3)();
  const passages = means.flatMap((mean, group) =>
    range(texts).flatMap((text) => {
      const rate = beta(mean, 12);
      return range(3 + Math.floor(30 * random() ** 2)).map(() => ({
        group,
        text: group * texts + text,
        share: beta(rate, 3),
      }));
    }),
  );
  return {
    documentShares: documentSharesFrom(passages.map(({ share }) => [share])),
    by: {
      name: "side",
      labels: ["a", "b"],
      positions: null,
      of: Int32Array.from(passages, ({ group }) => group),
      texts: Int32Array.from(passages, ({ text }) => text),
    },
  };
}
