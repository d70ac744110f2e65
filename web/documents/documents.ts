import type { Corpus } from "../../shared/corpus.ts";
import { logOdds, type Posteriors } from "../../shared/posteriors.ts";
import { WHOLE } from "../../shared/shares.ts";
import { memo } from "../base/memo.ts";
import { topBy } from "../base/top.ts";
import type { Branch } from "../topics/branches.ts";
import { columnOf, type DocumentShares } from "../topics/document-shares.ts";

export function documentName({ titles, documentIds }: Corpus, d: number): string {
  return (
    titles?.[d] || (/^\d+$/.test(documentIds[d]) ? `Document ${documentIds[d]}` : documentIds[d])
  );
}

/** A document of fewer words than this ranks below its share. Less lets scraps of a word or two lead. */
const ENOUGH_WORDS = 15;

export const trust = (length: number): number => Math.min(1, length / ENOUGH_WORDS);

/** The documents that are short, and those that do not count. */
const exceptionsOf = memo(({ counted, lengths }: DocumentShares): Uint32Array[] => {
  const [short, uncounted]: number[][] = [[], []];
  for (let d = 0; d < counted.length; d++) {
    if (!counted[d]) uncounted.push(d);
    else if (lengths[d] < ENOUGH_WORDS) short.push(d);
  }
  return [Uint32Array.from(short), Uint32Array.from(uncounted)];
});

/** How well each document stands for a topic or theme; minus infinity for one that does not count. */
function scoresByShare(documentShares: DocumentShares, branch: Branch): Float32Array {
  const scores = columnOf(documentShares, branch).slice();
  const { lengths } = documentShares;
  const [short, uncounted] = exceptionsOf(documentShares);
  for (let i = 0; i < short.length; i++) scores[short[i]] *= trust(lengths[short[i]]);
  for (let i = 0; i < uncounted.length; i++) scores[uncounted[i]] = Number.NEGATIVE_INFINITY;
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
  documentShares: DocumentShares | null,
  posteriors: Posteriors | null,
  branch: Branch,
): Float32Array | null {
  return documentShares
    ? scoresByShare(documentShares, branch)
    : posteriors && scoresByOdds(posteriors, branch);
}

/** The best of the documents that have any of it. */
export function topDocuments(scores: Float32Array, count: number): number[] {
  // A loop of its own, since `topBy` would make a call for each of a million documents.
  const top: number[] = [];
  for (let d = 0, least = 0; d < scores.length; d++) {
    if (!(scores[d] > least)) continue;
    let place = top.length;
    while (place > 0 && scores[top[place - 1]] < scores[d]) place--;
    top.splice(place, 0, d);
    if (top.length > count) top.pop();
    if (top.length === count) least = scores[top[count - 1]];
  }
  return top;
}

/** Every document, the best first. */
export function rankDocuments(scores: Float32Array): Uint32Array {
  // A radix sort of the scores' bits, turned so that they fall as the scores rise.
  const bits = new Int32Array(scores.buffer, scores.byteOffset, scores.length);
  let [order, spare] = [new Uint32Array(bits.length), new Uint32Array(bits.length)];
  const keys = new Uint32Array(bits.length);
  for (let d = 0; d < bits.length; d++) {
    keys[d] = bits[d] < 0 ? bits[d] : bits[d] ^ 0x7fffffff;
    order[d] = d;
  }
  for (const shift of [0, 16]) {
    const starts = new Uint32Array(0x10001);
    for (let d = 0; d < keys.length; d++) starts[((keys[d] >>> shift) & 0xffff) + 1]++;
    for (let digit = 0; digit < 0x10000; digit++) starts[digit + 1] += starts[digit];
    for (let i = 0; i < order.length; i++)
      spare[starts[(keys[order[i]] >>> shift) & 0xffff]++] = order[i];
    [order, spare] = [spare, order];
  }
  return order;
}

/** The documents whose shares overlap most with this one's, by Bhattacharyya's coefficient. */
export function similarDocuments(
  documentShares: DocumentShares,
  d: number,
  count: number,
): number[] {
  const { offsets, units, values, lengths, counted, width } = documentShares;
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
