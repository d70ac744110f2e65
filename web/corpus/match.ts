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

/** For each word of a corpus, its position in a model's vocabulary, or -1. */
export function matchWords(corpusWords: string[], modelWords: string[]): Int32Array {
  const positions = new Map(modelWords.map((word, position) => [word, position]));
  const matched = Int32Array.from(corpusWords, (word) => positions.get(word) ?? -1);
  const claimed = new Set(matched);
  // Texts are read in lower case, while a matrix may have kept capitals.
  const spare = new Map(
    modelWords.flatMap((word, position) =>
      claimed.has(position) ? [] : [[word.toLowerCase(), position] as const],
    ),
  );
  for (let word = 0; word < matched.length && spare.size > 0; word++) {
    if (matched[word] >= 0) continue;
    const lower = corpusWords[word].toLowerCase();
    matched[word] = spare.get(lower) ?? -1;
    spare.delete(lower);
  }
  return matched;
}

export interface Rows {
  offsets: Uint32Array;
  ids: Uint32Array;
  values: Uint32Array;
}

/** The given documents over a model's words, which rise within each. */
export function projectRows(counts: Counts, matched: Int32Array, rows: Uint32Array): Rows {
  const most = rows.reduce((sum, row) => sum + counts.offsets[row + 1] - counts.offsets[row], 0);
  const offsets = new Uint32Array(rows.length + 1);
  const ids = new Uint32Array(most);
  const values = new Uint32Array(most);
  let kept = 0;
  rows.forEach((row, i) => {
    let rising = true;
    for (let at = counts.offsets[row]; at < counts.offsets[row + 1]; at++) {
      const word = matched[counts.ids[at]];
      if (word < 0) continue;
      if (kept > offsets[i] && word < ids[kept - 1]) rising = false;
      ids[kept] = word;
      values[kept++] = counts.values[at];
    }
    offsets[i + 1] = kept;
    if (rising) return;
    // A word has 16 bits and a count 32, so one number sorts both.
    const packed = Float64Array.from(
      ids.subarray(offsets[i], kept),
      (word, k) => word * 2 ** 32 + values[offsets[i] + k],
    ).sort();
    packed.forEach((both, k) => {
      ids[offsets[i] + k] = Math.floor(both / 2 ** 32);
      values[offsets[i] + k] = both % 2 ** 32;
    });
  });
  return { offsets, ids: ids.subarray(0, kept), values: values.subarray(0, kept) };
}
