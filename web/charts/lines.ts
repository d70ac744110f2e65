import { area, axisBottom, axisLeft, extent, format, line, scaleLinear } from "d3";
import { timeTicks } from "../figures/time-ticks.ts";
import { redrawn } from "./chart.ts";

export interface Point {
  x: number;
  y: number;
  low?: number;
  high?: number;
  about?: string;
  onSelect?(): void;
}

export interface Series {
  points: Point[];
  colour: string;
  name?: string;
  dots?: boolean;
}

export interface LinesData {
  label: string;
  series: Series[];
  height: number;
  xName?: string;
  /** The unit of time, where x is in milliseconds since 1970. */
  period?: string;
  yName?: string;
  /** A d3 format. */
  yFormat?: string;
  fromZero?: boolean;
  /** A place that the x axis must reach, such as the start of a run. */
  origin?: number;
  /** Values above this are drawn at it. */
  ceiling?: number;
  rules?: { y: number; name: string }[];
}

/** Lines with optional bands, against reference levels. */
export const lines = redrawn<LinesData>((svg, data, { width }) => {
  const { series, height, rules = [], ceiling = Number.POSITIVE_INFINITY } = data;
  const points = series.flatMap((one) => one.points);
  const capped = (value: number): number => Math.min(value, ceiling);
  const levels = [
    ...points.flatMap(({ y, low = y, high = y }) => [capped(low), capped(high)]),
    ...rules.map((rule) => rule.y),
    ...(data.fromZero ? [0] : []),
  ];
  const spread = ([low = 0, high = 1]: (number | undefined)[]): number[] =>
    high > low ? [low, high] : [low, low + (Math.abs(low) / 10 || 1)];
  const [top, bottom, left] = [data.yName ? 28 : 8, height - (data.xName ? 38 : 22), 46];
  const right =
    width - (series.some((one) => one.name) ? 60 : data.period && data.period !== "year" ? 34 : 16);
  const x = scaleLinear(
    spread(
      extent([
        ...points.map((point) => point.x),
        ...(data.origin === undefined ? [] : [data.origin]),
      ]),
    ),
    [left, right],
  );
  const yTicks = Math.max(2, Math.round((bottom - top) / 55));
  const scale = scaleLinear(spread(extent(levels)), [bottom, top]).nice(yTicks * 2);
  const y = (value: number): number => Number(scale(capped(value)).toFixed(1));
  const xTicks = Math.max(2, width / 90);
  const { ticks, name: tickName } = data.period
    ? timeTicks(x.domain(), xTicks, data.period)
    : { ticks: x.ticks(xTicks), name: format("~f") };
  const xAxis = axisBottom<number>(x).tickValues(ticks).tickFormat(tickName);

  svg
    .append("g")
    .attr("class", "axis grid")
    .attr("transform", `translate(${left},0)`)
    .call(
      axisLeft(scale)
        .ticks(yTicks, data.yFormat ?? ",~r")
        .tickSize(left - right)
        .tickPadding(8),
    );
  svg
    .append("g")
    .attr("class", "axis")
    .attr("transform", `translate(0,${bottom})`)
    .call(xAxis.tickSizeOuter(0));
  if (data.yName) svg.append("text").attr("class", "muted").attr("y", 12).text(data.yName);
  if (data.xName)
    svg
      .append("text")
      .attr("class", "muted")
      .attr("x", right)
      .attr("y", height - 3)
      .attr("text-anchor", "end")
      .text(data.xName);
  for (const rule of rules) {
    svg
      .append("path")
      .attr("class", "rule")
      .attr("d", `M${left},${y(rule.y)}H${right}`);
    svg
      .append("text")
      .attr("class", "muted halo")
      .attr("x", right)
      .attr("y", y(rule.y) - 5)
      .attr("text-anchor", "end")
      .text(rule.name);
  }
  const named: number[] = [];
  for (const { points: own, colour, name, dots } of series) {
    if (own.some((point) => point.low !== undefined)) {
      svg
        .append("path")
        .attr("opacity", 0.18)
        .style("fill", colour)
        .attr(
          "d",
          area<Point>(
            (p) => x(p.x),
            (p) => y(p.low ?? p.y),
            (p) => y(p.high ?? p.y),
          ).digits(1)(own),
        );
    }
    svg
      .append("path")
      .attr("class", "line")
      .style("stroke", colour)
      .attr(
        "d",
        line<Point>(
          (p) => x(p.x),
          (p) => y(p.y),
        ).digits(1)(own),
      );
    if (dots || own.length === 1) {
      svg
        .append("g")
        .selectAll("circle")
        .data(own)
        .join("circle")
        .attr("class", (p) => (p.onSelect ? "dot active" : "dot"))
        .attr("cx", (p) => x(p.x).toFixed(1))
        .attr("cy", (p) => y(p.y))
        .attr("r", 2.5)
        .style("fill", colour)
        .on("click", (_, p) => p.onSelect?.())
        .append("title")
        .text((p) => p.about ?? "");
    }
    const last = own.at(-1);
    if (!name || !last || named.some((other) => Math.abs(other - y(last.y)) < 12)) continue;
    named.push(y(last.y));
    svg
      .append("text")
      .attr("x", x(last.x) + 6)
      .attr("y", y(last.y) + 4)
      .text(name);
  }
  return height;
});
