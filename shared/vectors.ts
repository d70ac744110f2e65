/** A row of `size` numbers for each of a list of words. */
export interface WordVectors {
  size: number;
  values: Float32Array;
  /** 1 where the row says what the word means. Another word's row is zero, or tells only its spelling. */
  known: Uint8Array;
}

/** Rows of `size`, at a byte a number. */
export interface ByteRows {
  size: number;
  values: Int8Array;
}

/** The user's word vectors, less their mean and on one scale, for those of a corpus's words that have one. */
export interface OwnVectors extends ByteRows {
  words: string[];
}

/** The built-in English vectors, the user's word vectors, or the user's embeddings of the documents. */
export const VECTOR_KINDS = ["english", "words", "embeddings"] as const;

export type VectorKind = (typeof VECTOR_KINDS)[number];

/** What a fit is told of meaning. */
export interface Vectors {
  kind: VectorKind;
  /** Of the words that are modelled. */
  words: WordVectors | null;
  /** Of every document of the corpus. */
  documents: ByteRows | null;
}

export function rowsOf({ size, values }: ByteRows, rows: ArrayLike<number>): ByteRows {
  const picked = new Int8Array(rows.length * size);
  for (let i = 0; i < rows.length; i++)
    picked.set(values.subarray(rows[i] * size, (rows[i] + 1) * size), i * size);
  return { size, values: picked };
}

export function vectorsAmong(own: OwnVectors, vocabulary: string[]): OwnVectors {
  const wanted = new Set(vocabulary);
  const rows = [...own.words.keys()].filter((row) => wanted.has(own.words[row]));
  return { ...rowsOf(own, rows), words: rows.map((row) => own.words[row]) };
}

/** Scaled so that the largest is ±127. */
export function toBytes(numbers: Float32Array): Int8Array {
  const largest = numbers.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return new Int8Array(numbers.map((value) => Math.round((127 * value) / largest)));
}
