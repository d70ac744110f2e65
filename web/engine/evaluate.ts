import type { Corpus } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import type { Fit } from "../../shared/fit.ts";
import type { EvaluateOptions } from "../../shared/fit-options.ts";
import type { Evaluation } from "../../shared/model.ts";
import { Documents } from "./documents.ts";
import { drive, type Hooks, secondsSince, withHandles } from "./run.ts";
import type { TopicsEngine } from "./topics-module.ts";

export interface EvaluateRequest {
  fit: Pick<Fit, "model" | "statistics">;
  corpus: Corpus;
  /** Score only these rows. */
  rows?: Uint32Array;
  options: EvaluateOptions;
}

const ESTIMATORS = [null, "exact", "length", "paper"] as const;

const DOUBTS = [
  "",
  "A search found combinations of topics that annealing had missed; the figure allows for them, but more may exist and the true perplexity may be higher.",
  "The annealing runs disagree with one another, so the true perplexity may be higher; more runs may settle it.",
  "One annealing run cannot show how far off it is; use more.",
];

/** JSON has no infinity, and a ruined model's perplexity can overflow. */
const finite = (value: number): number => (Number.isFinite(value) ? value : Number.MAX_VALUE);

/** A model's perplexity on documents, which are matched to it by word. Events are the share done. */
export function evaluate(
  engine: TopicsEngine,
  request: EvaluateRequest,
  hooks: Hooks<number> = {},
): Promise<Evaluation> {
  const { fit, corpus, options } = request;
  const start = performance.now();
  return withHandles(engine, async (own) => {
    const documents = new Documents(corpus, fit.model.vocabulary);
    const rows = request.rows ?? documents.filled();
    if (rows.length === 0) {
      throw new InputError(
        "None of these documents has a word of the model. Check that they come with the right vocabulary.",
      );
    }
    const counts = await documents.load(engine, own, rows);
    const settings = {
      estimator: ESTIMATORS.indexOf(options.estimator),
      runs: options.runs ?? 0,
      seed: options.seed,
    };
    const run = own(
      new engine.EvaluateRun(
        own(new engine.Scorer(fit.model)),
        fit.statistics.wordTotals,
        counts,
        settings,
      ),
    );
    await drive(run, () => hooks.onEvent?.(run.progress()), hooks.signal);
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
