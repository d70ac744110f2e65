import { axisBottom, extent, max, scaleLinear } from "d3";
import { clipped, roughWidth } from "../figures/marks.ts";
import { redrawn } from "./chart.ts";

export interface Interval {
  name: string;
  value: number;
  low: number;
  high: number;
  /** The value as shown. */
  text: string;
  /** Drawn hollow. */
  doubtful?: boolean;
  onSelect?(): void;
}

export interface IntervalsData {
  label: string;
  rows: Interval[];
  colour: string;
  xName?: string;
  /** A d3 format. */
  xFormat: string;
  fromZero?: boolean;
  /** Values above this are drawn at it. */
  ceiling?: number;
  rowHeight?: number;
}

/** A dot and its interval for each of several named things. */
export const intervals = redrawn<IntervalsData>((svg, data, { width }) => {
  const { rows, colour, rowHeight = 30, ceiling = Number.POSITIVE_INFINITY } = data;
  const left = Math.min(width * 0.4, (max(rows, (row) => roughWidth(row.name)) ?? 0) + 20);
  const bottom = rows.length * rowHeight + 4;
  const [low = 0, high = 1] = extent([
    ...rows.flatMap((row) => [row.low, row.high].map((value) => Math.min(ceiling, value))),
    ...(data.fromZero ? [0] : []),
  ]);
  const x = scaleLinear([low, high > low ? high : low + 1], [left, width - 62])
    .nice()
    .clamp(true);
  svg
    .append("g")
    .attr("class", "axis grid")
    .attr("transform", `translate(0,${bottom})`)
    .call(
      axisBottom(x)
        .ticks(Math.max(2, (width - left) / 110), data.xFormat)
        .tickSize(-bottom)
        .tickPadding(8),
    );
  if (data.xName)
    svg
      .append("text")
      .attr("class", "muted")
      .attr("x", width - 62)
      .attr("y", bottom + 38)
      .attr("text-anchor", "end")
      .text(data.xName);
  const row = svg
    .append("g")
    .selectAll("g")
    .data(rows)
    .join("g")
    .attr("class", (item) => (item.onSelect ? "active" : null))
    .attr("transform", (_, i) => `translate(0,${(i + 0.5) * rowHeight})`)
    .on("click", (_, item) => item.onSelect?.());
  row
    .append("text")
    .attr("y", 4)
    .text((item) => clipped(item.name, left - 14));
  row
    .append("path")
    .attr("class", "whisker")
    .style("stroke", colour)
    .attr("d", (item) => `M${x(item.low).toFixed(1)},0H${x(item.high).toFixed(1)}`);
  row
    .append("circle")
    .attr("cx", (item) => x(item.value).toFixed(1))
    .attr("r", 4)
    .attr("stroke-width", 1.5)
    .style("stroke", colour)
    .style("fill", (item) => (item.doubtful ? "var(--paper)" : colour));
  row
    .append("text")
    .attr("class", "muted")
    .attr("x", width - 2)
    .attr("y", 4)
    .attr("text-anchor", "end")
    .text((item) => item.text);
  return bottom + (data.xName ? 44 : 24);
});
