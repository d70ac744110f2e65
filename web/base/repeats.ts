import type { Corpus, Counts } from "../../shared/corpus.ts";
import { memoAll } from "./memo.ts";

/** A text of few different words, such as "too expensive", recurs without being copied. */
export const recursByItself = (words: number): boolean => words < 4;

function scramble(x: number): number {
  const half = Math.imul(x ^ (x >>> 16), 0x7feb352d);
  const whole = Math.imul(half ^ (half >>> 15), 0x846ca68b);
  return whole ^ (whole >>> 16);
}

/** For each document, a number from 0 to 1 that depends on its words and their counts alone. */
export const fingerprints = memoAll(
  ({ counts, vocabulary }: Corpus) => [counts, vocabulary],
  hashRows,
);

function hashRows({ counts, vocabulary }: Corpus): Float64Array {
  const spellings = Int32Array.from(vocabulary, (word) => {
    let hash = word.length;
    for (let i = 0; i < word.length; i++) hash = scramble(hash + word.charCodeAt(i) * 257);
    return hash;
  });
  const keys = new Float64Array(counts.documents);
  for (let d = 0; d < keys.length; d++) keys[d] = hashRow(counts, d, spellings);
  return keys;
}

function hashRow({ offsets, ids, values }: Counts, row: number, spellings: Int32Array): number {
  let high = 0;
  let low = 0;
  for (let at = offsets[row], end = offsets[row + 1]; at < end; at++) {
    const entry = scramble((spellings[ids[at]] + values[at]) | 0);
    high = (high + entry) | 0;
    low = (low + scramble(~entry)) | 0;
  }
  return ((high >>> 0) + (low >>> 11) / 2 ** 21) / 2 ** 32;
}

/**
 * The rows not to learn from: each that has the same words as an earlier one. A very short text
 * keeps its repeats, less the factor by which the whole corpus is repeated.
 */
export function repeatedRows(
  { offsets }: Counts,
  keys: Float64Array,
  rows?: Uint32Array,
): number[] {
  const seen = new Map<number, number>();
  const later: { row: number; earlier: number }[] = [];
  for (let i = 0, count = rows?.length ?? keys.length; i < count; i++) {
    const row = rows ? rows[i] : i;
    const earlier = seen.get(keys[row]) ?? 0;
    seen.set(keys[row], earlier + 1);
    if (earlier > 0) later.push({ row, earlier });
  }
  if (later.length === 0) return [];
  const factor = Uint32Array.from(seen.values()).sort()[seen.size >> 1];
  const allowed = (row: number): number =>
    recursByItself(offsets[row + 1] - offsets[row]) ? (seen.get(keys[row]) ?? 1) / factor : 1;
  return later.filter(({ row, earlier }) => earlier >= allowed(row)).map(({ row }) => row);
}

/** The others of `rows`. */
export function distinctRows(counts: Counts, keys: Float64Array, rows: Uint32Array): Uint32Array {
  const repeats = new Set(repeatedRows(counts, keys, rows));
  return repeats.size > 0 ? rows.filter((row) => !repeats.has(row)) : rows;
}
