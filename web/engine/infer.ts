import type { Corpus } from "../../shared/corpus.ts";
import type { Model } from "../../shared/model.ts";
import { type Hooks, pacer } from "../../shared/pace.ts";
import type { Posteriors } from "../../shared/posteriors.ts";
import { loadDocuments } from "./documents.ts";
import { withHandles } from "./run.ts";
import type { EngineCounts, Scorer, TopicsEngine } from "./topics-module.ts";

/** Documents to a call. More makes Stop slower and the engine's buffer larger. */
const BATCH = 2048;

async function* batches(
  scorer: Scorer,
  counts: EngineCounts,
  documents: number,
  hooks: Hooks<number>,
): AsyncIterable<{ first: number; size: number } & ReturnType<Scorer["infer"]>> {
  const pace = pacer(hooks);
  for (let first = 0; first < documents; first += BATCH) {
    const size = Math.min(BATCH, documents - first);
    yield { first, size, ...scorer.infer(counts, first, size) };
    await pace(first / documents);
  }
}

/** Each unit's mean posterior over the documents that are not empty, without holding them all. */
export async function prevalenceLoaded(
  { scorer, counts }: { scorer: Scorer; counts: EngineCounts },
  units: number,
  hooks: Hooks<number>,
): Promise<Float32Array> {
  const lengths = counts.lengths();
  const sums = new Float64Array(units);
  for await (const { totals } of batches(scorer, counts, lengths.length, hooks))
    for (let unit = 0; unit < units; unit++) sums[unit] += totals[unit];
  const filled = lengths.filter(Boolean).length || 1;
  return Float32Array.from(sums, (sum) => sum / filled);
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
    const lengths = counts.lengths();
    const [documents, topics] = [lengths.length, model.ids.length];
    const codes = new Int16Array(documents * topics);
    for await (const { first, size, codes: part } of batches(scorer, counts, documents, hooks)) {
      for (let topic = 0; topic < topics; topic++)
        codes.set(part.subarray(topic * size, (topic + 1) * size), topic * documents + first);
    }
    return { documents, topics, codes, lengths };
  });
}
