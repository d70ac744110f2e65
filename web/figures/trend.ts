import { format, max, quantile } from "d3";
import {
  describeLines,
  describePeaks,
  describeTrends,
  measureOf,
  sentences,
} from "../analysis/captions.ts";
import type { Study, Subject } from "../analysis/study.ts";
import { type GroupShare, type Lines, sizesOf, type Trend, trendOf } from "../analysis/trends.ts";
import { memo } from "../base/memo.ts";
import { formatCount, percent, plural } from "../base/wording.ts";
import { type Acts, type Captioned, describeFlags, flaggedName } from "./captioned.ts";
import { intervals } from "./intervals.ts";
import { lines } from "./lines.ts";
import { type Figure, themeColour } from "./marks.ts";

// One subject's share over time or by group.

const [MOST_ROWS, MOST_SMALL] = [30, 6];

/** Along an axis it has every point, and otherwise the largest groups. */
export const trendIn = memo((study: Study) =>
  memo(
    (subject: Subject): Trend =>
      trendOf(study, subject, {
        sizes: sizesOf(study, study.by.positions ? undefined : MOST_ROWS),
      }),
  ),
);

function about(label: string, { mean, low, high, documents }: GroupShare): string {
  const interval = low === null || high === null ? "" : ` (${percent(low)} to ${percent(high)})`;
  return `${label}: ${percent(mean)}${interval} of ${plural(documents, "document")}`;
}

function along(
  study: Study,
  label: string,
  trends: { trend: Trend; colour: string; name?: string }[],
  width: number,
  { small, onGroup }: Acts,
): Figure {
  const { labels, positions, time, name: column } = study.by;
  const all = trends.flatMap(({ trend }) => trend);
  const series = trends.map(({ trend, colour, name }) => ({
    colour,
    name: small ? undefined : name,
    dots: !small,
    points: trend.map((one) => ({
      ...{ x: (positions as number[])[one.group], y: one.mean, low: one.low, high: one.high },
      about: about(`${name ? `${name}, ` : ""}${labels[one.group]}`, one),
      onSelect: onGroup && (() => onGroup(one.group)),
    })),
  }));
  // In small, the wide band of one thin period would flatten all the rest.
  const ceiling = Math.max(
    1.15 * (max(all, ({ mean }) => mean) ?? 0),
    quantile(all, 0.85, ({ high }) => high) ?? 0,
  );
  return lines(
    {
      ...{ label, series, period: time?.period, yFormat: "~%", fromZero: true },
      ceiling: (small && Math.min(1, ceiling)) || 1,
      height: small ? 120 : 340,
      ...(!small && { yName: measureOf(study), xName: column }),
    },
    width,
  );
}

export function trendFigure(study: Study, subject: Subject): Captioned {
  const [{ by }, trend] = [study, trendIn(study)(subject)];
  const colour = subject.hue < 0 ? "var(--accent)" : themeColour(subject.hue);
  const label = `${measureOf(study)}, by ${by.name}. ${describePeaks(study, trend)}`;
  return {
    title: `${flaggedName(study, subject)}, by ${by.name}`,
    note: sentences(
      describePeaks(study, trend),
      describeTrends(study, trend, trend.length),
      describeFlags(study, [subject]),
    ),
    draw(width, acts = {}) {
      if (by.positions && trend.length > 1)
        return along(study, label, [{ trend, colour }], width, acts);
      const { small, onGroup } = acts;
      const rows = trend
        .toSorted((a, b) => b.mean - a.mean)
        .slice(0, small ? MOST_SMALL : undefined)
        .map((one) => ({
          ...{ name: by.labels[one.group], value: one.mean, low: one.low, high: one.high, colour },
          doubtful: one.low === null,
          cells: [percent(one.mean), formatCount(one.documents)],
          about: about(by.labels[one.group], one),
          onSelect: onGroup && (() => onGroup(one.group)),
        }));
      const heads = small ? undefined : ["Share", "Documents"];
      return intervals({ label, rows, heads, tick: format("~%"), origin: 0, small }, width);
    },
  };
}

/** A line for each group of a second column. The study's own column must have an order. */
export function groupLinesFigure(study: Study, found: Lines, subject: Subject): Captioned {
  const { second, groups } = found;
  const trends = found.of(subject).map((trend, i) => ({
    trend,
    colour: themeColour(i),
    name: second.labels[groups[i].group],
  }));
  const title = `${flaggedName(study, subject)}, by ${study.by.name} and ${second.name}`;
  return {
    title,
    note: sentences(describeLines(study, found), describeFlags(study, [subject])),
    draw: (width, acts = {}) => along(study, title, trends, width, acts),
  };
}
