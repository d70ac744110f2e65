import type { TopicWord } from "../../shared/changes.ts";
import type { FitRequest } from "../../shared/fit.ts";
import type { NodeId } from "../../shared/model.ts";
import { rowsOf } from "../../shared/vectors.ts";

/** A request's start and seeds, with topics as units and words as positions in `vocabulary`. */
export function guideFor(
  { start, seeds = [], cover = false, vectors }: FitRequest,
  vocabulary: string[],
  trained: Uint32Array,
) {
  const places = new Map(vocabulary.map((word, place) => [word, place]));
  const placed = (words: string[]): number[] => words.flatMap((word) => places.get(word) ?? []);
  const units = (ids: NodeId[] = []): number[] =>
    ids.map((id) => start?.model.ids.indexOf(id) ?? -1);
  const pairs = (given: TopicWord[] = []): number[][] =>
    given.flatMap(({ id, word }) => placed([word]).map((at) => [...units([id]), at]));
  return {
    seeds: seeds.map((words) => placed([...new Set(words)])),
    cover,
    words: vectors?.words ?? null,
    documents: vectors?.documents ? rowsOf(vectors.documents, trained) : null,
    start: start
      ? {
          ...start,
          informed: start.vectors !== undefined,
          matched: Int32Array.from(start.model.vocabulary, (word) => places.get(word) ?? -1),
          remove: units(start.change.remove),
          merge: (start.change.merge ?? []).map(units),
          split: units(start.change.split),
          add: pairs(start.change.add),
          takeOut: pairs(start.change.takeOut),
        }
      : null,
  };
}
