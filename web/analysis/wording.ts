import { range, sum } from "d3";
import { InputError } from "../../shared/errors.ts";
import { sidesIn, type Wish } from "./contrast.ts";
import { FEWEST } from "./inference.ts";
import { cellsOf } from "./observations.ts";
import type { Size, Study, Subject } from "./study.ts";

// The words that each of two sides favours when it speaks of one subject.

export interface Favoured {
  word: string;
  /** Its part of the words that this side spends on the subject, and the same for the other side. */
  rate: number;
  otherRate: number;
  /** The documents of this side that have it and the subject, those with most of the subject first. */
  documents: number[];
}

/** The size is that of the documents that have some of the subject. */
export interface Wording extends Size {
  name: string;
  /** The sum of their shares. */
  weight: number;
  words: Favoured[];
  /** The subject's words that this side uses most, whatever the other does. */
  commonest: Favoured[];
}

/** A word's uses in one document count up to this many times, so that one text cannot carry it. */
const MOST_USES = 3;
/** A word belongs to the subject if its uses fall there at these odds against the side's other words. */
const BELONGING = 1.5;
/** The least standardised log odds ratio that is listed. */
const LEAST_SCORE = 1.96;

const odds = (part: number, whole: number): number => part / (whole - part + 1e-9);

/** Ranks by the log odds ratio over its standard error (after Monroe, Colaresi and Quinn, 2008). */
export function wordingOf(study: Study, subject: Subject, wish: Wish, count = 8): Wording[] {
  const { corpus, observations, counted } = study;
  const { offsets, ids, values, words } = corpus.counts;
  if (words === 0)
    throw new InputError("This copy has no texts, so it cannot say who uses a word.");
  const [{ of, names }, shares] = [sidesIn(study, wish), subject.values()];
  const sides = names.map((name, side) => {
    const [uses, within, squares] = range(3).map(() => new Float64Array(words));
    const users = new Map<number, number[]>();
    for (let d = 0; d < of.length; d++) {
      if (of[d] !== side || observations.copies[d]) continue;
      for (let at = offsets[d]; at < offsets[d + 1]; at++) {
        const used = Math.min(MOST_USES, values[at]);
        uses[ids[at]] += used;
        if (shares[d] === 0) continue;
        within[ids[at]] += used * shares[d];
        squares[ids[at]] += (used * shares[d]) ** 2;
        if (!users.get(ids[at])?.push(d)) users.set(ids[at], [d]);
      }
    }
    const cells = cellsOf(observations, counted, (d) => (of[d] === side && shares[d] > 0 ? 0 : -1));
    const weight = sum(cells.rows, (d) => shares[d]);
    const size = { name, documents: cells.rows.length, texts: cells.observations, weight };
    return { size, uses, within, squares, users, total: sum(within), all: sum(uses) };
  });
  return sides.map((own, side) => {
    const other = sides[1 - side];
    const whole = own.total > 0.8 * own.all;
    const belonging = [...own.users].filter(
      ([word]) =>
        whole || odds(own.within[word], own.uses[word]) >= BELONGING * odds(own.total, own.all),
    );
    const scored = belonging.flatMap(([word, documents]) => {
      const [here, there] = [own.within[word], other.within[word]];
      // Slivers of many documents can add up to less than one use.
      if (here < FEWEST || other.total === 0) return [];
      // A use that is only partly of the subject varies less than a whole one.
      const unit = (own.squares[word] + other.squares[word]) / (here + there);
      const prior = unit / (own.total + other.total);
      const [a, b] = [here + prior * own.total, there + prior * other.total];
      const score = Math.log(a / own.total / (b / other.total)) / Math.sqrt(unit / a + unit / b);
      const texts = new Set(documents.map((d) => observations.of[d])).size;
      const common = documents.length >= FEWEST && texts >= Math.min(FEWEST, own.size.texts);
      return score >= LEAST_SCORE && common ? { word, documents, score } : [];
    });
    const used = belonging
      .map(([word, documents]) => ({ word, documents, score: own.within[word] }))
      .filter(({ score }) => score >= 1);
    const [words, commonest] = [scored, used].map((all) =>
      all
        .sort((a, b) => b.score - a.score)
        .slice(0, count)
        .map(({ word, documents }) => ({
          word: corpus.vocabulary[word],
          rate: own.within[word] / own.total,
          otherRate: other.within[word] / (other.total || 1),
          documents: documents.sort((a, b) => shares[b] - shares[a]),
        })),
    );
    return { ...own.size, words, commonest };
  });
}
