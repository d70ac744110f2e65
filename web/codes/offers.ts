import { topBy } from "../base/top.ts";
import type { Finder, FoundCode } from "./finder.ts";

// The words that go with a code, by their vectors and by the company that they keep in this corpus.

/** A word's cosine with a code's terms, by its column; 0 without vectors. */
export type Nearness = (column: number) => number;

/** So many imagined documents at the corpus's rate keep a rare word from seeming sure. */
const IMAGINED = 4;

/** For each word, from 0 to 1: how far above the usual its documents are among these. */
function affinities({ corpus, byWord }: Finder, documents: Iterable<number>): Float32Array {
  const { offsets, ids, words, documents: all } = corpus.counts;
  const among = new Float32Array(words);
  let count = 0;
  for (const d of documents) {
    count++;
    for (let at = offsets[d]; at < offsets[d + 1]; at++) among[ids[at]]++;
  }
  const usual = count / (all + 1);
  for (let word = 0; word < words; word++) {
    const holders = byWord.starts[word + 1] - byWord.starts[word];
    among[word] = Math.max(0, (among[word] - usual * holders) / (holders + IMAGINED) / (1 - usual));
  }
  return among;
}

/** For each document that has the code without its terms, the word that says most for it; the strongest first. */
export function cuesFor(
  finder: Finder,
  found: FoundCode,
  has: Uint8Array,
  near: Nearness,
): string[] {
  const { counts, vocabulary } = finder.corpus;
  const holders: number[] = [];
  for (let d = 0; d < has.length; d++) if (has[d]) holders.push(d);
  const affinity = affinities(finder, holders);
  const scores = new Float32Array(counts.words).fill(Number.NaN);
  for (const column of found.columns) scores[column] = 0;
  const cues = new Set<number>();
  for (const d of holders) {
    if (found.hits.has(d)) continue;
    let best = -1;
    for (let at = counts.offsets[d]; at < counts.offsets[d + 1]; at++) {
      const word = counts.ids[at];
      if (Number.isNaN(scores[word]))
        scores[word] = affinity[word] > 0 ? affinity[word] + near(word) : 0;
      if (scores[word] > (best < 0 ? 0.25 : scores[best])) best = word;
    }
    if (best >= 0) cues.add(best);
  }
  return [...cues].sort((a, b) => scores[b] - scores[a]).map((word) => vocabulary[word]);
}

export interface Offer {
  word: string;
  /** The documents that have it, in any form, and none of the code's terms yet. */
  adds: number[];
}

const [OFFERS, CANDIDATES] = [12, 40];

/** Words to add to a code. `liked` are documents that were answered to have it. */
export function offersFor(
  finder: Finder,
  seeds: string[],
  liked: number[],
  near: Nearness,
): Offer[] {
  const { vocabulary } = finder.corpus;
  const { starts } = finder.byWord;
  const found = finder.find(seeds);
  const affinity = affinities(finder, new Set([...found.hits, ...liked]));
  const covered = new Set(found.columns);
  const candidates = topBy(0, vocabulary.length, CANDIDATES, (word) => {
    const holders = starts[word + 1] - starts[word];
    if (covered.has(word) || holders < 2) return Number.NEGATIVE_INFINITY;
    const score = near(word) + affinity[word] / 2;
    // Of two that fit as well, the commoner is of more use, unless it is in most documents.
    const use = Math.min(holders, found.hits.size + 10);
    return score > 0.15 ? score + 0.02 * Math.log(use) : Number.NEGATIVE_INFINITY;
  });
  const offers: Offer[] = [];
  for (const column of candidates) {
    if (covered.has(column) || offers.length === OFFERS) continue;
    const word = vocabulary[column];
    const alone = finder.find([word]);
    for (const form of alone.columns) covered.add(form);
    const adds = [...alone.hits].filter((d) => !found.hits.has(d) && !found.barred.has(d));
    if (adds.length > 0) offers.push({ word, adds: adds.sort((a, b) => a - b) });
  }
  return offers;
}
