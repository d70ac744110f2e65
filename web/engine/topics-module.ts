import type { Unsigned } from "../../shared/corpus.ts";
import type { CurvePoint, FitResult } from "../../shared/fit.ts";
import type { FitOptions, Learner } from "../../shared/fit-options.ts";
import type { Evaluation, LatentTree, Model, Statistics } from "../../shared/model.ts";
import type { Attribution, Joins, Shares, Survey } from "../../shared/shares.ts";
import type { guideFor } from "./guide.ts";
import type { Engine, Handle, Resumable, Run } from "./module.ts";

// What wasm/bindings/topics.cpp declares.

export interface EngineCounts extends Handle {
  /** `ids` and `values` begin at offsets[0]. `matched` gives each id's word, or -1. */
  append(offsets: Uint32Array, ids: Unsigned, values: Unsigned, matched: Int32Array): void;
  select(rows: Uint32Array): EngineCounts;
  lengths(): Uint32Array;
  wordTotals(): Float64Array;
}

export interface Scorer extends Handle {
  /** As wasm/runs/infer.hpp describes. */
  infer(counts: EngineCounts, first: number, size: number): Int16Array;
  attribute(counts: EngineCounts, document: number): Attribution;
  coherence(counts: EngineCounts): Pick<Statistics, "coherence" | "diversity">;
}

export interface Snapshot {
  model: Omit<Model, "vocabulary" | "ids">;
  hierarchy: LatentTree | null;
  prevalence: Float32Array;
  curve: CurvePoint[];
  recoveries: number;
  lineage: FitResult["lineage"];
  themes: Joins | null;
  removed: NonNullable<Model["removed"]>;
  /** The documents hold no structure, and the one unit only stands in for it. */
  featureless: boolean;
  /** Vectors shaped the units; or else the counts showed clear subjects. */
  informed: boolean;
  clear: boolean;
}

export interface FitRun extends Resumable {
  /** Null until there is a model. */
  snapshot(best: boolean): Snapshot | null;
  /** The share of training that is done, or -1 before it starts. */
  trained(): number;
  structureSeconds(): number;
}

export interface EvaluateRun extends Run {
  result(): Omit<Evaluation, "doubt" | "estimator" | "trusted" | "seconds"> & {
    doubt: number;
    estimator: number;
  };
}

/** How much a survey finds. Each includes those before it. */
export type Extent = "shares" | "words" | "themes";

export interface SurveyRun extends Run {
  prevalence(): Float32Array;
  shares(): Shares;
  survey(): Survey;
  themes(): Joins | null;
}

export interface TopicsEngine extends Engine {
  Counts: new (words: number) => EngineCounts;
  Scorer: new (model: Model) => Scorer;
  FitRun: new (
    documents: EngineCounts,
    validation: EngineCounts,
    options: FitOptions & { learner: Learner },
    checkpoint: Uint8Array,
    guide: ReturnType<typeof guideFor>,
  ) => FitRun;
  SurveyRun: new (scorer: Scorer, counts: EngineCounts, extent: Extent) => SurveyRun;
  EvaluateRun: new (
    scorer: Scorer,
    wordTotals: Float64Array,
    counts: EngineCounts,
    options: { estimator: "automatic" | "length" | "paper"; runs: number; seed: number },
  ) => EvaluateRun;
}
