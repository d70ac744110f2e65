import type { Corpus } from "../../shared/corpus.ts";
import { matchWords, projectRows } from "../corpus/match.ts";
import { breathe, type Own } from "./run.ts";
import type { EngineCounts, TopicsEngine } from "./topics-module.ts";

const BATCH = 4096;

/** A corpus as a model sees it: only the model's words count. */
export class Documents {
  /** Each document's tokens among those words. */
  readonly lengths: Uint32Array;
  private readonly entries: Uint32Array;
  private readonly matched: Int32Array;
  private readonly corpus: Corpus;
  private readonly words: number;

  constructor(corpus: Corpus, vocabulary: string[]) {
    const { documents, offsets, ids, values } = corpus.counts;
    const matched = matchWords(corpus.vocabulary, vocabulary);
    this.corpus = corpus;
    this.words = vocabulary.length;
    this.matched = matched;
    this.lengths = new Uint32Array(documents);
    this.entries = new Uint32Array(documents);
    for (let d = 0; d < documents; d++) {
      let [length, entries] = [0, 0];
      for (let at = offsets[d]; at < offsets[d + 1]; at++) {
        if (matched[ids[at]] < 0) continue;
        length += values[at];
        entries += 1 + (values[at] >>> 16);
      }
      this.lengths[d] = length;
      this.entries[d] = entries;
    }
  }

  /** The rows that have a word of the model. */
  filled(): Uint32Array {
    return Uint32Array.from(this.lengths.keys()).filter((row) => this.lengths[row] > 0);
  }

  /** Copies rows into the engine. */
  async load(engine: TopicsEngine, own: Own, rows: Uint32Array): Promise<EngineCounts> {
    const counts = own(new engine.Counts(this.words));
    counts.reserve(rows.reduce((sum, row) => sum + this.entries[row], 0));
    for (let first = 0; first < rows.length; first += BATCH) {
      const { offsets, ids, values } = projectRows(
        this.corpus.counts,
        this.matched,
        rows.subarray(first, first + BATCH),
      );
      counts.add(offsets, ids, values);
      await breathe();
    }
    return counts;
  }
}
