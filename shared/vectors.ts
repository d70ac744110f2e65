/** A row of `size` numbers for each of a list of words. */
export interface WordVectors {
  size: number;
  values: Float32Array;
  /** 1 where the row says what the word means. Another word's row is zero, or tells only its spelling. */
  known: Uint8Array;
}
