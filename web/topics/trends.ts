import { sum } from "d3";
import { WHOLE } from "../../shared/shares.ts";
import { columnOf, type Division, Regrouper } from "./division.ts";
import type { Branch } from "./hierarchy.ts";
import type { Grouping } from "./metadata.ts";

/** A topic's or a theme's mean share of one group of documents. */
export interface GroupShare {
  group: number;
  documents: number;
  /** How many of them have some of it. */
  having: number;
  mean: number;
  /** A 95% interval for the mean. */
  low: number;
  high: number;
}

/** Its share of each group that has documents. */
export type Trend = GroupShare[];

const Z = 1.96;

/**
 * Wilson's interval, for as many yes-or-no documents as would be equally precise. One imagined
 * document of the greatest variance keeps a few that happen to agree from seeming certain.
 */
function interval(count: number, mean: number, squares: number): { low: number; high: number } {
  const greatest = Math.max(0, mean * (1 - mean));
  const variance = (Math.max(0, squares - count * mean ** 2) + greatest) / (count + 1);
  const n = greatest > 0 ? (count * greatest) / variance : count;
  const centre = (mean + Z ** 2 / (2 * n)) / (1 + Z ** 2 / n);
  const reach = (Z * Math.sqrt(greatest / n + Z ** 2 / (4 * n * n))) / (1 + Z ** 2 / n);
  return { low: Math.max(0, centre - reach), high: Math.min(1, centre + reach) };
}

/** Gathers one node's shares by group. */
class Sums {
  private readonly cells: Float64Array;

  constructor(groups: number) {
    this.cells = new Float64Array(3 * groups);
  }

  add(group: number, share: number): void {
    this.cells[3 * group] += 1;
    this.cells[3 * group + 1] += share;
    this.cells[3 * group + 2] += share * share;
  }

  /** `sizes` has each group's documents. */
  trend(sizes: Uint32Array): Trend {
    return Array.from(sizes).flatMap((documents, group) => {
      if (documents === 0) return [];
      const [having, total, squares] = this.cells.subarray(3 * group, 3 * group + 3);
      const mean = total / documents;
      return [{ group, documents, having, mean, ...interval(documents, mean, squares) }];
    });
  }
}

export function trendOf(
  division: Division,
  { of, labels }: Grouping,
  branch: Pick<Branch, "units">,
): Trend {
  const column = columnOf(division, branch);
  const [sizes, sums] = [new Uint32Array(labels.length), new Sums(labels.length)];
  for (let d = 0; d < of.length; d++) {
    if (of[d] < 0 || !division.counted[d]) continue;
    sizes[of[d]]++;
    if (column[d] > 0) sums.add(of[d], column[d]);
  }
  return sums.trend(sizes);
}

/** The trends of topics or themes that do not overlap, in one pass over the documents. */
export function trendsOf(
  division: Division,
  { of, labels }: Grouping,
  branches: Pick<Branch, "units">[],
): Trend[] {
  const reader = new Regrouper(division, branches);
  const [sizes, sums] = [
    new Uint32Array(labels.length),
    branches.map(() => new Sums(labels.length)),
  ];
  for (let d = 0; d < of.length; d++) {
    if (of[d] < 0 || !division.counted[d]) continue;
    sizes[of[d]]++;
    reader.read(d);
    for (let i = 0; i < reader.size; i++)
      sums[reader.found[i]].add(of[d], reader.sums[reader.found[i]] / WHOLE);
  }
  return sums.map((one) => one.trend(sizes));
}

export function overall(trend: Trend): number {
  return (
    sum(trend, ({ documents, mean }) => documents * mean) / sum(trend, ({ documents }) => documents)
  );
}

/** How much a share differs between the groups, against how much it could. */
export function variation(trend: Trend): number {
  const mean = overall(trend);
  const between = sum(trend, (one) => one.documents * (one.mean - mean) ** 2);
  return between / (sum(trend, ({ documents }) => documents) * mean * (1 - mean)) || 0;
}

/** The trends that are surely higher in a group than outside it, the surest first, with the two shares. */
export function setApart(
  trends: Trend[],
  group: number,
): { index: number; inside: GroupShare; outside: number }[] {
  return trends
    .flatMap((trend, index) => {
      const inside = trend.find((one) => one.group === group);
      const outside = overall(trend.filter((one) => one !== inside));
      return inside && inside.low > outside ? [{ index, inside, outside }] : [];
    })
    .sort((a, b) => b.inside.low - b.outside - (a.inside.low - a.outside));
}

/** The highest points. */
export function peaks(trend: Trend, count: number): GroupShare[] {
  return trend
    .filter(({ mean }) => mean > 0)
    .sort((a, b) => b.mean - a.mean)
    .slice(0, count);
}
