import type { JSX, RefObject } from "preact";
import type { Grouping } from "../../../analysis/metadata.ts";
import { asDrawn, listPeaks, type Trend } from "../../../analysis/trends.ts";
import { formatCount, percent, plural } from "../../../base/wording.ts";
import { intervals } from "../../../charts/intervals.ts";
import { lines } from "../../../charts/lines.ts";
import { Plot } from "../../../ui/plot.tsx";

const MOST_ROWS = 200;

interface Props {
  by: Grouping;
  trend: Trend;
  colour: string;
  small?: boolean;
  host?: RefObject<HTMLDivElement | null>;
  onGroup?(group: number): void;
}

/** A topic's or a theme's share along an axis or across groups, with its uncertainty. */
export function TrendChart({ by, trend, colour, small, host, onGroup }: Props): JSX.Element {
  const label = `Mean share, by ${by.name}. Highest in ${listPeaks(by, trend) || "none"}.`;
  const name = small ? undefined : "Mean share of a document";
  const { positions } = by;
  const marks = asDrawn(by, trend).map((share) => ({
    ...share,
    onSelect: onGroup && (() => onGroup(share.group)),
  }));
  if (positions) {
    const points = marks.map((mark) => ({
      ...mark,
      x: positions[mark.group],
      y: mark.mean,
      about: `${by.labels[mark.group]}: ${percent(mark.mean)}; in ${formatCount(mark.having)} of ${plural(mark.documents, "document")}`,
    }));
    return (
      <Plot
        key="lines"
        host={host}
        chart={lines}
        data={{
          label,
          series: [{ points, colour, dots: !small }],
          height: small ? 110 : 320,
          yName: name,
          xName: small ? undefined : by.name,
          period: by.time?.period,
          yFormat: "~%",
          fromZero: true,
        }}
      />
    );
  }
  const rows = marks
    .sort((a, b) => b.mean - a.mean)
    .slice(0, small ? 6 : MOST_ROWS)
    .map((mark) => ({
      ...mark,
      name: by.labels[mark.group],
      value: mark.mean,
      text: percent(mark.mean),
    }));
  return (
    <Plot
      key="intervals"
      host={host}
      chart={intervals}
      data={{
        label,
        rows,
        colour,
        xName: name,
        xFormat: "~%",
        fromZero: true,
        rowHeight: small ? 20 : 32,
      }}
    />
  );
}
