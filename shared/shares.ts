/**
 * How each document's words divide among a model's units. Document d owns positions offsets[d] up
 * to offsets[d + 1] of `units` and `values`, largest share first. What is left of 1 is what no unit
 * explains. A document with too little to go on has no position at all.
 */
export interface Shares {
  offsets: Uint32Array;
  units: Uint16Array;
  /** In parts of WHOLE, so that a document's never sum to more. */
  values: Uint16Array;
  /** Each document's tokens among the model's words; 0 if it is empty. */
  lengths: Uint32Array;
}

export const WHOLE = 65_535;

/** One document's words as they were divided: `parts[i]` of word `words[i]` went to `units[i]`. */
export interface Attribution {
  /** Rising positions in the model's vocabulary; a word comes once for each unit that has a part. */
  words: Uint32Array;
  units: Uint32Array;
  /** From 0 to 1. */
  parts: Float32Array;
}

/** What a corpus says of a model's units, beyond the documents' shares. */
export interface Survey {
  /** For each connection, how much of its word the unit accounts for. A theme's is its units' sum. */
  accounts: Float32Array;
  /** For each word, how much there is to account for, on the same scale. */
  reach: Float32Array;
}

/** The hierarchy of themes over F units, as the engine has it. */
export interface Joins {
  /**
   * F - 1 joins from first to last. Join i makes node F + i of nodes merges[2i] and merges[2i + 1];
   * nodes below F are units. Undoing the last N - 1 joins leaves N themes.
   */
  merges: ArrayLike<number>;
  /** How many nodes its top level has. */
  usual: number;
}

export const DEFAULT_RELEVANCE = 0.55;

/**
 * What orders a topic's or a theme's words. `relevance` runs from 0, the words that are most its
 * own, to 1, those that it has most of.
 */
export function wordScore(account: number, reach: number, relevance = DEFAULT_RELEVANCE): number {
  return account > 0 ? account * (account / reach) ** (1 - relevance) : 0;
}
