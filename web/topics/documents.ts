import { range } from "d3";
import type { Corpus } from "../../shared/corpus.ts";
import { logOdds, type Posteriors, probabilityTable } from "../../shared/posteriors.ts";
import { memo, topBy } from "./memo.ts";

export function documentName({ titles, documentIds }: Corpus, d: number): string {
  return (
    titles?.[d] || (/^\d+$/.test(documentIds[d]) ? `Document ${documentIds[d]}` : documentIds[d])
  );
}

let oddsTable: Float32Array | undefined;

/**
 * How strongly each document has a topic. Probabilities reach 1 long before the evidence stops
 * growing, so this uses log-odds; over the root of the length, so that long documents do not always win.
 */
function strength({ documents, codes, lengths }: Posteriors, topic: number): (d: number) => number {
  oddsTable ??= Float32Array.from({ length: 65536 }, (_, i) => logOdds(i - 32768));
  const table = oddsTable;
  return (d) =>
    lengths[d] > 0
      ? table[codes[topic * documents + d] + 32768] / Math.sqrt(lengths[d] + 20)
      : Number.NEGATIVE_INFINITY;
}

export function topDocuments(posteriors: Posteriors, topic: number, count: number): number[] {
  return topBy(0, posteriors.documents, count, strength(posteriors, topic));
}

/** Every document, in the order of `topDocuments`. */
export function rankDocuments(posteriors: Posteriors, topic: number): Uint32Array {
  const score = strength(posteriors, topic);
  // Sorting plain numbers is several times faster than sorting with a comparison function.
  const keys = new Float64Array(posteriors.documents);
  for (let d = 0; d < keys.length; d++)
    keys[d] =
      Math.round((2000 - Math.max(-2000, Math.min(2000, score(d)))) * 2 ** 19) * 2 ** 21 + d;
  return new Uint32Array(keys.sort().map((key) => key % 2 ** 21));
}

/** The topics that a document more likely has than not, strongest first. */
export function topicsOfDocument({ documents, topics, codes }: Posteriors, d: number): number[] {
  const code = (topic: number): number => codes[topic * documents + d];
  return range(topics)
    .filter((topic) => code(topic) > 0)
    .sort((a, b) => code(b) - code(a));
}

/** Each topic's rarity, and each document's length as a vector of its topics weighted by that. */
const geometry = memo(({ documents, topics, codes }: Posteriors) => {
  const table = probabilityTable();
  const norms = new Float32Array(documents);
  const rarity = range(topics).map((topic) => {
    const column = codes.subarray(topic * documents, (topic + 1) * documents);
    const stride = Math.ceil(documents / 5000);
    let sum = 0;
    for (let d = 0; d < documents; d += stride) sum += stride * table[column[d] + 32768];
    const weight = Math.log((documents + stride + 1) / (sum + 1)) ** 2;
    for (let d = 0; d < documents; d++) norms[d] += weight * table[column[d] + 32768] ** 2;
    return weight;
  });
  return { rarity, norms };
});

/** The documents whose topics are most like this one's, by cosine, with rare topics counting more. */
export function similarDocuments(posteriors: Posteriors, d: number, count: number): number[] {
  const { documents, topics, codes, lengths } = posteriors;
  if (lengths[d] === 0) return [];
  const { rarity, norms } = geometry(posteriors);
  const table = probabilityTable();
  const weight = (topic: number): number =>
    rarity[topic] * table[codes[topic * documents + d] + 32768];
  const dots = new Float32Array(documents);
  for (const topic of topBy(0, topics, 40, weight)) {
    const own = weight(topic);
    for (let other = 0; other < documents; other++)
      dots[other] += own * table[codes[topic * documents + other] + 32768];
  }
  return topBy(0, documents, count, (other) =>
    other === d || lengths[other] === 0
      ? Number.NEGATIVE_INFINITY
      : dots[other] / Math.sqrt(norms[other]),
  );
}

export function commonestWords(
  { counts, vocabulary }: Corpus,
  d: number,
  count: number,
): { word: string; count: number }[] {
  const top = topBy(counts.offsets[d], counts.offsets[d + 1], count, (at) => counts.values[at]);
  return top.map((at) => ({ word: vocabulary[counts.ids[at]], count: counts.values[at] }));
}
