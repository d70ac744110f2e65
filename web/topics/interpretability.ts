import { mean, sum } from "d3";

/** The paper's score: the mean cosine between a topic's words, averaged over topics. Unknown words are skipped. */
export function interpretability(
  topics: string[][],
  vectors: Map<string, Float32Array>,
): number | null {
  const scores = topics.map((words) => {
    const known = words.flatMap((word) =>
      vectors.has(word) ? [vectors.get(word) as Float32Array] : [],
    );
    return mean(
      known.flatMap((a, i) => known.slice(0, i).map((b) => sum(a, (value, k) => value * b[k]))),
    );
  });
  return mean(scores) ?? null;
}
