import { range, sum } from "d3";
import { memo } from "../base/memo.ts";
import { FEWEST, type Interval, intervalOfMean, NO_INTERVAL } from "./inference.ts";
import type { Grouping } from "./metadata.ts";
import { type Cells, cellsOf, meansIn, type Observations } from "./observations.ts";
import { familyIn, type Size, type Study, type Subject } from "./study.ts";

export interface GroupSize extends Size {
  group: number;
}

/** A subject's mean share of one group of documents. */
export interface GroupShare extends GroupSize, Interval {
  mean: number;
}

/** Its share of each group that has documents. */
export type Trend = GroupShare[];

type Grouped = Pick<Study, "by" | "observations" | "counted" | "subjects">;

const cellsFor = memo((observations: Observations) =>
  memo((by: Grouping) =>
    memo((counted: Uint8Array): { cells: Cells; sizes: (GroupSize & { count: number })[] } => {
      const cells = cellsOf(observations, counted, (d) => by.of[d]);
      const [documents, texts, squares] = range(3).map(() => new Float64Array(by.labels.length));
      for (const [cell, group] of cells.groups.entries()) {
        documents[group] += cells.sizes[cell];
        squares[group] += cells.sizes[cell] ** 2;
        texts[group]++;
      }
      const sizes = range(by.labels.length)
        .filter((group) => documents[group] > 0)
        .map((group) => ({
          group,
          documents: documents[group],
          texts: texts[group],
          count: documents[group] ** 2 / squares[group],
        }));
      return { cells, sizes };
    }),
  ),
);

/** The groups that have documents, with how many. Beyond `most`, only the largest. */
export function sizesOf(
  { by, observations, counted }: Grouped,
  most = Number.POSITIVE_INFINITY,
): (GroupSize & { count: number })[] {
  const { sizes } = cellsFor(observations)(by)(counted);
  if (sizes.length <= most) return sizes;
  return sizes
    .toSorted((a, b) => b.documents - a.documents)
    .slice(0, most)
    .sort((a, b) => a.group - b.group);
}

/** Over `sizes`, which are some of the study's. Without `intervals` it is far quicker. */
export function trendOf(
  study: Grouped,
  subject: Subject,
  { sizes = sizesOf(study), intervals = true } = {},
): Trend {
  const { cells } = cellsFor(study.observations)(study.by)(study.counted);
  const means = meansIn(cells, subject.values());
  const [totals, documents, squares, fourths] = range(4).map(
    () => new Float64Array(study.by.labels.length),
  );
  for (let cell = 0; cell < means.length; cell++) {
    totals[cells.groups[cell]] += means[cell] * cells.sizes[cell];
    documents[cells.groups[cell]] += cells.sizes[cell];
  }
  for (let cell = 0; intervals && cell < means.length; cell++) {
    const group = cells.groups[cell];
    const residual = (means[cell] - totals[group] / documents[group]) * cells.sizes[cell];
    squares[group] += residual * residual;
    fourths[group] += residual * residual * residual * residual;
  }
  const family = intervals ? familyIn(cells, study.subjects, means) : null;
  return sizes.map(({ count, ...size }) => {
    const { group, texts } = size;
    const mean = totals[group] / size.documents;
    const spread = {
      variance: (squares[group] / size.documents ** 2) * (texts / (texts - 1)),
      degrees: squares[group] ** 2 / fourths[group] || 0,
    };
    const interval = texts < FEWEST ? NO_INTERVAL : intervalOfMean(family, { mean, count }, spread);
    return { ...size, mean, ...interval };
  });
}

/** A subject's trend within each group of a second column. */
export interface Lines {
  second: Grouping;
  /** The groups of the second column that have lines, and the points of all the lines. */
  groups: GroupSize[];
  points: Size[];
  /** In the order of `groups`. */
  of(subject: Subject): Trend[];
}

/** The two columns are crossed, so that a line with none of a subject still has the others' family. */
export function linesOf(study: Grouped, second: Grouping, most: number): Lines {
  const groups = sizesOf({ ...study, by: second }, most);
  const places = new Map(groups.map(({ group }, line) => [group, line]));
  const { of, labels } = study.by;
  const by = {
    ...study.by,
    labels: groups.flatMap(() => labels),
    of: of.map((group, d) => {
      const line = places.get(second.of[d]);
      return line === undefined || group < 0 ? -1 : line * labels.length + group;
    }),
  };
  return {
    second,
    groups,
    points: sizesOf({ ...study, by }),
    of(subject) {
      const lines = groups.map((): Trend => []);
      for (const point of trendOf({ ...study, by }, subject))
        lines[Math.floor(point.group / labels.length)].push({
          ...point,
          group: point.group % labels.length,
        });
      return lines;
    },
  };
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
