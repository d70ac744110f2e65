import { max, min, scaleLinear, select } from "d3";
import { clipped, roughWidth } from "../figures/marks.ts";
import type { Chart } from "./chart.ts";

export interface Bar {
  name: string;
  value: number;
  /** Marked with a dot. */
  marked?: boolean;
  struck?: boolean;
  /** Read out, and shown on hover. */
  about: string;
  onSelect(): void;
}

const ROW = 21;

/** Signed bars, each of which is a button. */
export const bars: Chart<{ label: string; bars: Bar[] }> = (host) => {
  const svg = select(host).append("svg").attr("class", "bars").attr("role", "group");
  return ({ label, bars: items }, { width }) => {
    const left = Math.min(
      0.7 * width,
      Math.max(90, ...items.map((bar) => roughWidth(bar.name))) + 24,
    );
    const [low, high] = [
      Math.min(0, min(items, (bar) => bar.value) ?? 0),
      Math.max(0, max(items, (bar) => bar.value) ?? 0),
    ];
    const x = scaleLinear([low, high > low ? high : 1], [left, width - 42]);
    svg
      .attr("width", width)
      .attr("height", items.length * ROW + 2)
      .attr("aria-label", label);
    const rows = svg
      .selectAll<SVGGElement, Bar>("g")
      .data(items)
      .join((enter) => {
        const row = enter
          .append("g")
          .attr("class", "row")
          .attr("tabindex", 0)
          .attr("role", "button");
        row.append("title");
        row.append("rect").attr("class", "hit").attr("height", ROW).attr("rx", 4);
        row
          .append("circle")
          .attr("cx", 6)
          .attr("cy", ROW / 2)
          .attr("r", 2.5);
        row.append("text").attr("class", "name").attr("x", 14).attr("y", 15);
        row
          .append("rect")
          .attr("class", "bar")
          .attr("y", 5)
          .attr("height", ROW - 10)
          .attr("rx", 2);
        row.append("text").attr("class", "value muted").attr("y", 15).attr("text-anchor", "end");
        return row;
      })
      .attr("transform", (_, i) => `translate(0,${i * ROW + 1})`)
      .on("click", (_, bar) => bar.onSelect())
      .on("keydown", (event: KeyboardEvent, bar) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        bar.onSelect();
      });
    rows.select("title").text((bar) => bar.about);
    rows.select(".hit").attr("width", width);
    rows.select("circle").attr("opacity", (bar) => (bar.marked ? 1 : 0));
    rows
      .select(".name")
      .classed("struck", (bar) => bar.struck === true)
      .text((bar) => clipped(bar.name, left - 20));
    rows
      .select(".bar")
      .attr("x", (bar) => x(Math.min(0, bar.value)).toFixed(1))
      .attr("width", (bar) => Math.abs(x(bar.value) - x(0)).toFixed(1))
      .style("fill", (bar) => `var(--${bar.value < 0 ? "negative" : "positive"})`);
    rows
      .select(".value")
      .attr("x", width - 4)
      .text((bar) => bar.value.toFixed(2).replace("-", "−"));
  };
};
