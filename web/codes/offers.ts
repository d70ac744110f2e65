import { topBy } from "../base/top.ts";
import type { Finder, FoundCode } from "./finder.ts";
import { marker } from "./reasons.ts";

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
    // One document is no evidence: it would make its own rare words seem signs of the code.
    const excess = among[word] - 1 - usual * holders;
    among[word] = Math.max(0, excess / (holders + IMAGINED) / (1 - usual));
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

const [OFFERS, CANDIDATES] = [10, 40];
/** A term's company is within so many characters of it, in at most so many documents. */
const [BESIDE, READ] = [30, 1000];

/** For each word, from 0 to 1: the share of its documents in which it stands beside one of the terms. */
function company({ corpus, byWord }: Finder, { hits, forms }: FoundCode): Float32Array {
  const { texts, vocabulary, counts } = corpus;
  const beside = new Float32Array(counts.words);
  if (!texts) return beside;
  const [locate, read] = [marker(forms), [...hits].slice(0, READ)];
  for (const d of read) {
    const around = locate(texts[d]).map(([start, end]) =>
      texts[d].slice(Math.max(0, start - BESIDE), end + BESIDE),
    );
    const words = new Set(
      around
        .join(" ")
        .toLowerCase()
        .match(/\p{L}+/gu),
    );
    for (let at = counts.offsets[d]; at < counts.offsets[d + 1]; at++)
      if (words.has(vocabulary[counts.ids[at]])) beside[counts.ids[at]]++;
  }
  return beside.map((times, word) => {
    const holders = byWord.starts[word + 1] - byWord.starts[word];
    return Math.min(1, (times * hits.size) / Math.max(1, read.length) / (holders + IMAGINED));
  });
}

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
  const beside = company(finder, found);
  const covered = new Set(found.columns);
  const candidates = topBy(0, vocabulary.length, CANDIDATES, (word) => {
    const holders = starts[word + 1] - starts[word];
    if (covered.has(word) || holders < 2 || /^[a-z]{1,2}$/.test(vocabulary[word]))
      return Number.NEGATIVE_INFINITY;
    const score = near(word) + (affinity[word] + beside[word]) / 2;
    // Of two that fit as well, the commoner is of more use, unless it would swamp the code.
    const room = found.hits.size / 2 + 30;
    const use = holders < room ? holders : room * (room / holders) ** 2;
    return score > 0.15 ? score + 0.04 * Math.log(use) : Number.NEGATIVE_INFINITY;
  });
  const offers: Offer[] = [];
  for (const column of candidates) {
    if (covered.has(column) || offers.length === OFFERS) continue;
    const word = vocabulary[column];
    const alone = finder.find([word]);
    for (const form of alone.columns) covered.add(form);
    const adds = [...alone.hits].filter((d) => !found.hits.has(d) && !found.barred.has(d));
    const swamps = found.hits.size > 0 && adds.length > found.hits.size + 100;
    if (adds.length > 0 && !swamps) offers.push({ word, adds: adds.sort((a, b) => a - b) });
  }
  return offers;
}
