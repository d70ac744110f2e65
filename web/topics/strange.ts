import type { Corpus } from "../../shared/corpus.ts";
import type { Project } from "../../shared/project.ts";
import type { Shares } from "../../shared/shares.ts";
import { matchWords } from "../base/match.ts";

// A text on an unknown subject would be judged wholly by the few stray words that the model has.

/** New texts on the old subjects bring new words too, but seldom more than this part of their tokens. */
const MOST_NEW = 0.6;

/** For each new document, the part of its tokens that are of words which the project has never seen. */
export function strangeness(
  { corpus, fit }: Project,
  { counts, vocabulary }: Corpus,
): Float32Array {
  const seen = matchWords(vocabulary, [...fit.model.vocabulary, ...(corpus?.vocabulary ?? [])]);
  const { documents, offsets, ids, values } = counts;
  const parts = new Float32Array(documents);
  for (let d = 0; d < documents; d++) {
    let [unseen, all] = [0, 0];
    for (let at = offsets[d]; at < offsets[d + 1]; at++) {
      all += values[at];
      if (seen[ids[at]] < 0) unseen += values[at];
    }
    parts[d] = unseen / (all || 1);
  }
  return parts;
}

export const isStrange = (part: number): boolean => part > MOST_NEW;

/** A strange document's shares shrink with the part of it that is familiar, and the rest is unexplained. */
export function discounted(shares: Shares, strange: Float32Array): Shares {
  const values = shares.values.slice();
  for (let d = 0; d < strange.length; d++) {
    if (!isStrange(strange[d])) continue;
    for (let at = shares.offsets[d]; at < shares.offsets[d + 1]; at++)
      values[at] *= (1 - strange[d]) / (1 - MOST_NEW);
  }
  return { ...shares, values };
}
