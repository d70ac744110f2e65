import { bisectLeft } from "d3";
import type { Fit } from "../../shared/fit.ts";
import { type Model, ORIGIN } from "../../shared/model.ts";
import type { Project } from "../../shared/project.ts";
import { memo, topBy } from "./memo.ts";

/** All that the views of a model need; a model still in training has it too. */
export type Learned = Pick<Fit, "model" | "hierarchy" | "statistics">;

export const DEFAULT_RELEVANCE = 0.4;

/**
 * The connections that raise a topic's words most, or with `sign` -1 lower them most. `relevance`
 * runs from 0, by weight alone, to 1, by weight times the square root of the word's frequency.
 */
export function rankWords(
  { model, statistics }: Learned,
  topic: number,
  relevance: number,
  count: number,
  sign = 1,
): number[] {
  return topBy(model.offsets[topic], model.offsets[topic + 1], count, (at) => {
    const weight = sign * model.weights[at];
    return weight > 0
      ? weight * (statistics.wordTotals[model.words[at]] + 1) ** (relevance / 2)
      : Number.NEGATIVE_INFINITY;
  });
}

export function wordAt(model: Model, at: number): string {
  return model.vocabulary[model.words[at]];
}

/** Drops a word that is only another's plural or the like, so that a short label says more. */
function varied(words: string[]): string[] {
  const akin = (a: string, b: string): boolean => {
    const stem = Math.max(3, Math.min(a.length, b.length) - 1);
    return Math.abs(a.length - b.length) <= 3 && a.slice(0, stem) === b.slice(0, stem);
  };
  return words.filter((word, i) => !words.slice(0, i).some((earlier) => akin(earlier, word)));
}

/** Each topic's leading words, for labels. Its own skeleton counts extra, which keeps labels apart. */
export const leadingWords = memo((learned: Learned): string[][] => {
  const { model, statistics } = learned;
  const boost = Float32Array.from(
    statistics.wordTotals,
    (total) => (total + 1) ** (DEFAULT_RELEVANCE / 2),
  );
  return Array.from(model.unitBias, (_, topic) => {
    const score = (at: number): number =>
      model.weights[at] * boost[model.words[at]] * (model.origin[at] === ORIGIN.skeleton ? 1.3 : 1);
    return varied(
      topBy(model.offsets[topic], model.offsets[topic + 1], 12, score).map((at) =>
        wordAt(model, at),
      ),
    );
  });
});

/** The user's name for a topic, or else its leading words. */
export function topicName(
  { fit, annotations }: Pick<Project, "annotations"> & { fit: Learned },
  topic: number,
  words = 3,
): string {
  return (
    annotations[topic]?.name ||
    leadingWords(fit)[topic].slice(0, words).join(", ") ||
    `Topic ${topic + 1}`
  );
}

/** The position of a topic's connection to a word, or -1. */
export function connection(model: Model, topic: number, word: number): number {
  const at = bisectLeft(model.words, word, model.offsets[topic], model.offsets[topic + 1]);
  return at < model.offsets[topic + 1] && model.words[at] === word ? at : -1;
}

/** The topics connected to a word, strongest first. */
export function topicsOfWord(model: Model, word: number): { topic: number; at: number }[] {
  return Array.from(model.unitBias, (_, topic) => ({ topic, at: connection(model, topic, word) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => model.weights[b.at] - model.weights[a.at]);
}
