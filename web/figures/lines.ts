import { area, extent, line, scaleLinear } from "d3";
import { acrossOf, dashed, upOf } from "./axes.ts";
import { legendBelow, legendBeside, roomBeside } from "./legend.ts";
import { END, type Figure, live, type Mark, MUTED, mark, text } from "./marks.ts";

export interface Point {
  x: number;
  y: number;
  /** Null where there are too few observations for an interval, and then its dot is hollow. */
  low?: number | null;
  high?: number | null;
  /** It stands out from the others. */
  ringed?: boolean;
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

type Place = (value: number) => number;

function marksOf({ points, colour, dots }: Series, x: Place, y: Place): Mark[] {
  const banded = (point?: Point): boolean => typeof point?.low === "number";
  const across = (point: Point): number => x(point.x);
  const [low, high] = [(p: Point) => y(p.low as number), (p: Point) => y(p.high as number)];
  const band = area(across, low, high).defined(banded).digits(1)(points);
  // An interval with none beside it makes a band of no width.
  const whiskers = points
    .filter((point, i) => banded(point) && !banded(points[i - 1]) && !banded(points[i + 1]))
    .map(
      (point) => `M${across(point).toFixed(1)},${low(point).toFixed(1)}V${high(point).toFixed(1)}`,
    );
  const dot = (point: Point): Mark => {
    const at = { cx: across(point), cy: y(point.y) };
    const fill = point.low === null ? "var(--paper)" : colour;
    const seen = mark("circle", { ...at, r: 2.2, fill, stroke: colour });
    const reach = mark("circle", { ...at, r: 8, fill: colour, opacity: point.ringed ? 0.25 : 0 });
    return point.about ? live(mark("g", {}, seen, reach), point.about, point.onSelect) : seen;
  };
  return mark(
    "g",
    {},
    band && mark("path", { d: band, fill: colour, opacity: 0.16 }),
    whiskers.map((d) => mark("path", { d, stroke: colour, "stroke-width": 3, opacity: 0.4 })),
    mark("path", {
      d: line(across, (point) => y(point.y)).digits(1)(points) ?? "",
      fill: "none",
      stroke: colour,
      "stroke-width": 1.8,
      "stroke-linejoin": "round",
    }),
    (dots || points.length === 1) && points.map(dot),
  ).children as Mark[];
}

/** Lines with optional bands, against reference levels. */
export function lines(data: LinesData, width: number): Figure {
  const { label, height, period, rules = [], ceiling = Number.POSITIVE_INFINITY } = data;
  const series = data.series.filter(({ points }) => points.length > 0);
  const points = series.flatMap((one) => one.points);
  const [top, bottom, left] = [data.yName ? 28 : 8, height - (data.xName ? 38 : 22), 46];
  const names = series.flatMap(({ name }) => name ?? []);
  const room = roomBeside(names, width, bottom - top);
  const right = width - Math.max(room, period && period !== "year" ? 34 : 16);
  const places = [...new Set(points.map((point) => point.x))];
  const x = scaleLinear(extent([...places, data.origin ?? places[0] ?? 0]) as number[], [
    left,
    right,
  ]);
  const [least = 0, most = 1] = extent([
    ...points.flatMap(({ y, low, high }) =>
      [low ?? y, high ?? y].map((end) => Math.min(ceiling, end)),
    ),
    ...rules.map((rule) => rule.y),
    ...(data.fromZero ? [0] : []),
  ]);
  const count = Math.max(2, Math.round((bottom - top) / 55));
  const y = scaleLinear(
    [least, most > least ? most : least + (Math.abs(least) / 10 || 1)],
    [bottom, top],
  )
    .nice(2 * count)
    .clamp(true);
  const entries = series.flatMap(({ name, colour, points: own }) =>
    name === undefined ? [] : { name, colour, y: y(own[own.length - 1].y) },
  );
  const key = room
    ? { marks: legendBeside(entries, [right, width], [top - 8, bottom]), bottom: height }
    : legendBelow(entries, width, height + (names.length > 0 ? 6 : 0));
  const whole = places.every(Number.isInteger);
  const at = x
    .ticks(Math.max(2, (right - left) / 90))
    .filter((tick) => !whole || Number.isInteger(tick));
  return {
    label,
    height: key.bottom,
    marks: [
      ...(data.yName ? [text(0, 12, data.yName, MUTED)] : []),
      ...upOf(y, [left, right], data.yFormat ?? ",~r", count),
      ...acrossOf(x, bottom, { period, at }),
      ...(data.xName ? [text(right, height - 3, data.xName, { ...MUTED, ...END })] : []),
      ...rules.flatMap((rule) => [
        dashed(`M${left},${y(rule.y).toFixed(1)}H${right}`),
        text(right, y(rule.y) - 5, rule.name, { class: "muted halo", ...END }),
      ]),
      ...series.flatMap((one) => marksOf(one, x, y)),
      ...key.marks,
    ],
  };
}
