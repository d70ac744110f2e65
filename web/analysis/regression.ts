import { range } from "d3";
import { indicesWhere } from "../base/indices.ts";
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
  /** The rows that have any weight, as positions among the cells' rows. */
  places: Int32Array;
  weights: Float64Array;
  scale: number;
  /** For each side, its observations' worth, by Kish's rule. */
  counts: number[];
}

function sidesOf(all: Float64Array, { observationOf, observations }: Cells): Sides {
  const largest = all.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0);
  const places = indicesWhere(all.length, (i) => Math.abs(all[i]) > 1e-11 * largest);
  const totals = [0, 1].map(() => new Float64Array(observations));
  for (const i of places) totals[all[i] > 0 ? 0 : 1][observationOf[i]] += Math.abs(all[i]);
  const scale = totals[0].reduce((total, weight) => total + weight, 0);
  return {
    places,
    weights: new Float64Array(places).map((i) => all[i] / scale),
    scale,
    counts: totals.map((own) => scale ** 2 / own.reduce((sum, weight) => sum + weight ** 2, 0)),
  };
}

/** The mean of each side. Each observation's weighted residual goes into `residuals`. */
function weighted(
  { places, weights }: Sides,
  values: Float64Array,
  fitted: Float64Array,
  observationOf: Int32Array,
  residuals: Float64Array,
): number[] {
  let above = 0;
  let below = 0;
  residuals.fill(0);
  for (let k = 0; k < places.length; k++) {
    const i = places[k];
    residuals[observationOf[i]] += weights[k] * (values[i] - fitted[i]);
    if (values[i] === 0) continue;
    if (weights[k] > 0) above += weights[k] * values[i];
    else below -= weights[k] * values[i];
  }
  return [above, below];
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
  const [own, fitted] = range(2).map(() => new Float64Array(rows.length));
  const residuals = new Float64Array(observations);
  const tests = subjects.flatMap((subject) => {
    const values = subject.values();
    for (let i = 0; i < rows.length; i++) own[i] = values[rows[i]];
    design.fitted(own, fitted);
    const family = familyIn(pool, subjects, meansIn(pool, values));
    return terms.map((sides, term) => {
      const { scale, counts } = sides;
      const [above, below] = weighted(sides, own, fitted, observationOf, residuals);
      const estimate = scale * (above - below);
      if (fewest[term] < FEWEST || spare < 1)
        return { estimate, se: null, ...NO_INTERVAL, p: null };
      const spread = spreadOf(residuals, factor);
      const means = [above, below].map((mean, side) => ({ mean, count: counts[side] }));
      const { low, high, p } = testOfDifference(family, means, spread);
      const se = scale * Math.sqrt(spread.variance);
      return { estimate, se, low: low && scale * low, high: high && scale * high, p };
    });
  });
  const all = corrected(tests);
  return subjects.map((_, i) => all.slice(i * terms.length, (i + 1) * terms.length));
}
