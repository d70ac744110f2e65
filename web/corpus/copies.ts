import type { Counts } from "../../shared/corpus.ts";
import type { Collected } from "../formats/from-matrix.ts";
import { Rows } from "./count.ts";

const wording = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, "");

function hashOf({ offsets, ids, values }: Counts, row: number): number {
  const to = offsets[row + 1];
  let hash = to - offsets[row];
  // The rarest words, which come last, say the most.
  for (let at = Math.max(offsets[row], to - 12); at < to; at++)
    hash = Math.imul(hash ^ (hash >>> 15) ^ (ids[at] * 64 + values[at]), 0x2c1b3c6d);
  return hash >> 2;
}

/** The rows whose clean text repeats an earlier one, but for case, spacing and punctuation. */
export function findCopies(counts: Counts, texts: string[]): number[] {
  const { documents, offsets } = counts;
  // Only texts with the same counts need comparing.
  const firsts = new Map<number, number>();
  const wordings = new Map<number, Set<string>>();
  const copies: number[] = [];
  for (let d = 0; d < documents; d++) {
    if (offsets[d] === offsets[d + 1]) continue;
    const hash = hashOf(counts, d);
    const first = firsts.get(hash);
    if (first === undefined) firsts.set(hash, d);
    else if (texts[d] === texts[first]) copies.push(d);
    else {
      const seen = wordings.get(hash) ?? new Set([wording(texts[first])]);
      const before = seen.size;
      wordings.set(hash, seen.add(wording(texts[d])));
      if (seen.size === before) copies.push(d);
    }
  }
  return copies;
}

/** The rows that stay keep their ids, or else their numbers. */
export function withoutRows(collected: Collected, out: number[]): Collected {
  const gone = new Set(out);
  const { documents, words, offsets, ids, values } = collected.counts;
  const kept = Array.from({ length: documents }, (_, d) => d).filter((d) => !gone.has(d));
  const rows = new Rows(kept.length);
  for (const d of kept) {
    const [from, to] = [offsets[d], offsets[d + 1]];
    rows.add(Int32Array.from(ids.subarray(from, to)), to - from, words, values.subarray(from, to));
  }
  const pick = (all: string[]): string[] => kept.map((d) => all[d]);
  return {
    counts: rows.finish(words, false),
    vocabulary: collected.vocabulary,
    ids: collected.ids
      ? pick(collected.ids)
      : collected.titles
        ? null
        : kept.map((d) => String(d + 1)),
    titles: collected.titles && pick(collected.titles),
    texts: collected.texts && pick(collected.texts),
    metadata: collected.metadata.map((column) => ({ ...column, values: pick(column.values) })),
  };
}
