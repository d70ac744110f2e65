import type { Corpus } from "../../shared/corpus.ts";
import type { Model } from "../../shared/model.ts";
import type { Posteriors } from "../../shared/posteriors.ts";
import { type Hooks, pacer } from "../base/pace.ts";
import { loadDocuments } from "./documents.ts";
import { withHandles } from "./run.ts";
import type { TopicsEngine } from "./topics-module.ts";

/** Documents to a call. More makes Stop slower and the engine's buffer larger. */
const BATCH = 2048;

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
    const pace = pacer(hooks);
    for (let first = 0; first < documents; first += BATCH) {
      const size = Math.min(BATCH, documents - first);
      const part = scorer.infer(counts, first, size);
      for (let topic = 0; topic < topics; topic++)
        codes.set(part.subarray(topic * size, (topic + 1) * size), topic * documents + first);
      await pace(first / documents);
    }
    return { documents, topics, codes, lengths };
  });
}
