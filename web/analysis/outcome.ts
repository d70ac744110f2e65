import { extent, sum } from "d3";
import { InputError } from "../../shared/errors.ts";
import { effectsOf } from "./effects.ts";
import { Family } from "./family.ts";
import {
  FEWEST,
  type Interval,
  intervalOfMean,
  NO_INTERVAL,
  spreadOf,
  type Verdict,
} from "./inference.ts";
import { numbersIn } from "./metadata.ts";
import { cellsOf, meansIn } from "./observations.ts";
import type { Size, Study, Subject } from "./study.ts";

// What goes with a rating, or with any other number.

/** The verdict is that of the subject's regression on the column: whether the two go together. */
export interface Outcome extends Interval, Verdict {
  subject: Subject;
  /** Of the column, with each document weighted by its share. Null if none has any. */
  mean: number | null;
  /** Its mean share of the documents that have a number. */
  share: number;
  /** The observations that have some of it. */
  texts: number;
}

export interface Outcomes extends Size {
  /** The column's mean over all the documents. */
  overall: number;
  leftOut: number;
  outcomes: Outcome[];
}

export function outcomesOf(study: Study): Outcomes {
  const { column, observations, counted, subjects } = study;
  const numbers = numbersIn(column);
  if (!numbers) throw new InputError(`${column.name} does not hold numbers, so it has no mean.`);
  const { effects, leftOut } = effectsOf(study);
  const cells = cellsOf(observations, counted, (d) => (Number.isNaN(numbers[d]) ? -1 : 0));
  const { rows, cellOf } = cells;
  const bounds = extent(rows, (d) => numbers[d]) as number[];
  const family = Family.of(meansIn(cells, numbers), cells.weights, bounds);
  const outcomes = subjects.map((subject, i): Outcome => {
    const values = subject.values();
    const [weights, sums] = [0, 1].map(() => new Float64Array(cells.observations));
    let [total, weighted, squares, texts] = [0, 0, 0, 0];
    for (let at = 0; at < rows.length; at++) {
      weights[cellOf[at]] += values[rows[at]];
      sums[cellOf[at]] += values[rows[at]] * numbers[rows[at]];
    }
    for (let cell = 0; cell < weights.length; cell++) {
      total += weights[cell];
      weighted += sums[cell];
      squares += weights[cell] * weights[cell];
      if (weights[cell] > 0) texts++;
    }
    const [mean, { p, q, clear }] = [weighted / total, effects[i]];
    const about = { subject, mean: texts > 0 ? mean : null, share: total / rows.length, texts };
    if (texts < FEWEST) return { ...about, ...NO_INTERVAL, p: null, q: null, clear: false };
    const residuals = sums.map((own, cell) => (own - mean * weights[cell]) / total);
    const spread = spreadOf(residuals, texts / (texts - 1));
    const side = { mean, count: total ** 2 / squares };
    return { ...about, ...intervalOfMean(family, side, spread), p, q, clear };
  });
  const overall = sum(rows, (d) => numbers[d]) / rows.length;
  return { overall, documents: rows.length, texts: cells.observations, leftOut, outcomes };
}

/** From the subject that pulls the column's mean down most to the one that lifts it most. */
export function byPull({ outcomes, overall }: Outcomes): Outcome[] {
  const pull = ({ share, mean }: Outcome): number => share * ((mean ?? overall) - overall);
  return outcomes.toSorted((a, b) => pull(a) - pull(b));
}
