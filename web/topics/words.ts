import { bisectLeft, group, range } from "d3";
import type { Fit } from "../../shared/fit.ts";
import { type Model, ORIGIN } from "../../shared/model.ts";
import type { LinkModel, Project } from "../../shared/project.ts";
import { wordScore } from "../../shared/shares.ts";
import { bySpelling } from "../../shared/withheld.ts";
import { memo } from "../base/memo.ts";
import { topBy } from "../base/top.ts";
import type { Branch } from "./branches.ts";

/** A model with what is known of it; one still in training has this too. */
export type Learned = Pick<Fit, "model" | "hierarchy" | "statistics">;

export interface RankedWord {
  word: string;
  /** In a theme, that of the topic that raises it most. */
  weight: number;
  skeleton: boolean;
  /** What it was ranked by, where that is its relevance. */
  score?: number;
}

/** From 0, distinctive, to 1, frequent; or the paper's order by |W|. */
export type WordOrder = number | "weight";

/** The words of topics and themes, from a whole model or from the few that a link carries. */
export interface Lexicon {
  vocabulary: string[];
  /** False for a link, whose words have one order and do not tell of all their topics. */
  whole: boolean;
  ranked(branch: Branch, order: WordOrder, count: number): RankedWord[];
  /** The units connected to a word, from the one that raises it most. */
  unitsOf(word: string): (RankedWord & { unit: number })[];
  /** Its tokens in the training documents. */
  uses(word: string): number | null;
  /** A unit's skeleton words, in the groups that it was built from. */
  islands(unit: number): string[][];
}

/** The position of a unit's connection to a word, or -1. */
export function connection(model: Model, unit: number, word: number): number {
  const at = bisectLeft(model.words, word, model.offsets[unit], model.offsets[unit + 1]);
  return at < model.offsets[unit + 1] && model.words[at] === word ? at : -1;
}

/** Whether one word is only the other's plural or the like. */
export function akin(a: string, b: string): boolean {
  const stem = Math.max(3, Math.min(a.length, b.length) - 1);
  return Math.abs(a.length - b.length) <= 3 && a.slice(0, stem) === b.slice(0, stem);
}

/** Drops each word that is akin to an earlier one, so that a short label says more. */
export function varied(words: string[]): string[] {
  return words.filter((word, i) => !words.slice(0, i).some((earlier) => akin(earlier, word)));
}

/** As it is printed: a word that is lowered has a minus sign. */
export function signed({ word, weight }: RankedWord): string {
  return weight < 0 ? `−${word}` : word;
}

/** How many of a topic's words a reader sees first. */
const SHOWN = 10;

/** A word that the user added takes one of the last places among those, unless it has earned a better. */
function withPinned(best: number[], pinned: number[]): number[] {
  if (pinned.length === 0) return best;
  const wanted = pinned.slice(0, SHOWN / 2);
  const earned = best.filter((at) => !wanted.includes(at)).slice(0, SHOWN - wanted.length);
  const first = best.filter((at) => earned.includes(at) || wanted.includes(at));
  return [...new Set([...first, ...wanted, ...best])];
}

/** Without a survey, words are ordered by their weights and frequencies. */
export function lexiconOf(
  { model, hierarchy, statistics }: Learned,
  survey: Project["survey"],
): Lexicon {
  const { vocabulary, offsets, words, weights, origin, wordBias } = model;
  const positions = new Map(vocabulary.map((word, position) => [word, position]));
  const entry = (at: number): RankedWord => ({
    word: vocabulary[words[at]],
    weight: weights[at],
    skeleton: origin[at] === ORIGIN.skeleton,
  });
  const boost = (at: number, relevance: number): number =>
    (statistics.wordTotals[words[at]] + 1) ** (relevance / 2);

  /** Words of the same few documents tie. Their positions must not decide, since a copy sorts them anew. */
  const tieOrder = (a: number, b: number): number =>
    wordBias[words[b]] - wordBias[words[a]] ||
    weights[b] - weights[a] ||
    bySpelling(vocabulary[words[a]], vocabulary[words[b]]);

  /** For each word of some units: its highest and its largest connection, and their summed account. */
  const pooled = memo((units: number[]) => {
    const slots = new Int32Array(vocabulary.length).fill(-1);
    const [highest, largest, accounts]: number[][] = [[], [], []];
    for (const unit of units) {
      for (let at = offsets[unit]; at < offsets[unit + 1]; at++) {
        if (slots[words[at]] < 0) {
          slots[words[at]] = accounts.push(0) - 1;
          highest.push(at);
          largest.push(at);
        }
        const slot = slots[words[at]];
        accounts[slot] += survey ? survey.accounts[at] : Math.max(0, weights[at]);
        if (weights[at] > weights[highest[slot]]) highest[slot] = at;
        if (Math.abs(weights[at]) > Math.abs(weights[largest[slot]])) largest[slot] = at;
      }
    }
    return { highest, largest, accounts };
  });

  return {
    vocabulary,
    whole: true,
    ranked({ units }, order, count) {
      const { highest, largest, accounts } = pooled(units);
      if (order === "weight")
        return topBy(
          0,
          largest.length,
          count,
          (i) => Math.abs(weights[largest[i]]),
          (i, j) => tieOrder(largest[i], largest[j]),
        ).map((i) => entry(largest[i]));
      // A theme covers so many documents that the corpus's common words would lead it.
      const relevance = units.length > 1 ? order ** 2 : order;
      const score = (i: number): number => {
        const at = highest[i];
        // Words that it raises but accounts for none of come after the rest, by weight.
        if (accounts[i] <= 0) return weights[at] > 0 ? -1 / weights[at] : Number.NEGATIVE_INFINITY;
        return survey
          ? wordScore(accounts[i], survey.reach[words[at]], relevance)
          : accounts[i] * boost(at, order);
      };
      const best = topBy(0, highest.length, Math.max(count, SHOWN), score, (i, j) =>
        tieOrder(highest[i], highest[j]),
      ).map((i) => highest[i]);
      const added = (at: number): boolean => origin[at] === ORIGIN.user && weights[at] > 0;
      return withPinned(best, units.length === 1 ? highest.filter(added).sort(tieOrder) : [])
        .slice(0, count)
        .map((at) => ({ ...entry(at), score: score(highest.indexOf(at)) }));
    },
    unitsOf: (word) =>
      range(model.ids.length)
        .flatMap((unit) => {
          const at = connection(model, unit, positions.get(word) ?? -1);
          return at < 0 ? [] : [{ unit, ...entry(at) }];
        })
        .sort((a, b) => b.weight - a.weight),
    uses: (word) => statistics.wordTotals[positions.get(word) ?? -1] ?? null,
    islands(unit) {
      const own = range(offsets[unit], offsets[unit + 1]).filter(
        (at) => origin[at] === ORIGIN.skeleton,
      );
      own.sort((a, b) => weights[b] - weights[a]);
      return Array.from(group(own, (at) => hierarchy?.levels[0][words[at]]).values(), (island) =>
        island.map((at) => vocabulary[words[at]]),
      );
    },
  };
}

export function linkLexicon({ words, units }: LinkModel): Lexicon {
  const of = (id: number): RankedWord[] => {
    const [texts, weights, skeleton] = words[id];
    return texts.map((word, i) => ({
      word,
      weight: weights[i],
      skeleton: ((skeleton >> i) & 1) === 1,
    }));
  };
  return {
    vocabulary: [...new Set(Object.values(words).flatMap(([texts]) => texts))],
    whole: false,
    ranked: ({ id }, _, count) => of(id).slice(0, count),
    unitsOf: (word) =>
      units.ids
        .flatMap((id, unit) =>
          of(id).flatMap((one) => (one.word === word ? [{ unit, ...one }] : [])),
        )
        .sort((a, b) => b.weight - a.weight),
    uses: () => null,
    islands: () => [],
  };
}
