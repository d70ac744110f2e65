import type { Handle } from "./module.ts";

// The other side of this file is wasm/bindings/codes.cpp.

/** Row r owns positions offsets[r] up to offsets[r + 1]. */
export interface SparseRows {
  columns: number;
  offsets: ArrayLike<number>;
  ids: ArrayLike<number>;
  values: ArrayLike<number>;
}

export interface EngineCoder extends Handle {
  /** Gives each code's separation. Matrices of vectors are by rows, and empty without vectors. */
  setTerms(terms: {
    codes: number;
    owners: number[];
    uses: SparseRows;
    forms: SparseRows;
    vectors: Float32Array;
    centres: Float32Array;
  }): Float32Array;
  /** Takes a value for each code of each answered document, -1 if not judged. Gives codes by documents. */
  chances(documents: number[], values: Int8Array): Float32Array;
}

export interface CodesEngine {
  Coder: new (texts: {
    counts: SparseRows;
    shares: SparseRows;
    vectors: Float32Array;
    own: number;
  }) => EngineCoder;
}
