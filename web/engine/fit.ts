import { randomLcg, shuffler } from "d3";
import { InputError } from "../../shared/errors.ts";
import type { Fit, FitEvent, FitRequest, FitResult, Stage } from "../../shared/fit.ts";
import { FIT_OPTIONS } from "../../shared/fit-options.ts";
import { plural } from "../../shared/limits.ts";
import { Documents } from "./documents.ts";
import { evaluate } from "./evaluate.ts";
import { infer, summarise } from "./infer.ts";
import { checkpointer, drive, every, type Hooks, secondsSince, withHandles } from "./run.ts";
import type { Snapshot, TopicsEngine } from "./topics-module.ts";

const FEWEST_TO_SPLIT = 20;

/** Holds out a twentieth of the documents, but 50 to 1,000 of them and at most a tenth. */
function split(rows: Uint32Array, seed: number): { training: Uint32Array; heldOut: Uint32Array } {
  const wanted = Math.min(1000, Math.max(50, rows.length / 20), rows.length / 10);
  const count = rows.length < FEWEST_TO_SPLIT ? 0 : Math.round(wanted);
  const shuffled = shuffler(randomLcg(seed / 2 ** 32))(rows.slice());
  return { training: shuffled.slice(count).sort(), heldOut: shuffled.slice(0, count).sort() };
}

function train(
  engine: TopicsEngine,
  request: FitRequest,
  { onEvent, signal }: Hooks<FitEvent>,
): Promise<Fit> {
  const { corpus, options } = request;
  const start = performance.now();
  const vocabulary = Array.from(request.words, (word) => corpus.vocabulary[word]);
  const documents = new Documents(corpus, vocabulary);
  const filled = documents.filled();
  if (filled.length < 2) {
    throw new InputError(
      `Only ${plural(filled.length, "document")} has any of the chosen words. Add documents` +
        (corpus.texts ? ", or split long texts (--passages 200)." : "."),
    );
  }
  const { training, heldOut } = request.validation
    ? { training: filled, heldOut: new Uint32Array() }
    : split(filled, options.seed);
  const checking = request.validation ? new Documents(request.validation, vocabulary) : documents;
  const checked = request.validation ? checking.filled() : heldOut.length > 0 ? heldOut : training;
  if (checked.length === 0)
    throw new InputError("No validation document has a word of the model. Check their vocabulary.");

  return withHandles(engine, async (own) => {
    const counts = await documents.load(engine, own, training);
    const wordTotals = counts.wordTotals();
    const choices = {
      preset: FIT_OPTIONS.preset.choices.indexOf(options.preset),
      model: FIT_OPTIONS.model.choices.indexOf(options.model),
    };
    const run = own(
      new engine.FitRun(
        counts,
        await checking.load(engine, own, checked),
        { ...options, ...choices },
        request.resume ?? new Uint8Array(),
      ),
    );
    const view = ({ model, hierarchy, prevalence, curve }: Snapshot) => ({
      model: { vocabulary, ...model },
      hierarchy,
      curve,
      statistics: {
        wordTotals,
        prevalence,
        correlation: new Float32Array(prevalence.length),
        coherence: new Float32Array(prevalence.length),
        diversity: 0,
      },
    });
    const save = checkpointer(run, request.checkpointSeconds, (bytes) =>
      onEvent?.({ kind: "checkpoint", bytes }),
    );
    const showing = every(Math.max(0.6, vocabulary.length / 4000));
    const telling = every(0.2);
    let started = false;
    const report = (): void => {
      const trained = run.trained();
      const starting = !started && trained >= 0;
      started ||= starting;
      // Each report makes the page draw, on a core that the engine could use.
      if (starting || telling())
        onEvent?.({
          kind: "progress",
          stage: trained < 0 ? "structure" : "train",
          fraction: trained < 0 ? run.progress() : trained,
        });
      if (onEvent && trained >= 0 && showing())
        onEvent({ kind: "model", ...view(run.snapshot(false) as Snapshot) });
      save();
    };
    const finished = await drive(run, report, signal);
    const snapshot = run.snapshot(true);
    if (!snapshot) throw signal?.reason;

    const best = view(snapshot);
    const notices: string[] = [];
    if (checked === training)
      notices.push(
        "There are too few documents to hold any out, so the perplexity is that of the training documents.",
      );
    if (snapshot.recoveries > 0) {
      notices.push(
        `Training diverged ${plural(snapshot.recoveries, "time")}, and went on from the last sound model with smaller steps.`,
      );
    }
    const coherence = own(new engine.Scorer(best.model)).coherence(counts);
    const structure = run.structureSeconds();
    return {
      ...best,
      statistics: { ...best.statistics, ...coherence },
      options,
      heldOut,
      validation: null,
      stopped: !finished,
      notices,
      seconds: { structure, train: secondsSince(start) - structure, evaluate: 0 },
    };
  });
}

/** Learns a model and scores it. If it is stopped once there is a model, it gives the best so far. */
export async function fit(
  engine: TopicsEngine,
  request: FitRequest,
  hooks: Hooks<FitEvent> = {},
): Promise<FitResult> {
  const { corpus, validation, options } = request;
  const learned = await train(engine, request, hooks);
  const start = performance.now();
  const stage: Stage = "evaluate";
  const within = (from: number, to: number): Hooks<number> => ({
    signal: hooks.signal,
    onEvent: (done) =>
      hooks.onEvent?.({ kind: "progress", stage, fraction: from + (to - from) * done }),
  });
  try {
    hooks.signal?.throwIfAborted();
    const rows = validation || learned.heldOut.length === 0 ? undefined : learned.heldOut;
    const scoring = {
      fit: learned,
      corpus: validation ?? corpus,
      rows,
      options: { estimator: null, runs: null, seed: options.seed },
    };
    learned.validation = await evaluate(engine, scoring, within(0, 0.8));
    if (learned.validation.perplexity >= learned.validation.unigramPerplexity) {
      learned.notices.push(
        "The model predicts no better than word frequencies alone. More documents, or fewer words, would help.",
      );
    }
    const posteriors = await infer(engine, { model: learned.model, corpus }, within(0.8, 1));
    Object.assign(learned.statistics, summarise(posteriors, learned.model.parent));
    learned.seconds.evaluate = secondsSince(start);
    return { fit: learned, posteriors };
  } catch (error) {
    if (!hooks.signal?.aborted) throw error;
    return { fit: learned, posteriors: null };
  }
}
