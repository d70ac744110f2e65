import type { Corpus } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import type { Fit } from "../../shared/fit.ts";
import type { EvaluateOptions } from "../../shared/fit-options.ts";
import type { Evaluation } from "../../shared/model.ts";
import { DOUBTS } from "../notices/fit.ts";
import { filledRows, loadDocuments } from "./documents.ts";
import { drive, type Hooks, progressDue, secondsSince, withHandles } from "./run.ts";
import type { EngineCounts, Scorer, TopicsEngine } from "./topics-module.ts";

export interface EvaluateRequest {
  fit: Pick<Fit, "model" | "statistics">;
  corpus: Corpus;
  /** Score only these rows. */
  rows?: Uint32Array;
  options: EvaluateOptions;
}

const ESTIMATORS = [null, "exact", "length", "paper"] as const;

/** JSON has no infinity, and a ruined model's perplexity can overflow. */
const finite = (value: number): number => (Number.isFinite(value) ? value : Number.MAX_VALUE);

/** The perplexity of documents in the engine. Events are the share done. */
export function evaluateLoaded(
  engine: TopicsEngine,
  {
    scorer,
    wordTotals,
    counts,
  }: { scorer: Scorer; wordTotals: Float64Array; counts: EngineCounts },
  options: EvaluateOptions,
  hooks: Hooks<number>,
): Promise<Evaluation> {
  const start = performance.now();
  return withHandles(engine, async (own) => {
    const settings = {
      estimator: options.estimator ?? ("automatic" as const),
      runs: options.runs ?? 0,
      seed: options.seed,
    };
    const run = own(new engine.EvaluateRun(scorer, wordTotals, counts, settings));
    const telling = progressDue();
    await drive(run, () => telling() && hooks.onEvent?.(run.progress()), hooks.signal);
    hooks.signal?.throwIfAborted();
    const result = run.result();
    return {
      perplexity: finite(result.perplexity),
      low: finite(result.low),
      high: finite(result.high),
      trusted: result.doubt === 0,
      doubt: DOUBTS[result.doubt],
      annealed: finite(result.annealed),
      floor: finite(result.floor),
      unigramPerplexity: result.unigramPerplexity,
      documents: result.documents,
      estimator: ESTIMATORS[result.estimator] ?? "exact",
      runs: result.runs,
      seconds: secondsSince(start),
    };
  });
}

/** A model's perplexity on documents, which are matched to it by word. Events are the share done. */
export function evaluate(
  engine: TopicsEngine,
  { fit, corpus, rows, options }: EvaluateRequest,
  hooks: Hooks<number> = {},
): Promise<Evaluation> {
  const start = performance.now();
  return withHandles(engine, async (own) => {
    const all = await loadDocuments(engine, own, corpus, fit.model.vocabulary);
    const chosen = rows ?? filledRows(all);
    if (chosen.length === 0) {
      throw new InputError(
        "None of these documents has a word of the model. Check that they come with the right vocabulary.",
      );
    }
    const loaded = {
      scorer: own(new engine.Scorer(fit.model)),
      wordTotals: fit.statistics.wordTotals,
      counts: own(all.select(chosen)),
    };
    return {
      ...(await evaluateLoaded(engine, loaded, options, hooks)),
      seconds: secondsSince(start),
    };
  });
}
