import {
  type FitEvent,
  type FitNotice,
  type FitRequest,
  type FitResult,
  hasNotice,
} from "../../shared/fit.ts";
import { takesVectors } from "../../shared/fit-options.ts";
import type { Hooks } from "../base/pace.ts";
import { fit } from "../engine/fit.ts";
import type { TopicsEngine } from "../engine/topics-module.ts";
import { SMALL, vectorSource } from "../vectors/choose.ts";
import { englishTable } from "../vectors/english.ts";

/** What to say of a fresh fit that took nothing from vectors. */
async function whyNone(request: FitRequest, { fit, clear }: FitResult): Promise<FitNotice[]> {
  const { corpus, options } = request;
  if (corpus.vectors || corpus.embeddings) return [{ code: "vectors-idle" }];
  if (!(await englishTable())) return [{ code: "no-table" }];
  const tokens = fit.statistics.wordTotals.reduce((sum, total) => sum + total, 0);
  const unclear = !clear || hasNotice(fit, "no-structure");
  const wanting = tokens < SMALL && unclear && options.topics === null;
  return wanting && !(await vectorSource(corpus)) ? [{ code: "no-vectors" }] : [];
}

/** Fits a model with whichever vectors apply to its corpus. */
export async function fitWithVectors(
  engine: TopicsEngine,
  request: FitRequest,
  hooks: Hooks<FitEvent> = {},
): Promise<FitResult> {
  const { corpus, options, words, published, start } = request;
  if (published || !takesVectors(options)) return fit(engine, request, hooks);
  const source = await vectorSource(corpus);
  const vectors = source?.vectorsOf(Array.from(words, (word) => corpus.vocabulary[word]));
  const result = await fit(engine, { ...request, vectors }, hooks);
  if (!start && !result.fit.vectors) result.fit.notices.push(...(await whyNone(request, result)));
  return { ...result, wordVectors: vectors?.words, vectorsAtHand: vectors?.kind };
}
