import { mean, quantileSorted, range } from "d3";

// A least-squares design whose rows are sparse: a column of many values is still one entry a row.

/** One entry of every row: which of `width` coefficients it multiplies, and by what. */
export interface Slot {
  width: number;
  index: Int32Array;
  value: Float64Array;
}

export function numberSlot(numbers: Float64Array): Slot {
  const centre = mean(numbers) ?? 0;
  return { width: 1, index: new Int32Array(numbers.length), value: numbers.map((x) => x - centre) };
}

/** A coefficient for each level from 1 on, against level 0. */
export function levelSlot(levels: Int32Array, count: number): Slot {
  return {
    width: Math.max(1, count - 1),
    index: levels.map((level) => Math.max(0, level - 1)),
    value: Float64Array.from(levels, (level) => Number(level > 0)),
  };
}

/** More documents bear more knots, which stand at even quantiles. */
export function knotsFor(times: Float64Array): number[] {
  const sorted = times.toSorted() as unknown as number[];
  const count = Math.max(3, Math.min(10, Math.round(times.length ** 0.25)));
  return [...new Set(range(count).map((i) => quantileSorted(sorted, i / (count - 1)) as number))];
}

/** A natural cubic spline. */
export function curveSlots(times: Float64Array): Slot[] {
  const knots = knotsFor(times);
  const [first, last] = [knots[0], knots[knots.length - 1]];
  const bend = (time: number, knot: number): number =>
    Math.max(0, time - knot) ** 3 / (last - knot) / (last - first) ** 2;
  const bends = knots
    .slice(0, -2)
    .map((knot) => times.map((time) => bend(time, knot) - bend(time, knots[knots.length - 2])));
  return [times, ...bends].map(numberSlot);
}

/** A coefficient with less than this of its variation left by those before it cannot be told from them. */
const ALIASED = 1e-10;

function addLevels(into: Float64Array, { index, value }: Slot, coefficients: Float64Array): void {
  for (let i = 0; i < into.length; i++) into[i] += value[i] * coefficients[index[i]];
}

/** Up to four columns in one pass, since a curve has many and the time goes in storing the sums. */
function addNumbers(into: Float64Array, columns: Float64Array[], coefficients: number[]): void {
  const [a, b = a, c = a, d = a] = columns;
  const [p, q = 0, r = 0, s = 0] = coefficients;
  for (let i = 0; i < into.length; i++) into[i] += p * a[i] + q * b[i] + r * c[i] + s * d[i];
}

export class Design {
  /** How many coefficients can be estimated, and whether each can. */
  readonly rank: number;
  readonly estimable: boolean[];
  private readonly slots: Slot[];
  /** Where each slot's coefficients begin, and last how many there are. */
  private readonly starts: number[];
  /** Of X'X, by rows, with zeros for what cannot be estimated. */
  private readonly inverse: Float64Array[];

  /** The intercept comes first by itself. */
  constructor(given: Slot[]) {
    const { length } = given[0].value;
    const one = {
      width: 1,
      index: new Int32Array(length),
      value: new Float64Array(length).fill(1),
    };
    const slots = [one, ...given];
    const starts = [0];
    for (const { width } of slots) starts.push(starts[starts.length - 1] + width);
    const size = starts[slots.length];
    const matrix = range(size).map(() => new Float64Array(size));
    for (const [s, a] of slots.entries())
      for (const [t, b] of slots.slice(0, s + 1).entries())
        for (let i = 0; i < length; i++)
          matrix[starts[s] + a.index[i]][starts[t] + b.index[i]] += a.value[i] * b.value[i];
    for (const [j, row] of matrix.entries()) for (let k = 0; k < j; k++) matrix[k][j] = row[k];
    this.estimable = invert(matrix);
    this.rank = this.estimable.filter(Boolean).length;
    this.slots = slots;
    this.starts = starts;
    this.inverse = matrix;
  }

  /** X times some coefficients. */
  private times(coefficients: Float64Array, into: Float64Array): Float64Array {
    const { slots, starts } = this;
    into.fill(coefficients[0]);
    const numbers = range(1, slots.length).filter((s) => slots[s].width === 1);
    while (numbers.length > 0) {
      const some = numbers.splice(0, 4);
      addNumbers(
        into,
        some.map((s) => slots[s].value),
        some.map((s) => coefficients[starts[s]]),
      );
    }
    for (const [s, slot] of slots.entries())
      if (slot.width > 1) addLevels(into, slot, coefficients.subarray(starts[s]));
    return into;
  }

  /** Each row's weight in a coefficient, which is the sum of these times the rows' values. */
  weightsIn(coefficient: number): Float64Array {
    return this.times(this.inverse[coefficient], new Float64Array(this.slots[0].value.length));
  }

  /** `some` are the rows whose value is not 0. */
  fitted(values: Float64Array, some: Int32Array, into: Float64Array): Float64Array {
    const sums = new Float64Array(this.inverse.length);

    for (const [s, { index, value }] of this.slots.entries()) {
      const own = sums.subarray(this.starts[s]);
      for (let k = 0; k < some.length; k++) own[index[some[k]]] += value[some[k]] * values[some[k]];
    }
    const coefficients = Float64Array.from(this.inverse, (row) =>
      row.reduce((total, entry, k) => total + entry * sums[k], 0),
    );
    return this.times(coefficients, into);
  }
}

/** Inverts in place by Goodnight's sweep, passing over each column that those before it explain. */
function invert(matrix: Float64Array[]): boolean[] {
  const diagonal = matrix.map((row, k) => row[k]);
  return matrix.map((pivotRow, k) => {
    const pivot = pivotRow[k];
    if (!(pivot > ALIASED * diagonal[k])) {
      pivotRow.fill(0);
      for (const row of matrix) row[k] = 0;
      return false;
    }
    pivotRow[k] = 1;
    for (let j = 0; j < matrix.length; j++) pivotRow[j] /= pivot;
    for (const row of matrix) {
      const factor = row[k];
      if (row === pivotRow || factor === 0) continue;
      row[k] = 0;
      for (let j = 0; j < matrix.length; j++) row[j] -= factor * pivotRow[j];
    }
    return true;
  });
}
