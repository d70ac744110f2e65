import type { Corpus } from "../../shared/corpus.ts";
import { type Model, type Statistics, unitCount } from "../../shared/model.ts";
import { type Posteriors, probabilityTable } from "../../shared/posteriors.ts";
import { Documents } from "./documents.ts";
import { type Hooks, withHandles } from "./run.ts";
import type { TopicsEngine } from "./topics-module.ts";

const BATCH = 2048;

/** Every topic's log-odds in every document, exactly and with no retraining. Events are the share done. */
export function infer(
  engine: TopicsEngine,
  { model, corpus }: { model: Model; corpus: Corpus },
  hooks: Hooks<number> = {},
): Promise<Posteriors> {
  return withHandles(engine, async (own) => {
    const scorer = own(new engine.Scorer(model));
    const source = new Documents(corpus, model.vocabulary);
    const { documents } = corpus.counts;
    const topics = unitCount(model);
    const codes = new Int16Array(documents * topics);
    for (let first = 0; first < documents; first += BATCH) {
      const rows = Uint32Array.from(
        { length: Math.min(BATCH, documents - first) },
        (_, i) => first + i,
      );
      const part = await withHandles(engine, async (inner) =>
        scorer.infer(await source.load(engine, inner, rows)),
      );
      for (let topic = 0; topic < topics; topic++) {
        codes.set(
          part.subarray(topic * rows.length, (topic + 1) * rows.length),
          topic * documents + first,
        );
      }
      hooks.signal?.throwIfAborted();
      hooks.onEvent?.(first / documents);
    }
    return { documents, topics, codes, lengths: source.lengths };
  });
}

/** What the documents that are not empty say of each topic. */
export function summarise(
  { documents, topics, codes, lengths }: Posteriors,
  parent: Int32Array,
): Pick<Statistics, "prevalence" | "correlation"> {
  const table = probabilityTable();
  const filled = lengths.reduce((count, length) => count + (length > 0 ? 1 : 0), 0) || 1;
  const [prevalence, correlation, deviation] = [0, 1, 2].map(() => new Float32Array(topics));
  for (let topic = 0; topic < topics; topic++) {
    const above = Math.max(0, parent[topic]);
    let [sum, squares, products] = [0, 0, 0];
    for (let d = 0; d < documents; d++) {
      if (lengths[d] === 0) continue;
      const own = table[codes[topic * documents + d] + 32768];
      sum += own;
      squares += own * own;
      products += own * table[codes[above * documents + d] + 32768];
    }
    prevalence[topic] = sum / filled;
    deviation[topic] = Math.sqrt(Math.max(0, squares / filled - (sum / filled) ** 2));
    if (parent[topic] >= 0)
      correlation[topic] =
        (products / filled - prevalence[topic] * prevalence[above]) /
        (deviation[topic] * deviation[above] + 1e-6);
  }
  return { prevalence, correlation };
}
