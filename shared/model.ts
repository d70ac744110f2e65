/** Names a topic or a theme for good. It is never a position, and never used twice in a project. */
export type NodeId = number;

/** Why a connection exists. */
export const ORIGIN = { information: 0, skeleton: 1, dense: 2, user: 3 } as const;

/**
 * A Sparse Boltzmann Machine over K words and F units, in plain, uncentred parameters:
 *
 *   -E(u, h) = Σ wordBias_k u_k + Σ weights_jk h_j u_k + D Σ unitBias_j h_j + D Σ linkWeight_j h_j h_parent(j)
 *
 * Units are numbered depth-first along their tree, so parent[j] < j.
 */
export interface Model {
  /** The topic that each unit is shown, linked and exported as. */
  ids: Uint32Array;
  /** K words. */
  vocabulary: string[];
  wordBias: Float32Array;
  unitBias: Float32Array;
  /** -1 for a root. In a model without links every unit is a root. */
  parent: Int32Array;
  /** The weight of the link to the parent; 0 for a root. */
  linkWeight: Float32Array;
  /** Unit j owns positions offsets[j] up to offsets[j + 1] of the four arrays below. */
  offsets: Uint32Array;
  /** Positions in `vocabulary`, rising within a unit. */
  words: Uint32Array;
  weights: Float32Array;
  /** A value of ORIGIN. */
  origin: Uint8Array;
  /** In nats: I(unit; word) in the skeleton, I(unit; word | its own unit) where that chose it, else 0. */
  information: Float32Array;
  /**
   * The units that the user removed, each with a weight for every word. They are no part of the
   * machine, and only keep their documents from going to other topics.
   */
  removed?: { bias: number; weights: Float32Array }[];
}

/** The latent tree that the model's structure came from. */
export interface LatentTree {
  /**
   * levels[0][word] is the word's island, levels[1][island] the latent above that, and so on.
   * A word that is in no document, or in all, may have -1.
   */
  levels: Int32Array[];
  /** The latents that levels[unitLevel - 1] names are the model's units. */
  unitLevel: number;
  /** Mean log-likelihood of a training document's word presence, in nats. Null for factors. */
  logLikelihood: number | null;
}

/** What the documents say about a model's words and topics. It outlives the documents in a share. */
export interface Statistics {
  /** Tokens of each word in the training documents; the unigram adds one to each. */
  wordTotals: Float64Array;
  /** Each topic's mean posterior probability over the documents that are not empty. */
  prevalence: Float32Array;
  /** Each topic's NPMI over its ten words of largest |W|. */
  coherence: Float32Array;
  /** The share of distinct words among all topics' ten. */
  diversity: number;
}

export interface Evaluation {
  perplexity: number;
  /** A 95% interval for the estimate of Z, not for the choice of documents. */
  low: number;
  high: number;
  trusted: boolean;
  /** What annealing alone gave, before the search for states that it missed. */
  annealed: number;
  /** The lowest perplexity that the states found leave possible. */
  floor: number;
  /** One sentence on why the figure is not trusted; "" when it is. */
  doubt: string;
  unigramPerplexity: number;
  /** How many documents were scored: those with a word of the model. */
  documents: number;
  estimator: "exact" | "length" | "paper";
  runs: number;
  seconds: number;
}

export function unitCount(model: Model): number {
  return model.unitBias.length;
}

/** The positions in `words` and `weights` of a unit's connections of largest |W|: the paper's topic. */
export function strongest(model: Model, unit: number, count = 10): number[] {
  const { offsets, weights } = model;
  const best: number[] = [];
  for (let at = offsets[unit]; at < offsets[unit + 1]; at++) {
    let place = best.length;
    while (place > 0 && Math.abs(weights[best[place - 1]]) < Math.abs(weights[at])) place--;
    if (place >= count) continue;
    best.splice(place, 0, at);
    if (best.length > count) best.pop();
  }
  return best;
}

/** Every unit's ten words of largest |W|. */
export function topWords(model: Model): string[][] {
  return Array.from(model.unitBias, (_, unit) =>
    strongest(model, unit).map((at) => model.vocabulary[model.words[at]]),
  );
}
