import type { JSX, RefObject } from "preact";
import { percent } from "../../charts/chart.ts";
import { intervals } from "../../charts/intervals.ts";
import { lines } from "../../charts/lines.ts";
import { type Grouping, peaks, type Share } from "../../topics/metadata.ts";
import { Plot } from "../../ui/plot.tsx";

export function describePeaks(by: Grouping, shares: Share[]): string {
  const top = peaks(shares, Math.min(3, Math.ceil(shares.length / 3)));
  const names = top.map(({ group, mean }) => `${by.labels[group]} (${percent(mean)})`);
  return `${by.positions ? "Peaks" : "Commonest"} in ${new Intl.ListFormat("en").format(names)}.`;
}

interface Props {
  by: Grouping;
  shares: Share[];
  colour: string;
  small?: boolean;
  host?: RefObject<HTMLDivElement | null>;
  onGroup?(group: number): void;
}

/** A topic's prevalence along an axis or across groups, with its uncertainty. */
export function Prevalence({ by, shares, colour, small, host, onGroup }: Props): JSX.Element {
  const label = `Share of documents with the topic, by ${by.name}. ${describePeaks(by, shares)}`;
  const name = small ? undefined : "Share of documents with the topic";
  const { positions } = by;
  const marks = shares.map((share) => ({
    ...share,
    onSelect: onGroup && (() => onGroup(share.group)),
  }));
  if (positions) {
    const points = marks.map((mark) => ({
      ...mark,
      x: positions[mark.group],
      y: mark.mean,
      about: `${by.labels[mark.group]}: ${percent(mark.mean)} of ${mark.documents} documents`,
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
          yFormat: "~%",
          fromZero: true,
        }}
      />
    );
  }
  const rows = marks
    .sort((a, b) => b.mean - a.mean)
    .slice(0, small ? 6 : undefined)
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
