import { mean, sum } from "d3";

const dot = (a: Float32Array, b: Float32Array): number => sum(a, (value, k) => value * b[k]);
const cosine = (a: Float32Array, b: Float32Array): number =>
  dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));

/** The paper's score: the mean cosine between a topic's words, averaged over topics. Unknown words are skipped. */
export function interpretability(
  topics: string[][],
  vectors: Map<string, Float32Array>,
): number | null {
  const scores = topics.map((words) => {
    const known = words.flatMap((word) =>
      vectors.has(word) ? [vectors.get(word) as Float32Array] : [],
    );
    return mean(known.flatMap((a, i) => known.slice(0, i).map((b) => cosine(a, b))));
  });
  return mean(scores) ?? null;
}
