import type { Corpus, Counts } from "./corpus.ts";

/** A text of fewer different words than this, such as "too expensive", recurs by itself. */
const SHORT = 4;

function scramble(x: number): number {
  const half = Math.imul(x ^ (x >>> 16), 0x7feb352d);
  const whole = Math.imul(half ^ (half >>> 15), 0x846ca68b);
  return whole ^ (whole >>> 16);
}

const known = new WeakMap<Counts, { vocabulary: string[]; keys: Float64Array }>();

/** For each document, a number from 0 to 1 that depends on its words and their counts alone. */
export function fingerprints(corpus: Corpus): Float64Array {
  const { counts, vocabulary } = corpus;
  const before = known.get(counts);
  const keys = before?.vocabulary === vocabulary ? before.keys : hashRows(corpus);
  known.set(counts, { vocabulary, keys });
  return keys;
}

function hashRows({ counts, vocabulary }: Corpus): Float64Array {
  const spellings = Int32Array.from(vocabulary, (word) => {
    let hash = word.length;
    for (let i = 0; i < word.length; i++) hash = scramble(hash + word.charCodeAt(i) * 257);
    return hash;
  });
  const { documents, offsets, ids, values } = counts;
  const keys = new Float64Array(documents);
  for (let d = 0; d < documents; d++) {
    let [high, low] = [0, 0];
    for (let at = offsets[d]; at < offsets[d + 1]; at++) {
      const entry = scramble(spellings[ids[at]] + values[at]);
      high = (high + entry) | 0;
      low = (low + scramble(~entry)) | 0;
    }
    keys[d] = ((high >>> 0) + (low >>> 11) / 2 ** 21) / 2 ** 32;
  }
  return keys;
}

/**
 * The rows to learn from: the first of each set with the same words. A very short text keeps its
 * repeats, less the factor by which the whole corpus is repeated.
 */
export function distinctRows(
  { offsets }: Counts,
  keys: Float64Array,
  rows: Uint32Array,
): Uint32Array {
  const seen = new Map<number, number>();
  const earlier = rows.map((row) => {
    const before = seen.get(keys[row]) ?? 0;
    seen.set(keys[row], before + 1);
    return before;
  });
  if (seen.size === rows.length) return rows;
  const factor = Uint32Array.from(seen.values()).sort()[seen.size >> 1];
  const allowed = (row: number): number =>
    offsets[row + 1] - offsets[row] < SHORT ? (seen.get(keys[row]) ?? 1) / factor : 1;
  return rows.filter((row, i) => earlier[i] < allowed(row));
}
