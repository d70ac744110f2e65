import type { Category } from "./changes.ts";

/** What a person said of one document, by the codes' names. A code in neither list was not judged. */
export interface Judgement {
  yes: string[];
  no: string[];
}

export interface Answer extends Judgement {
  /** A row of the corpus. */
  document: number;
}

/** An answer about a document that the corpus once held. It still teaches. */
export interface EarlierAnswer extends Judgement {
  id: string;
  /** For a matrix, its words. */
  text: string;
}

/** A part of a document's text that the user picked. */
export interface Quotation {
  document: number;
  start: number;
  end: number;
}

/** A line of the codebook, and what became of it. Its `seeds` are its words, phrases and exclusions. */
export interface Code extends Category {
  /** 1 for each document that has it, by an answer or else by the machine. */
  has: Uint8Array;
  /** For each document, the machine's probability in parts of CERTAIN. */
  chances: Uint8Array;
  /** The forms of its words that the documents have, so that they can be marked without a stemmer. */
  forms: string[];
  /** Other words that were learned to speak for it, the strongest first. */
  cues: string[];
  quotations: Quotation[];
}

export const CERTAIN = 255;

/** A random sample that was coded blind. Nothing is learned from it. */
export interface Check {
  answers: Answer[];
  /** A second coder's. */
  second: Answer[];
  /** The codebook that it was made under. */
  codebook: Category[];
  /** How many documents had been answered by then. */
  answered: number;
  /** Documents have come or gone since, so it is no sample of these. */
  outgrown: boolean;
  /** How large a sample the coder set out to code in the page. */
  size?: number;
}

/** What a check says of one code. */
export interface Accuracy {
  /** The true number of documents, and its 95% interval. */
  estimate: number;
  low: number;
  high: number;
  /** Null where the sample has no document to judge it by. */
  precision: number | null;
  recall: number | null;
  /** How many documents were checked for it. */
  sample: number;
  /** Those of the sample that the machine gave the code, that the coder did, and that both did. */
  byMachine: number;
  byCoder: number;
  byBoth: number;
}

/** A code that was answered for every document needs no check. */
export const CHECK_STATES = ["unchecked", "checked", "stale", "answered"] as const;

/** A code's figures, the same wherever they are shown. */
export interface CodeCount {
  name: string;
  documents: number;
  /** With passages, the texts that have it in any. */
  texts: number | null;
  state: (typeof CHECK_STATES)[number];
  /** Only where it is checked. */
  accuracy: Accuracy | null;
  /** Cohen's, between the two coders. */
  kappa: number | null;
}

export interface CodeCounts {
  codes: CodeCount[];
  /** All the documents, which every percentage is of; with passages, all the texts too. */
  documents: number;
  texts: number | null;
  uncoded: number;
  answered: number;
}

/** A project's codebook and all that was done with it. */
export interface Coding {
  codes: Code[];
  /** One a document at most. Those for a code that has left the codebook wait for its return. */
  answers: Answer[];
  earlier: EarlierAnswer[];
  check: Check | null;
  /** Whether word vectors took part. */
  vectors: boolean;
  /** The machine has yet to learn from the last change. */
  pending: boolean;
  /** Only in a copy without documents, in place of what is counted from them. */
  summary: CodeCounts | null;
}

export interface CodeNotice {
  code:
    | "taken"
    | "nothing-taken"
    | "stray-columns"
    | "not-found"
    | "codes-gone"
    | "earlier-answers"
    | "stale-words"
    | "stale-documents"
    | "check-rescored"
    | "no-vectors";
  count?: number;
  names?: string[];
}
