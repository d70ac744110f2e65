import type { FitRequest } from "../../shared/fit.ts";
import type { Lineage, UnitWord } from "../../shared/steering.ts";
import type { Guide, Snapshot } from "./topics-module.ts";

export function guideFor({ start, seeds = [] }: FitRequest, vocabulary: string[]): Guide {
  const places = new Map(vocabulary.map((word, place) => [word, place]));
  const placed = (words: string[]): number[] => words.flatMap((word) => places.get(word) ?? []);
  const pairs = (given: UnitWord[] = []): [number, number][] =>
    given.flatMap(({ unit, word }) => placed([word]).map((at): [number, number] => [unit, at]));
  return {
    seeds: seeds.map((words) => placed([...new Set(words)])),
    start: start
      ? {
          model: start.model,
          matched: Int32Array.from(start.model.vocabulary, (word) => places.get(word) ?? -1),
          remove: start.steering.remove ?? [],
          merge: start.steering.merge ?? [],
          split: start.steering.split ?? [],
          add: pairs(start.steering.add),
          takeOut: pairs(start.steering.takeOut),
          renew: start.steering.renew ?? false,
        }
      : null,
  };
}

export function lineageOf({ model, origins }: Snapshot): Lineage {
  return {
    sources: Array.from(model.unitBias, (_, unit) => [...(origins[unit]?.sources ?? [])]),
    categories: Int32Array.from(model.unitBias, (_, unit) => origins[unit]?.category ?? -1),
  };
}
