import type { Corpus } from "../../shared/corpus.ts";
import type { Measures } from "../../shared/fit.ts";
import type { Model } from "../../shared/model.ts";
import { type Hooks, within } from "../../shared/pace.ts";
import { loadDocuments } from "./documents.ts";
import { prevalenceLoaded } from "./infer.ts";
import { withHandles } from "./run.ts";
import { surveyLoaded } from "./shares.ts";
import type { EngineCounts, Scorer, TopicsEngine } from "./topics-module.ts";

/** As `measure`, for documents that are in the engine. */
export async function measureLoaded(
  engine: TopicsEngine,
  model: Model,
  loaded: { scorer: Scorer; counts: EngineCounts },
  hooks: Hooks<number>,
): Promise<Measures> {
  const prevalence = await prevalenceLoaded(loaded, model.ids.length, within(hooks, 0, 0.3));
  return { prevalence, ...(await surveyLoaded(engine, loaded, within(hooks, 0.3, 1))) };
}

/** Measures a model on its own documents. Events are the part done. */
export function measure(
  engine: TopicsEngine,
  { model, corpus }: { model: Model; corpus: Corpus },
  hooks: Hooks<number> = {},
): Promise<Measures> {
  return withHandles(engine, async (own) => {
    const scorer = own(new engine.Scorer(model));
    const counts = await loadDocuments(engine, own, corpus, model.vocabulary);
    return measureLoaded(engine, model, { scorer, counts }, hooks);
  });
}
