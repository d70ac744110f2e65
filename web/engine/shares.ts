import type { Corpus } from "../../shared/corpus.ts";
import type { Measures } from "../../shared/fit.ts";
import type { Model } from "../../shared/model.ts";
import type { Attribution, Shares } from "../../shared/shares.ts";
import { loadDocuments } from "./documents.ts";
import { drive, type Hooks, progressDue, withHandles } from "./run.ts";
import type { EngineCounts, Extent, Scorer, SurveyRun, TopicsEngine } from "./topics-module.ts";

interface Loaded {
  scorer: Scorer;
  counts: EngineCounts;
}

export interface Request {
  model: Model;
  corpus: Corpus;
}

function withLoaded<Result>(
  engine: TopicsEngine,
  { model, corpus }: Request,
  body: (loaded: Loaded) => Promise<Result> | Result,
): Promise<Result> {
  return withHandles(engine, async (own) => {
    const scorer = own(new engine.Scorer(model));
    return body({ scorer, counts: await loadDocuments(engine, own, corpus, model.vocabulary) });
  });
}

function run<Result>(
  engine: TopicsEngine,
  { scorer, counts }: Loaded,
  extent: Extent,
  hooks: Hooks<number>,
  take: (run: SurveyRun) => Result,
): Promise<Result> {
  return withHandles(engine, async (own) => {
    const running = own(new engine.SurveyRun(scorer, counts, extent));
    const telling = progressDue();
    await drive(running, () => telling() && hooks.onEvent?.(running.progress()), hooks.signal);
    hooks.signal?.throwIfAborted();
    return take(running);
  });
}

/** As `measure`, for documents that are in the engine. */
export function measureLoaded(
  engine: TopicsEngine,
  loaded: Loaded,
  hooks: Hooks<number>,
  extent: Extent = "themes",
): Promise<Measures> {
  return run(engine, loaded, extent, hooks, (done) => ({
    prevalence: done.prevalence(),
    shares: done.shares(),
    survey: done.survey(),
    themes: done.themes(),
  }));
}

/** The shares of a model's own documents, and the words and themes that follow from them. Events are the part done. */
export function measure(
  engine: TopicsEngine,
  request: Request,
  hooks: Hooks<number> = {},
): Promise<Measures> {
  return withLoaded(engine, request, (loaded) => measureLoaded(engine, loaded, hooks));
}

/** Any documents' shares. A document's depend on it and the model alone. Events are the part done. */
export function divide(
  engine: TopicsEngine,
  request: Request,
  hooks: Hooks<number> = {},
): Promise<Shares> {
  return withLoaded(engine, request, (loaded) =>
    run(engine, loaded, "shares", hooks, (done) => done.shares()),
  );
}

/** Which topics each word of the corpus's first document went to. */
export function attribute(engine: TopicsEngine, request: Request): Promise<Attribution> {
  return withLoaded(engine, request, ({ scorer, counts }) => scorer.attribute(counts, 0));
}
