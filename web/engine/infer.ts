import type { Corpus } from "../../shared/corpus.ts";
import type { Model, Statistics } from "../../shared/model.ts";
import { pacer } from "../../shared/pace.ts";
import type { Posteriors } from "../../shared/posteriors.ts";
import { loadDocuments } from "./documents.ts";
import { type Hooks, withHandles } from "./run.ts";
import type { EngineCounts, Scorer, TopicsEngine } from "./topics-module.ts";

const BATCH = 2048;

type Summary = Pick<Statistics, "prevalence" | "correlation">;

function summarise(moments: Float64Array, filled: number, parent: Int32Array): Summary {
  const mean = (topic: number, kind: number): number => moments[3 * topic + kind] / (filled || 1);
  const deviation = (topic: number): number =>
    Math.sqrt(Math.max(0, mean(topic, 1) - mean(topic, 0) ** 2));
  return {
    prevalence: Float32Array.from(parent, (_, topic) => mean(topic, 0)),
    correlation: Float32Array.from(parent, (above, topic) =>
      above < 0
        ? 0
        : (mean(topic, 2) - mean(topic, 0) * mean(above, 0)) /
          (deviation(topic) * deviation(above) + 1e-6),
    ),
  };
}

/** The posteriors of documents in the engine, and what those that are not empty say of each topic. */
export async function inferLoaded(
  scorer: Scorer,
  counts: EngineCounts,
  parent: Int32Array,
  hooks: Hooks<number>,
): Promise<{ posteriors: Posteriors; summary: Summary }> {
  const lengths = counts.lengths();
  const [documents, topics] = [lengths.length, parent.length];
  const codes = new Int16Array(documents * topics);
  const moments = new Float64Array(3 * topics);
  const pace = pacer(hooks);
  for (let first = 0; first < documents; first += BATCH) {
    const size = Math.min(BATCH, documents - first);
    const part = scorer.infer(counts, first, size);
    for (let topic = 0; topic < topics; topic++) {
      codes.set(part.codes.subarray(topic * size, (topic + 1) * size), topic * documents + first);
    }
    for (let i = 0; i < moments.length; i++) moments[i] += part.moments[i];
    await pace(first / documents);
  }
  const filled = lengths.filter(Boolean).length;
  return {
    posteriors: { documents, topics, codes, lengths },
    summary: summarise(moments, filled, parent),
  };
}

/** Every topic's log-odds in every document, exactly and with no retraining. Events are the share done. */
export function infer(
  engine: TopicsEngine,
  { model, corpus }: { model: Model; corpus: Corpus },
  hooks: Hooks<number> = {},
): Promise<Posteriors> {
  return withHandles(engine, async (own) => {
    const scorer = own(new engine.Scorer(model));
    const counts = await loadDocuments(engine, own, corpus, model.vocabulary);
    return (await inferLoaded(scorer, counts, model.parent, hooks)).posteriors;
  });
}
