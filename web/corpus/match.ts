import type { Counts } from "../../shared/corpus.ts";

/** Each word's tokens, and the documents that have it; among `rows`, if given. */
export function tallyWords(
  { words, offsets, ids, values }: Counts,
  rows?: Uint32Array,
): {
  totals: Float64Array;
  documents: Uint32Array;
} {
  const totals = new Float64Array(words);
  const documents = new Uint32Array(words);
  const tally = (from: number, to: number): void => {
    for (let at = from; at < to; at++) {
      totals[ids[at]] += values[at];
      documents[ids[at]]++;
    }
  };
  if (rows) for (const row of rows) tally(offsets[row], offsets[row + 1]);
  else tally(0, ids.length);
  return { totals, documents };
}
