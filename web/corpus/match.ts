import type { Counts } from "../../shared/corpus.ts";

/** Each word's tokens, and the documents that have it. */
export interface Tally {
  totals: Float64Array;
  documents: Uint32Array;
}

function add(
  { totals, documents }: Tally,
  { ids, values }: Counts,
  from: number,
  to: number,
  sign: number,
): void {
  for (let at = from; at < to; at++) {
    totals[ids[at]] += sign * values[at];
    documents[ids[at]] += sign;
  }
}

const known = new WeakMap<Counts, Tally>();

/** The tally of all documents, or of all but the rows in `without`. */
export function tallyWords(counts: Counts, without: Iterable<number> = []): Tally {
  const { words, offsets } = counts;
  let whole = known.get(counts);
  if (!whole) {
    whole = { totals: new Float64Array(words), documents: new Uint32Array(words) };
    add(whole, counts, 0, counts.ids.length, 1);
    known.set(counts, whole);
  }
  const tally = { totals: whole.totals.slice(), documents: whole.documents.slice() };
  for (const row of without) add(tally, counts, offsets[row], offsets[row + 1], -1);
  return tally;
}
