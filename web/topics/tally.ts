import { range } from "d3";
import type { Summary } from "../../shared/project.ts";
import { WHOLE } from "../../shared/shares.ts";
import { type Branch, type Branches, ownersOf } from "./branches.ts";
import { type DocumentShares, Regrouper } from "./document-shares.ts";

// What the shares come to over the documents that count.

/** Each unit's mean share, and the correlation of its share with its parent's. */
export function momentsOf(
  { offsets, units, values, counted, width }: DocumentShares,
  parent: ArrayLike<number>,
): Omit<Summary, "mains"> {
  const [sums, squares, products, row] = range(4).map(() => new Float64Array(width));
  let count = 0;
  for (let d = 0; d < counted.length; d++) {
    if (!counted[d]) continue;
    count++;
    const [from, to] = [offsets[d], offsets[d + 1]];
    for (let at = from; at < to; at++) row[units[at]] = values[at];
    for (let at = from; at < to; at++) {
      const unit = units[at];
      sums[unit] += values[at];
      squares[unit] += values[at] * values[at];
      if (parent[unit] >= 0) products[unit] += values[at] * row[parent[unit]];
    }
    for (let at = from; at < to; at++) row[units[at]] = 0;
  }
  const spread = (unit: number): number => squares[unit] - sums[unit] ** 2 / count;
  return {
    shares: count > 0 ? Array.from(sums, (sum) => sum / count / WHOLE) : null,
    correlations: Array.from(parent, (above, unit) =>
      above >= 0 && spread(unit) > 0 && spread(above) > 0
        ? (products[unit] - (sums[unit] * sums[above]) / count) /
          Math.sqrt(spread(unit) * spread(above))
        : null,
    ),
  };
}

/** How many documents have each group as their main one. */
export function countMains(
  documentShares: DocumentShares,
  groups: Pick<Branch, "units">[],
): number[] {
  const reader = new Regrouper(documentShares, groups);
  const counts = groups.map(() => 0);
  for (let d = 0; d < documentShares.counted.length; d++) {
    const main = documentShares.counted[d] ? reader.read(d) : -1;
    if (main >= 0) counts[main]++;
  }
  return counts;
}

/**
 * `countMains` for every cut, in one pass over the documents and not one for each. A document's main
 * theme can change only where two of its own groups join, so only those joins are played.
 */
export function countAllMains(
  documentShares: DocumentShares,
  hierarchy: Branches,
): Summary["mains"] {
  const { offsets, units, values, counted, width } = documentShares;
  const place = new Int32Array(width);
  for (const [i, unit] of (hierarchy.branches.at(-1) as Branch).units.entries()) place[unit] = i;
  /** For two places in the hierarchy's order, the most themes at which they are in one. */
  const meet = new Uint16Array(width * width);
  for (const { units: run, cuts } of hierarchy.branches.toReversed()) {
    const first = place[run[0]];
    for (const unit of run)
      meet.fill(cuts[1], place[unit] * width + first, place[unit] * width + first + run.length);
  }
  /** By number of themes and unit: the change there in the documents whose main theme holds the unit. */
  const changes = new Int32Array((width + 1) * width);
  for (let d = 0; d < counted.length; d++) {
    if (!counted[d] || offsets[d] === offsets[d + 1]) continue;
    const groups = range(offsets[d], offsets[d + 1]).map((at) => ({
      at,
      sum: values[at],
      place: place[units[at]],
    }));
    let main = groups[0];
    const total = groups.reduce((all, { sum }) => all + sum, 0);
    changes[width * width + units[main.at]]++;
    groups.sort((a, b) => a.place - b.place);
    while (groups.length > 1 && 2 * main.sum <= total) {
      let [next, count] = [0, 0];
      for (let i = 1; i < groups.length; i++) {
        const met = meet[groups[i - 1].place * width + groups[i].place];
        if (met > count) [next, count] = [i, met];
      }
      const [joined, other] = [groups[next - 1], groups.splice(next, 1)[0]];
      const led = main.at;
      [joined.sum, joined.at] = [joined.sum + other.sum, Math.min(joined.at, other.at)];
      if (joined.sum > main.sum || (joined.sum === main.sum && joined.at < main.at)) main = joined;
      changes[count * width + units[led]]--;
      changes[count * width + units[main.at]]++;
    }
  }
  const mains: Summary["mains"] = {};
  const byUnit = new Int32Array(width);
  for (let count = width; count >= 1; count--) {
    const cut = hierarchy.cut(count);
    mains[count] = cut.map(() => 0);
    for (const [unit, owner] of ownersOf(cut, width).entries()) {
      byUnit[unit] += changes[count * width + unit];
      mains[count][owner] += byUnit[unit];
    }
  }
  return mains;
}
