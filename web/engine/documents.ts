import { bisectLeft } from "d3";
import type { Corpus } from "../../shared/corpus.ts";
import { matchWords } from "../base/match.ts";
import { pacer } from "../base/pace.ts";
import type { Own } from "./run.ts";
import type { EngineCounts, TopicsEngine } from "./topics-module.ts";

/** Entries cross this many at a time, so that the engine never holds a whole second copy. */
const BATCH = 200_000;

/** Copies a corpus into the engine as a model sees it: only the model's words count. */
export async function loadDocuments(
  engine: TopicsEngine,
  own: Own,
  corpus: Corpus,
  vocabulary: string[],
): Promise<EngineCounts> {
  const { documents, offsets, ids, values } = corpus.counts;
  const matched = matchWords(corpus.vocabulary, vocabulary);
  const counts = own(new engine.Counts(vocabulary.length));
  const pace = pacer({});
  for (let first = 0; first < documents; ) {
    const last = bisectLeft(offsets, offsets[first] + BATCH, first + 1, documents);
    const [from, to] = [offsets[first], offsets[last]];
    counts.append(
      offsets.subarray(first, last + 1),
      ids.subarray(from, to),
      values.subarray(from, to),
      matched,
    );
    first = last;
    await pace(first / documents);
  }
  return counts;
}

/** The rows that have a word of the model. */
export function filledRows(counts: EngineCounts): Uint32Array {
  const lengths = counts.lengths();
  return lengths.map((_, row) => row).filter((row) => lengths[row] > 0);
}
