import { sum } from "d3";
import { WHOLE } from "../../shared/shares.ts";
import { memo } from "../base/memo.ts";
import { percent, plural } from "../base/wording.ts";
import type { Branch } from "../topics/branches.ts";
import { columnOf, type DocumentShares, Regrouper } from "../topics/document-shares.ts";
import {
  clusteredInterval,
  differenceOf,
  type Interval,
  independentInterval,
} from "./intervals.ts";
import type { Grouping } from "./metadata.ts";

/** A topic's or a theme's mean share of one group of documents, with a 95% interval. */
export interface GroupShare extends Interval {
  group: number;
  documents: number;
  /** The independent texts that they come from. */
  texts: number;
  /** How many of the documents have some of it. */
  having: number;
  mean: number;
}

/** Its share of each group that has documents. */
export type Trend = GroupShare[];

/** The documents that count, in blocks: those of one text within one group. */
interface Blocks {
  /** Block b is `order[starts[b]]` up to `order[starts[b + 1]]`. */
  order: Uint32Array;
  starts: Uint32Array;
  /** By group. With n for a block's documents, `squares` is the sum of n², and `weighted` of n² × weight. */
  groups: { documents: number; texts: number; squares: number; weighted: number }[];
}

/** Makes up for a block's pull on its own group's mean (Bell and McCaffrey, 2002). */
const weightOf = (size: number, documents: number): number =>
  size < documents ? documents / (documents - size) : 0;

const blocksOf = memo(({ counted }: DocumentShares) =>
  memo(({ of, labels, texts }: Grouping): Blocks => {
    const all = new Uint32Array(of.length);
    let count = 0;
    for (let d = 0; d < of.length; d++) if (counted[d] && of[d] >= 0) all[count++] = d;
    const order = all.subarray(0, count);
    if (texts) order.sort((a, b) => texts[a] - texts[b] || of[a] - of[b]);
    const groups = labels.map(() => ({ documents: 0, texts: 0, squares: 0, weighted: 0 }));
    const starts: number[] = [];
    order.forEach((d, i) => {
      const last = order[i - 1];
      groups[of[d]].documents++;
      if (!texts || texts[d] < 0 || texts[d] !== texts[last] || of[d] !== of[last]) starts.push(i);
    });
    starts.push(order.length);
    for (let b = 0; b + 1 < starts.length; b++) {
      const [group, size] = [groups[of[order[starts[b]]]], starts[b + 1] - starts[b]];
      group.texts++;
      group.squares += size ** 2;
      group.weighted += size ** 2 * weightOf(size, group.documents);
    }
    return { order, starts: Uint32Array.from(starts), groups };
  }),
);

/** Gathers one node's shares by group, a block at a time. */
class Sums {
  private readonly cells: Float64Array;
  private readonly groups: Blocks["groups"];

  constructor({ groups }: Blocks) {
    this.cells = new Float64Array(4 * groups.length);
    this.groups = groups;
  }

  add(group: number, size: number, having: number, total: number): void {
    const weight = weightOf(size, this.groups[group].documents);
    this.cells[4 * group] += having;
    this.cells[4 * group + 1] += total;
    this.cells[4 * group + 2] += weight * total * total;
    this.cells[4 * group + 3] += weight * total * size;
  }

  trend(): Trend {
    return this.groups.flatMap(({ documents, texts, squares, weighted }, group) => {
      if (documents === 0) return [];
      const [having, total, totalSquares, products] = this.cells.subarray(4 * group);
      const mean = total / documents;
      const residuals = Math.max(0, totalSquares - 2 * mean * products + mean ** 2 * weighted);
      const interval =
        texts === documents
          ? independentInterval(documents, mean, (residuals * (documents - 1)) / documents)
          : clusteredInterval(documents, documents ** 2 / squares, mean, residuals);
      return [{ group, documents, texts, having, mean, ...interval }];
    });
  }
}

export function trendOf(
  documentShares: DocumentShares,
  by: Grouping,
  branch: Pick<Branch, "units">,
): Trend {
  const column = columnOf(documentShares, branch);
  const blocks = blocksOf(documentShares)(by);
  const { order, starts } = blocks;
  const sums = new Sums(blocks);
  // Most documents have none of it, and where each stands alone those need no more than a glance.
  if (!by.texts) {
    for (let i = 0; i < order.length; i++)
      if (column[order[i]] > 0) sums.add(by.of[order[i]], 1, 1, column[order[i]]);
    return sums.trend();
  }
  for (let b = 0; b + 1 < starts.length; b++) {
    let having = 0;
    let total = 0;
    for (let i = starts[b]; i < starts[b + 1]; i++) {
      total += column[order[i]];
      if (column[order[i]] > 0) having++;
    }
    if (having > 0) sums.add(by.of[order[starts[b]]], starts[b + 1] - starts[b], having, total);
  }
  return sums.trend();
}

/** The trends of topics or themes that do not overlap, in one pass over the documents. */
export function trendsOf(
  documentShares: DocumentShares,
  by: Grouping,
  branches: Pick<Branch, "units">[],
): Trend[] {
  const reader = new Regrouper(documentShares, branches);
  const blocks = blocksOf(documentShares)(by);
  const { order, starts } = blocks;
  const sums = branches.map(() => new Sums(blocks));
  const [having, totals, met] = [0, 1, 2].map(() => new Float64Array(branches.length));
  for (let b = 0; b + 1 < starts.length; b++) {
    let size = 0;
    for (let i = starts[b]; i < starts[b + 1]; i++) {
      reader.read(order[i]);
      for (let k = 0; k < reader.size; k++) {
        const branch = reader.found[k];
        if (having[branch]++ === 0) met[size++] = branch;
        totals[branch] += reader.sums[branch] / WHOLE;
      }
    }
    while (size > 0) {
      const branch = met[--size];
      sums[branch].add(
        by.of[order[starts[b]]],
        starts[b + 1] - starts[b],
        having[branch],
        totals[branch],
      );
      having[branch] = totals[branch] = 0;
    }
  }
  return sums.map((one) => one.trend());
}

/** The groups that have documents, with how many. */
export function sizesOf(documentShares: DocumentShares, by: Grouping): Trend {
  return new Sums(blocksOf(documentShares)(by)).trend();
}

/** One text cut into passages says nothing of how texts vary, so its interval is all of 0 to 1. */
export const isBounded = ({ low, high }: Interval): boolean => high - low < 1;

/** A line gets a band only if most of its points have intervals, since a few would be mere spikes. */
const isBanded = ({ positions }: Grouping, trend: Trend): boolean =>
  !positions || 2 * trend.filter(isBounded).length >= trend.length;

/** The trend as it is drawn: where there is no interval to show, both ends are the mean. */
export function asDrawn(by: Grouping, trend: Trend): Trend {
  const banded = isBanded(by, trend);
  return trend.map((point) =>
    banded && isBounded(point) ? point : { ...point, low: point.mean, high: point.mean },
  );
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

const topOf = (trend: Trend): GroupShare[] =>
  peaks(trend, Math.min(3, Math.ceil(trend.length / 3)));

/** The highest points in words, with no verdict on them. */
export function listPeaks(by: Grouping, trend: Trend): string {
  const names = topOf(trend).map(
    ({ group, mean, documents }) =>
      `${by.labels[group]} (${percent(mean)}; ${plural(documents, "document")})`,
  );
  return new Intl.ListFormat("en").format(names);
}

/** A peak is judged as its group would be in a comparison with the rest. */
export function describePeaks(
  documentShares: DocumentShares,
  by: Grouping,
  branch: Pick<Branch, "units">,
  trend: Trend,
): string {
  const list = listPeaks(by, trend);
  if (!list) return "None of these documents has any of it.";
  const standsOut = ({ group }: GroupShare): boolean => {
    const of = by.of.map((own) => (own < 0 ? -1 : Number(own !== group)));
    const [inside, rest] = trendOf(documentShares, { ...by, of, labels: ["", ""] }, branch);
    return rest !== undefined && differenceOf(inside, rest).low > 0;
  };
  if (isBanded(by, trend) && !topOf(trend).some(standsOut))
    return `Highest in ${list}, but that may be chance.`;
  return `${by.positions ? "Peaks" : "Largest"} in ${list}.`;
}

/** A sentence to follow a caption, if some documents have no value and so no place in the figure. */
export function describeLeftOut({ counted }: DocumentShares, { of, name, time }: Grouping): string {
  const count = sum(of, (group, d) => (group < 0 ? counted[d] : 0));
  if (count === 0) return "";
  return ` ${plural(count, "document")} with no ${time ? "date" : name} ${count === 1 ? "is" : "are"} left out.`;
}

/** The documents that make one observation. */
export const alikeIn = (unit?: string): string =>
  unit ? `the documents with the same ${unit}` : "the parts of one text";

/** How a chart's intervals were made. */
export function describeIntervals(by: Grouping, trend: Trend): string {
  if (!isBanded(by, trend))
    return "Its mean share of a document's words. Most points are a single text, so no interval is drawn; compare two periods to get one.";
  const unit = by.texts
    ? `counts ${alikeIn(by.unit)} as one observation`
    : "treats the documents as independent";
  const lone = trend.every(isBounded) ? "" : " Where there is a single text, there is no interval.";
  return `Its mean share of a document's words, with a 95% interval that ${unit}.${lone}`;
}
