import type { ByteRows, OwnVectors } from "./vectors.ts";

/** The narrowest array that holds the values, so that the largest corpora fit in a tab. */
export type Unsigned = Uint8Array | Uint16Array | Uint32Array;

/**
 * Documents by words, sparse. Document d owns positions offsets[d] up to offsets[d + 1] of `ids`
 * and `values`. Its ids rise, and no value is zero.
 */
export interface Counts {
  documents: number;
  words: number;
  offsets: Uint32Array;
  ids: Unsigned;
  values: Unsigned;
}

export const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;

export type DateOrder = (typeof DATE_ORDERS)[number];

/** One metadata value a document, as written in the file; "" where it is missing. */
export interface Column {
  name: string;
  values: string[];
  /** On the column that gives the time axis: how to read a date such as 03/04/21. */
  dateOrder?: DateOrder;
}

/** Everything that was read, before vocabulary selection. Empty documents keep their rows. */
export interface Corpus {
  counts: Counts;
  vocabulary: string[];
  documentIds: string[];
  titles: string[] | null;
  texts: string[] | null;
  metadata: Column[];
  /** What the user brought beside the documents: word vectors, and a row for each document. */
  vectors?: OwnVectors;
  embeddings?: ByteRows;
  /** These are some of the documents, with the vocabulary of them all. It is never saved so. */
  subset?: boolean;
}

/** How texts became words. A model keeps it, so that new texts are read the same way. */
export interface Tokenizing {
  language: string;
  stopWords: string[];
  /** Runs of words that count as one, joined by single spaces. */
  phrases: string[];
  /**
   * The kinds of cleaning that are on. Version 1 models lack this and all below, and keep the rules
   * of their day: no cleaning, one case for all languages, and titles not counted.
   */
  cleaning?: string[];
  /** Those of them that changed a text. Absent before version 3. */
  needed?: string[];
  /** Fingerprints of the sentences of repeated headers and footers. */
  boilerplate?: number[];
  /** Further stop lists, each for the texts that are in its language. */
  others?: { language: string; stopWords: string[] }[];
  /** With word forms grouped: each group's forms, commonest first, joined by single spaces. */
  forms?: string[];
  /** The columns that were counted, where the texts came from a table. */
  columns?: string[];
}

/** A zeroed array of the narrowest type that holds `largest`. */
export function unsignedArray(length: number, largest: number): Unsigned {
  if (largest < 2 ** 8) return new Uint8Array(length);
  return largest < 2 ** 16 ? new Uint16Array(length) : new Uint32Array(length);
}

/** What choosing words and learning need, which is cheap to send: of texts, only that there are some. */
export function countsOnly(corpus: Corpus): Corpus {
  return { ...corpus, texts: corpus.texts && [], documentIds: [], titles: null, metadata: [] };
}
