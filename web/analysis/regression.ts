import { range } from "d3";

import type { Design } from "./design.ts";
import {
  corrected,
  FEWEST,
  type Interval,
  NO_INTERVAL,
  spreadOf,
  testOfDifference,
  type Verdict,
} from "./inference.ts";
import { type Cells, meansIn } from "./observations.ts";
import { familyIn, type Subject } from "./study.ts";

export interface Estimate extends Interval, Verdict {
  estimate: number;
  /** The sandwich estimator's, clustered by observation. */
  se: number | null;
}

/**
 * A coefficient is a sum of the rows' values with weights that add up to 0. So it is `scale` times
 * the mean of the rows of positive weight, less that of the rows of negative weight.
 */
interface Sides {
  /** For each of the cells' rows. */
  weights: Float64Array;
  scale: number;
  /** For each side, its observations' worth, by Kish's rule. */
  counts: number[];
}

function sidesOf(all: Float64Array, { observationOf, observations }: Cells): Sides {
  const largest = all.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0);
  const kept = all.map((weight) => (Math.abs(weight) > 1e-11 * largest ? weight : 0));
  const totals = [0, 1].map(() => new Float64Array(observations));
  for (let i = 0; i < kept.length; i++)
    totals[kept[i] > 0 ? 0 : 1][observationOf[i]] += Math.abs(kept[i]);
  const scale = totals[0].reduce((total, weight) => total + weight, 0);
  return {
    weights: kept.map((weight) => weight / scale),
    scale,
    counts: totals.map((own) => scale ** 2 / own.reduce((sum, weight) => sum + weight ** 2, 0)),
  };
}

/** Copies the rows' values `into`, and gives the places of those that are not 0. */
function gather(
  values: ArrayLike<number>,
  rows: ArrayLike<number>,
  into: Float64Array,
  places: Int32Array,
): Int32Array {
  let count = 0;
  for (let i = 0; i < rows.length; i++) {
    into[i] = values[rows[i]];
    if (into[i] !== 0) places[count++] = i;
  }
  return places.subarray(0, count);
}

/** The mean of each side. `some` are the rows whose value is not 0. */
function meansOf({ weights }: Sides, values: Float64Array, some: Int32Array): number[] {
  let above = 0;
  let below = 0;
  for (let k = 0; k < some.length; k++) {
    const i = some[k];
    if (weights[i] > 0) above += weights[i] * values[i];
    else below -= weights[i] * values[i];
  }
  return [above, below];
}

/** Each observation's weighted residual. */
function weigh(
  { weights }: Sides,
  errors: Float64Array,
  observationOf: Int32Array,
  into: Float64Array,
): Float64Array {
  into.fill(0);
  for (let i = 0; i < errors.length; i++) into[observationOf[i]] += weights[i] * errors[i];
  return into;
}

/**
 * For each subject, the design's last coefficients: one for each of `fewest`, which says how many
 * observations the smaller of its sides has. The family is taken from `pool`, which may be wider.
 */
export function regress(
  subjects: Subject[],
  design: Design,
  cells: Cells,
  fewest: number[],
  pool: Cells = cells,
): Estimate[][] {
  const { rows, observationOf, observations } = cells;
  const first = design.estimable.length - fewest.length;
  const terms = fewest.map((_, term) => sidesOf(design.weightsIn(first + term), cells));
  const spare = rows.length - design.rank;
  const factor = ((observations / (observations - 1)) * (rows.length - 1)) / spare;
  const [own, errors] = range(2).map(() => new Float64Array(rows.length));
  const residuals = new Float64Array(observations);
  const places = new Int32Array(rows.length);
  const tests = subjects.flatMap((subject) => {
    const values = subject.values();
    const some = gather(values, rows, own, places);
    design.fitted(own, some, errors);
    // Only the errors' sizes matter, so they can be the fitted values less the true ones.
    for (let k = 0; k < some.length; k++) errors[some[k]] -= own[some[k]];
    const family = familyIn(pool, subjects, meansIn(pool, values));
    return terms.map((sides, term) => {
      const { scale, counts } = sides;
      const [above, below] = meansOf(sides, own, some);
      const estimate = scale * (above - below);
      if (fewest[term] < FEWEST || spare < 1)
        return { estimate, se: null, ...NO_INTERVAL, p: null };
      const spread = spreadOf(weigh(sides, errors, observationOf, residuals), factor);
      const means = [above, below].map((mean, side) => ({ mean, count: counts[side] }));
      const { low, high, p } = testOfDifference(family, means, spread);
      const se = scale * Math.sqrt(spread.variance);
      return { estimate, se, low: low && scale * low, high: high && scale * high, p };
    });
  });
  const all = corrected(tests);
  return subjects.map((_, i) => all.slice(i * terms.length, (i + 1) * terms.length));
}
