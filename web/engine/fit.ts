import {
  type Fit,
  type FitEvent,
  type FitNotice,
  type FitRequest,
  type FitResult,
  hasNotice,
} from "../../shared/fit.ts";
import { learnerFor } from "../../shared/fit-options.ts";
import { within } from "../base/pace.ts";
import { evaluateLoaded } from "./evaluate.ts";
import { guideFor } from "./guide.ts";
import {
  checkpointer,
  drive,
  every,
  type Hooks,
  progressDue,
  secondsSince,
  withHandles,
} from "./run.ts";
import { measureLoaded } from "./shares.ts";
import { loadSplit, type Split } from "./split.ts";
import type { Snapshot, TopicsEngine } from "./topics-module.ts";

function train(
  engine: TopicsEngine,
  request: FitRequest,
  { vocabulary, training, trained: rows, validation, heldOut, copies }: Split,
  { onEvent, signal }: Hooks<FitEvent>,
): Promise<Omit<FitResult, "measures">> {
  const { options } = request;
  return withHandles(engine, async (own) => {
    const wordTotals = training.wordTotals();
    onEvent?.({ kind: "progress", stage: "structure", fraction: 0 });
    const learner = request.published ? "latent-tree" : learnerFor(options);
    const run = own(
      new engine.FitRun(
        training,
        validation,
        { ...options, learner },
        request.resume ?? new Uint8Array(),
        guideFor(request, vocabulary, rows),
      ),
    );
    const view = ({ model, hierarchy, prevalence, curve, removed }: Snapshot) => ({
      model: {
        vocabulary,
        ids: Uint32Array.from(model.unitBias, (_, unit) => unit + 1),
        ...model,
        ...(removed.length > 0 && { removed }),
      },
      hierarchy,
      curve,
      statistics: {
        wordTotals,
        prevalence,
        coherence: new Float32Array(prevalence.length),
        diversity: 0,
      },
    });
    const save = checkpointer(run, request.checkpointSeconds, (bytes) =>
      onEvent?.({ kind: "checkpoint", bytes }),
    );
    const showing = every(Math.max(0.8, vocabulary.length / 4000));
    const telling = progressDue();
    let started = false;
    const report = (): void => {
      const trained = run.trained();
      const starting = !started && (trained >= 0 || run.structureSeconds() > 0);
      started ||= starting;
      if (starting || telling())
        onEvent?.({
          kind: "progress",
          stage: started ? "train" : "structure",
          fraction: started ? Math.max(0, trained) : run.progress(),
        });
      if (onEvent && trained >= 0 && showing()) {
        const now = run.snapshot(false) as Snapshot;
        onEvent({ kind: "model", ...view(now), themes: now.themes });
      }
      save();
    };
    const finished = await drive(run, report, signal);
    const snapshot = run.snapshot(true);
    if (!snapshot) throw signal?.reason;

    const best = view(snapshot);
    const notices: FitNotice[] = [];
    if (snapshot.featureless) notices.push({ code: "no-structure" });
    if (copies > 0) notices.push({ code: "copies", count: copies });
    if (validation === training) notices.push({ code: "none-held-out" });
    if (snapshot.recoveries > 0) notices.push({ code: "diverged", count: snapshot.recoveries });
    const learned: Fit = {
      ...best,
      options,
      ...(snapshot.informed && { vectors: request.start?.vectors ?? request.vectors?.kind }),
      heldOut,
      validation: null,
      stopped: !finished,
      notices,
      seconds: { structure: run.structureSeconds(), train: 0, evaluate: 0 },
    };
    return {
      fit: learned,
      lineage: snapshot.lineage,
      themes: snapshot.themes,
      clear: snapshot.clear,
    };
  });
}

/** Learns a model, scores it and measures it. If it is stopped once there is a model, it gives the best so far. */
export function fit(
  engine: TopicsEngine,
  request: FitRequest,
  hooks: Hooks<FitEvent> = {},
): Promise<FitResult> {
  const start = performance.now();
  const checking: Hooks<number> = {
    signal: hooks.signal,
    onEvent: (fraction) => hooks.onEvent?.({ kind: "progress", stage: "evaluate", fraction }),
  };
  return withHandles(engine, async (own) => {
    const split = await loadSplit(engine, own, request);
    const { fit: learned, lineage, themes, clear } = await train(engine, request, split, hooks);
    const { model, statistics, seconds } = learned;
    const scorer = own(new engine.Scorer(model));
    Object.assign(statistics, scorer.coherence(split.training));
    seconds.train = secondsSince(start) - seconds.structure;
    try {
      hooks.signal?.throwIfAborted();
      hooks.onEvent?.({ kind: "progress", stage: "evaluate", fraction: 0 });
      if (request.sample === undefined) {
        learned.validation = await evaluateLoaded(
          engine,
          { scorer, wordTotals: statistics.wordTotals, counts: split.validation },
          { estimator: null, runs: null, seed: request.options.seed },
          within(checking, 0, 0.7),
        );
        const { perplexity, unigramPerplexity } = learned.validation;
        if (perplexity >= unigramPerplexity && !hasNotice(learned, "no-structure"))
          learned.notices.push({ code: "no-better" });
      }
      const measures = request.scoreOnly
        ? null
        : await measureLoaded(
            engine,
            { scorer, counts: split.all },
            within(checking, 0.7, 1),
            themes ? "words" : "themes",
          );
      seconds.evaluate = secondsSince(start) - seconds.structure - seconds.train;
      return { fit: learned, measures, lineage, themes, clear };
    } catch (error) {
      if (!hooks.signal?.aborted) throw error;
      return { fit: learned, measures: null, lineage, themes, clear };
    }
  });
}
