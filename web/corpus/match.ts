import type { Counts } from "../../shared/corpus.ts";

/** Each word's tokens, and the documents that have it. */
export function tallyWords({ words, ids, values }: Counts): {
  totals: Float64Array;
  documents: Uint32Array;
} {
  const totals = new Float64Array(words);
  const documents = new Uint32Array(words);
  for (let at = 0; at < ids.length; at++) {
    totals[ids[at]] += values[at];
    documents[ids[at]]++;
  }
  return { totals, documents };
}
