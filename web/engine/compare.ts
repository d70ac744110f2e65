import { mean } from "d3";
import type { Corpus } from "../../shared/corpus.ts";
import type { Fit, FitEvent, FitRequest } from "../../shared/fit.ts";
import { topWords, unitCount } from "../../shared/model.ts";
import type { Comparison } from "../../shared/project.ts";
import { evaluate } from "./evaluate.ts";
import { fit } from "./fit.ts";
import type { Hooks } from "./run.ts";
import type { TopicsEngine } from "./topics-module.ts";

export interface CompareRequest extends FitRequest {
  test: Corpus | null;
  sweep: boolean;
  /** Also score by the paper's estimator, with this many runs. */
  paperRuns: number | null;
}

/** Learns one model of a comparison, and measures all that the table shows. */
export async function compareOne(
  engine: TopicsEngine,
  request: CompareRequest,
  hooks: Hooks<FitEvent> = {},
): Promise<Comparison> {
  const { options, corpus, test, validation, paperRuns } = request;
  const learned: Fit = (await fit(engine, { ...request, scoreOnly: true, published: true }, hooks))
    .fit;
  hooks.signal?.throwIfAborted();
  const scoring: Hooks<number> = {
    signal: hooks.signal,
    onEvent: (fraction) => hooks.onEvent?.({ kind: "progress", stage: "evaluate", fraction }),
  };
  const score = (estimator: "paper" | null, runs: number | null): ReturnType<typeof evaluate> => {
    const rows = test || validation || learned.heldOut.length === 0 ? undefined : learned.heldOut;
    return evaluate(
      engine,
      {
        fit: learned,
        corpus: test ?? validation ?? corpus,
        rows,
        options: { estimator, runs, seed: options.seed },
      },
      scoring,
    );
  };
  return {
    options,
    sweep: request.sweep,
    units: unitCount(learned.model),
    connections: learned.model.words.length,
    validation: learned.validation as Comparison["validation"],
    test: test && (await score(null, null)),
    paperEstimate: paperRuns ? await score("paper", paperRuns) : null,
    coherence: mean(learned.statistics.coherence) ?? 0,
    diversity: learned.statistics.diversity,
    seconds: learned.seconds.structure + learned.seconds.train,
    topics: topWords(learned.model),
  };
}
