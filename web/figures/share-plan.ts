import { area, extent, line, max, scaleLinear } from "d3";
import type { Grouping } from "../analysis/metadata.ts";
import type { GroupShare, Trend } from "../analysis/trends.ts";
import { percent } from "../base/wording.ts";
import { acrossOf, upOf } from "./axes.ts";
import {
  clipped,
  END,
  type Figure,
  gridLine,
  MIDDLE,
  MUTED,
  mark,
  roughWidth,
  text,
} from "./marks.ts";

// One topic's share as a still figure, for print.

const [ROW, MOST_ROWS] = [22, 30];

export function sharePlan(by: Grouping, given: Trend, colour: string, width: number): Figure {
  const trend = given.map((one) => ({
    ...one,
    low: one.low ?? one.mean,
    high: one.high ?? one.mean,
  }));
  const label = `Mean share, by ${by.name}`;
  const highest = max(trend, (point) => point.high) || 1;
  const { positions, labels } = by;
  if (positions) {
    const [left, right, bottom] = [40, width - 34, 250];
    const x = scaleLinear(extent(trend, ({ group }) => positions[group]) as number[], [
      left,
      right,
    ]);
    const y = scaleLinear([0, highest], [bottom, 26]).nice(5);
    const at = ({ group }: GroupShare): number => x(positions[group]);
    const band = area<(typeof trend)[0]>(
      at,
      (point) => y(point.low),
      (point) => y(point.high),
    );
    return {
      label,
      height: bottom + 24,
      marks: [
        ...upOf(y, left, right),
        mark("path", { d: band.digits(1)(trend) ?? "", fill: colour, opacity: 0.18 }),
        mark("path", {
          d: line(at, ({ mean }) => y(mean)).digits(1)(trend) ?? "",
          fill: "none",
          stroke: colour,
          "stroke-width": 1.8,
        }),
        ...acrossOf(by, x, bottom),
      ],
    };
  }
  const rows = trend.toSorted((a, b) => b.mean - a.mean).slice(0, MOST_ROWS);
  const left = Math.min(width / 3, (max(rows, ({ group }) => roughWidth(labels[group])) ?? 0) + 16);
  const x = scaleLinear([0, highest], [left, width - 60]).nice(5);
  const bottom = rows.length * ROW;
  return {
    label,
    height: bottom + 24,
    marks: [
      ...x
        .ticks(5)
        .flatMap((tick) => [
          gridLine(`M${x(tick).toFixed(1)},0V${bottom}`),
          text(x(tick), bottom + 16, x.tickFormat(5, "~%")(tick), { ...MUTED, ...MIDDLE }),
        ]),
      ...rows.flatMap((point, i) => {
        const [y, [x1, x2]] = [(i + 0.5) * ROW, [point.low, point.high].map(x)];
        return [
          text(left - 12, y + 4, clipped(labels[point.group], left - 14), END),
          mark("line", {
            x1,
            x2,
            y1: y,
            y2: y,
            stroke: colour,
            "stroke-width": 3,
            "stroke-linecap": "round",
            opacity: 0.45,
          }),
          mark("circle", { cx: x(point.mean), cy: y, r: 4, fill: colour }),
          text(width - 2, y + 4, percent(point.mean), { ...MUTED, ...END }),
        ];
      }),
    ],
  };
}
