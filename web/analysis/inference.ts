import normalCdf from "@stdlib/stats-base-dists-normal-cdf";
import { range, sum } from "d3";
import type { Family, Member } from "./family.ts";

// The one method of inference, which docs/comparing.md states. Every estimate is a weighted mean or a
// difference of two, and its interval holds the values that a likelihood-ratio test does not reject.

/** With fewer observations than this behind a mean, there is no interval. */
export const FEWEST = 3;
/** The false discovery rate. */
const RATE = 0.05;
/** The 95% point of chi-squared with one degree of freedom. */
const CRITICAL = 3.841_458_820_694_124;
/** The degrees of freedom at which a robust variance is half believed, against the family's. */
const HALF_BELIEVED = { higher: 3, lower: 8 };

/** A 95% interval. Both ends are null with too few observations. */
export interface Interval {
  low: number | null;
  high: number | null;
}

export interface Verdict {
  p: number | null;
  /** The same, allowing for all that was tested with it. */
  q: number | null;
  clear: boolean;
}

/** A weighted mean, and the number of equally weighted observations that would be as precise. */
export interface Side {
  mean: number;
  count: number;
}

/** An estimate's robust variance, and the degrees of freedom that it rests on. */
export interface Spread {
  variance: number;
  degrees: number;
}

/** From each observation's weighted residual. `factor` makes up for what was fitted. */
export function spreadOf(residuals: Float64Array, factor: number): Spread {
  let squares = 0;
  let fourths = 0;
  for (let i = 0; i < residuals.length; i++) {
    const square = residuals[i] * residuals[i];
    squares += square;
    fourths += square * square;
  }
  return { variance: factor * squares, degrees: fourths > 0 ? squares ** 2 / fourths : 0 };
}

/** How many times the family's variance the estimate has. With few observations it stays near 1. */
function dispersionOf(family: Family, sides: Side[], { variance, degrees }: Spread): number {
  const imagined = sum(sides, ({ count }) => family.variance / count ** 2);
  const expected = sum(sides, ({ mean, count }) => family.at(mean).variance / count);
  const ratio = (variance + imagined) / (expected + imagined);
  const support = Math.min(degrees, ...sides.map(({ count }) => count));
  const half = HALF_BELIEVED[ratio > 1 ? "higher" : "lower"];
  return ratio ** (1 / (1 + (half / support) ** 2));
}

/** The furthest value from `start` towards `end` that is not rejected. */
function limit(statistic: (value: number) => number, start: number, end: number): number {
  let [inside, outside] = [start, end];
  for (let i = 0; i < 26; i++) {
    const middle = (inside + outside) / 2;
    if (statistic(middle) <= CRITICAL) inside = middle;
    else outside = middle;
  }
  return inside;
}

/** The least value of a function that falls and then rises, by golden sections. */
function least(f: (x: number) => number, start: number, end: number): number {
  const golden = (Math.sqrt(5) - 1) / 2;
  let [from, to] = [start, end];
  let best = from + golden * (to - from);
  let lowest = f(best);
  for (let i = 0; i < 14; i++) {
    const tried = from + to - best;
    const value = f(tried);
    if (value < lowest) {
      [from, to] = tried < best === from < to ? [from, best] : [best, to];
      [best, lowest] = [tried, value];
    } else [from, to] = tried < best === from < to ? [tried, to] : [from, tried];
  }
  return lowest;
}

export const NO_INTERVAL: Interval = { low: null, high: null };

export function intervalOfMean(family: Family | null, side: Side, spread: Spread): Interval {
  if (!family) return NO_INTERVAL;
  const [seen, dispersion] = [family.at(side.mean), dispersionOf(family, [side], spread)];
  const statistic = (mean: number): number => family.evidence(side.count, seen, mean) / dispersion;
  return {
    low: Math.min(side.mean, limit(statistic, seen.mean, family.low)),
    high: Math.max(side.mean, limit(statistic, seen.mean, family.high)),
  };
}

/** For the first mean less the second. */
export function testOfDifference(
  family: Family | null,
  sides: Side[],
  spread: Spread,
): Interval & Pick<Verdict, "p"> {
  if (!family) return { ...NO_INTERVAL, p: null };
  const dispersion = dispersionOf(family, sides, spread);
  const [a, b] = sides.map(({ mean }): Member => family.at(mean));
  const statistic = (difference: number): number => {
    // The best-fitting means with this difference lie between those that keep one of the two as seen.
    const within = (mean: number): number =>
      Math.max(
        family.low + Math.max(0, difference),
        Math.min(family.high + Math.min(0, difference), mean),
      );
    const total = (mean: number): number =>
      family.evidence(sides[0].count, a, mean) +
      family.evidence(sides[1].count, b, mean - difference);
    return least(total, within(a.mean), within(b.mean + difference)) / dispersion;
  };
  const [seen, estimate] = [a.mean - b.mean, sides[0].mean - sides[1].mean];
  const reach = family.high - family.low;
  return {
    low: Math.min(estimate, limit(statistic, seen, -reach)),
    high: Math.max(estimate, limit(statistic, seen, reach)),
    p: 2 * normalCdf(-Math.sqrt(statistic(0)), 0, 1),
  };
}

/** Allows for the number of tests, after Benjamini and Hochberg (1995). */
export function corrected<Test extends Pick<Verdict, "p">>(tests: Test[]): (Test & Verdict)[] {
  const pOf = (i: number): number => tests[i].p as number;
  const falling = range(tests.length)
    .filter((i) => tests[i].p !== null)
    .sort((a, b) => pOf(b) - pOf(a));
  const qs: (number | null)[] = tests.map(() => null);
  let q = 1;
  for (const [place, i] of falling.entries()) {
    q = Math.min(q, (pOf(i) * falling.length) / (falling.length - place));
    qs[i] = q;
  }
  return tests.map((test, i) => ({ ...test, q: qs[i], clear: (qs[i] ?? 1) <= RATE }));
}
