import type { Change } from "./changes.ts";
import type { Corpus } from "./corpus.ts";
import type { FitOptions } from "./fit-options.ts";
import type { Evaluation, LatentTree, Model, Statistics } from "./model.ts";
import type { Joins, Shares, Survey } from "./shares.ts";
import type { VectorKind, Vectors, WordVectors } from "./vectors.ts";

export interface FitRequest {
  corpus: Corpus;
  /** The words to model, as rising positions in the corpus's vocabulary. */
  words: Uint32Array;
  /** Matched to the model by word. Without it, a share of the documents is held out. */
  validation: Corpus | null;
  options: FitOptions;
  /** What is known of meaning beside the counts. The job that runs the fit finds them. */
  vectors?: Vectors;
  /** Learn on from this model, in place of finding a structure. Its words are matched by spelling. */
  start?: {
    model: Model;
    change: Change;
    /** The themes to keep. With none, they are found anew. */
    themes: Joins | null;
    /** The documents have changed: topics that it lacks are looked for, and unused ones let go. */
    renew: boolean;
    /** No weight moves but those that the change brings. */
    held: boolean;
    /** Those that shaped it. */
    vectors?: VectorKind;
  };
  /** Each list of words gathers the topics that fit it, or gets a new one. Words not modelled are passed over. */
  seeds?: string[][];
  /** Every document belongs to one of those lists. */
  cover?: boolean;
  /** Learn from this random part of the documents, drawn by the seed, to see which topics come back. */
  sample?: number;
  /** A checkpoint of this same request. The run goes on from it and reaches the same model. */
  resume?: Uint8Array;
  /** Send a checkpoint about this often. */
  checkpointSeconds?: number;
  /** Find the structure as the paper does, whatever the options say. */
  published?: boolean;
  /** Leave the documents unmeasured, for a model that is only to be scored. */
  scoreOnly?: boolean;
}

export const FIT_NOTICE_CODES = [
  "no-structure",
  "copies",
  "none-held-out",
  "diverged",
  "no-better",
  "seen-before",
  "no-vectors",
  "no-table",
  "vectors-idle",
  "names",
] as const;

/** What the user should know of a run. It is saved, so a code keeps its meaning for good. */
export interface FitNotice {
  code: (typeof FIT_NOTICE_CODES)[number];
  count?: number;
}

export function hasNotice({ notices }: Pick<Fit, "notices">, code: FitNotice["code"]): boolean {
  return notices.some((notice) => notice.code === code);
}

export interface CurvePoint {
  epoch: number;
  /** A quick estimate on the validation documents. */
  perplexity: number;
}

/** A learned model with all that was measured while learning it. */
export interface Fit {
  model: Model;
  /** Null for the dense and pruned baselines. */
  hierarchy: LatentTree | null;
  statistics: Statistics;
  options: FitOptions;
  /** The vectors that shaped its topics. Absent if the counts alone did. */
  vectors?: VectorKind;
  curve: CurvePoint[];
  /** Rows of the corpus that were held out of training for validation. */
  heldOut: Uint32Array;
  /** Null if the run was stopped before it was measured. */
  validation: Evaluation | null;
  stopped: boolean;
  notices: FitNotice[];
  seconds: { structure: number; train: number; evaluate: number };
}

/** What a model says of every document of its corpus, and they of it. */
export interface Measures {
  shares: Shares;
  survey: Survey;
  prevalence: Float32Array;
  /** The themes that the shares give; null if they were not needed. */
  themes: Joins | null;
}

export interface FitResult {
  fit: Fit;
  /** Null if the run was stopped: `measure` gives them. */
  measures: Measures | null;
  /** The themes whose joins the model's links are; null for the paper's structure. */
  themes: Joins | null;
  /** Those of the model's words, where it used any. They help to name its topics. */
  wordVectors?: WordVectors | null;
  /** Those that it was given, whether or not they added to the counts. */
  vectorsAtHand?: VectorKind;
  /** The counts showed clear subjects. */
  clear: boolean;
  /** By unit, unless nothing guided the fit: the start's units that it came from, and the seeds that gathered it or -1. */
  lineage: { ancestors: Uint32Array; category: number }[];
}

/** What a door lends the jobs: the engine's `fit`, in this thread or in a worker. */
export type Fitter = (request: FitRequest) => Promise<FitResult>;

export type Stage = "structure" | "train" | "evaluate";

/** What a run tells its host. */
export type FitEvent =
  | { kind: "progress"; stage: Stage; fraction: number }
  /** Sent as soon as the structure is known, then a few times a second as the words sharpen. */
  | {
      kind: "model";
      model: Model;
      hierarchy: LatentTree | null;
      statistics: Statistics;
      curve: CurvePoint[];
      themes: Joins | null;
    }
  | { kind: "checkpoint"; bytes: Uint8Array };
