import { randomLcg, range } from "d3";
import type { Fit } from "../../shared/fit.ts";
import { FIT_OPTIONS } from "../../shared/fit-options.ts";
import { resolveOptions } from "../../shared/option.ts";
import { fit } from "./fit.ts";
import type { Hooks } from "./run.ts";
import type { TopicsEngine } from "./topics-module.ts";

const DOCUMENTS = 1500;
const WORDS = 480;
/** After one, about fifty briefer functions are still left to be optimised during the real fit. */
const ROUNDS = 3;

/**
 * Learns from a made-up corpus. A browser optimises WebAssembly only
 * once it has run a while, and that is better done while the user reads than while they wait.
 */
export async function warmUp(
  engine: TopicsEngine,
  _: null,
  { signal }: Hooks<never>,
): Promise<Fit> {
  const random = randomLcg(0.5);
  const rows = range(DOCUMENTS).map(() => {
    const on = range(WORDS / 3).map(() => random() < 0.2);
    return range(WORDS).filter((word) => random() < (on[Math.floor(word / 3)] ? 0.8 : 0.05));
  });
  const ids = Uint32Array.from(rows.flat());
  const offsets = new Uint32Array(DOCUMENTS + 1);
  for (const [d, row] of rows.entries()) offsets[d + 1] = offsets[d] + row.length;
  const counts = { documents: DOCUMENTS, words: WORDS, offsets, ids, values: ids.map(() => 2) };
  const corpus = {
    counts,
    vocabulary: range(WORDS).map(String),
    documentIds: [],
    titles: null,
    texts: null,
    metadata: [],
  };
  const options = resolveOptions(FIT_OPTIONS, { topics: 48, epochs: 6 });
  const request = { corpus, words: Uint32Array.from(range(WORDS)), validation: null, options };
  for (let round = 1; ; round++) {
    const learned = await fit(engine, request, { signal });
    if (round === ROUNDS || signal?.aborted) return learned.fit;
  }
}
