import type { Corpus } from "../../shared/corpus.ts";
import { logOdds, type Posteriors } from "../../shared/posteriors.ts";
import { WHOLE } from "../../shared/shares.ts";
import { columnOf, type Division } from "./division.ts";
import type { Branch } from "./hierarchy.ts";
import { topBy } from "./memo.ts";

export function documentName({ titles, documentIds }: Corpus, d: number): string {
  return (
    titles?.[d] || (/^\d+$/.test(documentIds[d]) ? `Document ${documentIds[d]}` : documentIds[d])
  );
}

/** A document of fewer words than this ranks below its share. Less lets scraps of a word or two lead. */
const ENOUGH_WORDS = 15;

export const trust = (length: number): number => Math.min(1, length / ENOUGH_WORDS);

/** How well each document stands for a topic or theme; minus infinity for one that does not count. */
function scoresByShare(division: Division, branch: Branch): Float32Array {
  const { counted, lengths } = division;
  const scores = columnOf(division, branch).slice();
  for (let d = 0; d < scores.length; d++)
    scores[d] = counted[d] ? scores[d] * trust(lengths[d]) : Number.NEGATIVE_INFINITY;
  return scores;
}

/** The same for a version 1 copy without word counts, which has posteriors and can get no shares. */
function scoresByOdds({ documents, codes, lengths }: Posteriors, { units }: Branch): Float32Array {
  return Float32Array.from(lengths, (length, d) => {
    if (length === 0) return Number.NEGATIVE_INFINITY;
    const code = Math.max(...units.map((unit) => codes[unit * documents + d]));
    return logOdds(code) / Math.sqrt(length + ENOUGH_WORDS);
  });
}

/** Null if nothing is known of single documents. */
export function scoresOf(
  division: Division | null,
  posteriors: Posteriors | null,
  branch: Branch,
): Float32Array | null {
  return division
    ? scoresByShare(division, branch)
    : posteriors && scoresByOdds(posteriors, branch);
}

/** The best of the documents that have any of it. */
export function topDocuments(scores: Float32Array, count: number): number[] {
  return topBy(0, scores.length, count, (d) => scores[d]).filter((d) => scores[d] > 0);
}

/** Every document, the best first. */
export function rankDocuments(scores: Float32Array): Uint32Array {
  // Sorting plain numbers is several times faster than sorting with a comparison function.
  const keys = new Float64Array(scores.length);
  let count = 0;
  for (let d = 0; d < scores.length; d++) {
    if (scores[d] === 0) continue;
    keys[count++] =
      Math.floor((2000 - Math.max(-2000, Math.min(2000, scores[d]))) * 2 ** 19) * 2 ** 21 + d;
  }
  const sorted = keys.subarray(0, count).sort();
  // Most documents have none of it, and go in the middle as they come.
  const order = new Uint32Array(scores.length);
  let above = 0;
  for (let i = 0; i < count; i++) {
    const d = sorted[i] % 2 ** 21;
    order[scores[d] > 0 ? above++ : order.length - count + i] = d;
  }
  for (let d = 0; d < scores.length; d++) if (scores[d] === 0) order[above++] = d;
  return order;
}

/** The documents whose shares overlap most with this one's, by Bhattacharyya's coefficient. */
export function similarDocuments(division: Division, d: number, count: number): number[] {
  const { offsets, units, values, lengths, counted, width } = division;
  const own = new Float32Array(width);
  for (let at = offsets[d]; at < offsets[d + 1]; at++) own[units[at]] = values[at];
  return topBy(0, lengths.length, count, (other) => {
    let overlap = 0;
    for (let at = offsets[other]; at < offsets[other + 1]; at++)
      overlap += Math.sqrt(own[units[at]] * values[at]) / WHOLE;
    return other !== d && counted[other] && overlap > 0
      ? overlap * trust(lengths[other])
      : Number.NEGATIVE_INFINITY;
  });
}

export function commonestWords(
  { counts, vocabulary }: Corpus,
  d: number,
  count: number,
): { word: string; count: number }[] {
  const top = topBy(counts.offsets[d], counts.offsets[d + 1], count, (at) => counts.values[at]);
  return top.map((at) => ({ word: vocabulary[counts.ids[at]], count: counts.values[at] }));
}
