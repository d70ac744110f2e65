import { extent, max, scaleLinear, sum } from "d3";
import { block, dashed, LINE, linesFor } from "./axes.ts";
import {
  END,
  type Figure,
  gridLine,
  live,
  type Mark,
  MIDDLE,
  MUTED,
  mark,
  roughWidth,
  text,
} from "./marks.ts";

export interface Row {
  /** A heading that goes above it. */
  heading?: string;
  /** A number before the name. */
  id?: number | null;
  name: string;
  value: number;
  low: number | null;
  high: number | null;
  colour: string;
  /** Its dot is hollow. */
  doubtful?: boolean;
  lit?: boolean;
  /** The value as shown, and then any figures for which there may be room. */
  cells: string[];
  about?: string;
  onSelect?(): void;
}

export interface IntervalsData {
  label: string;
  rows: Row[];
  /** The headings of the cells. */
  heads?: string[];
  tick(value: number): string;
  /** A value that the axis must reach, and one that also has a line. */
  origin?: number;
  rule?: number;
  /** What is written below the axis, at its left and its right end. */
  ends?: [string, string];
  /** The title of the axis. */
  axis?: string;
  /** Values above this are drawn at it. */
  ceiling?: number;
  small?: boolean;
}

/** A dot and its interval for each of several named things. */
export function intervals(data: IntervalsData, width: number): Figure {
  const { label, rows, heads, tick, rule, ends, ceiling = Number.POSITIVE_INFINITY } = data;
  const indent = rows.some(({ id }) => id) ? 32 : 0;
  const longest = max(rows, ({ name }) => roughWidth(name)) ?? 0;
  const left = Math.min(width * (width > 560 ? 0.36 : 0.44), indent + longest + 16);
  const columns = (rows[0]?.cells ?? []).slice(0, width > 560 ? undefined : 1).map((_, i) => {
    const widest = max(rows, ({ cells }) => roughWidth(cells[i])) ?? 0;
    return 14 + Math.max(widest, Math.min(i ? 90 : 66, roughWidth(heads?.[i] ?? "")));
  });
  const right = width - sum(columns) - 8;
  const endOf = (i: number): number => width - 2 - sum(columns.slice(i + 1));
  const headings = columns.map((wide, i) => (heads ? linesFor(heads[i], wide - 8) : []));
  const top = (max(headings, ({ length }) => length) ?? 0) * LINE + 4;
  const [low = 0, high = 1] = extent(
    [
      ...rows.flatMap((row) => [row.low ?? row.value, Math.min(ceiling, row.high ?? row.value)]),
      ...[data.origin ?? [], rule ?? []].flat(),
    ].map((value) => Math.min(ceiling, value)),
  );
  const count = Math.max(3, (right - left) / 80);
  const x = scaleLinear([low, high > low ? high : low + 1], [left, right])
    .nice()
    .clamp(true);

  let bottom = top;
  const headed = (heading: string): Mark[] => {
    const lines = linesFor(heading, width);
    bottom += lines.length * LINE + 18;
    const y = bottom - 4 - (lines.length * LINE) / 2;
    return block(0, y, lines, { class: "halo", "font-weight": 600 });
  };
  const marks = rows.flatMap((row) => {
    const above = row.heading ? headed(row.heading) : [];
    const lines = linesFor(row.name, left - indent - 12);
    const height = lines.length * LINE + (data.small ? 6 : 11);
    const [y, { colour }] = [bottom + height / 2, row];
    bottom += height;
    const shape = mark(
      "g",
      {},
      (row.onSelect || row.lit) &&
        mark("rect", {
          y: y - height / 2,
          width,
          height,
          rx: 4,
          fill: "var(--accent)",
          opacity: row.lit ? 0.1 : 0,
        }),
      Boolean(row.id) && text(24, y + 4, String(row.id), { ...MUTED, ...END }),
      block(indent, y, lines),
      row.low !== null &&
        row.high !== null &&
        mark("path", {
          d: `M${x(row.low).toFixed(1)},${y}H${x(row.high).toFixed(1)}`,
          stroke: colour,
          "stroke-width": 3,
          "stroke-linecap": "round",
          opacity: 0.45,
        }),
      mark("circle", {
        cx: x(row.value),
        cy: y,
        r: 4,
        stroke: colour,
        "stroke-width": 1.5,
        fill: row.doubtful ? "var(--paper)" : colour,
      }),
      columns.map((_, i) =>
        text(endOf(i), y + 4, row.cells[i], { ...((i > 0 || row.doubtful) && MUTED), ...END }),
      ),
    );
    return [...above, row.about ? live(shape, row.about, row.onSelect) : shape];
  });

  const [from, to] = width > 560 ? [Math.max(0, left - 30), right + 30] : [0, width];
  const feet = (ends ?? []).map((words) =>
    words ? linesFor(words, (to - from) / (ends?.[0] ? 2.1 : 1)) : [],
  );
  const foot = bottom + 24 + (ends ? 6 + (max(feet, ({ length }) => length) ?? 0) * LINE : 0);
  const title = data.axis ? linesFor(data.axis, to - from) : [];
  return {
    label,
    named: true,
    height: foot + (data.axis ? 6 + title.length * LINE : 0),
    marks: [
      ...block((from + to) / 2, foot + 2 + (title.length * LINE) / 2, title, MIDDLE),
      ...x
        .ticks(count)
        .flatMap((at) => [
          gridLine(`M${x(at).toFixed(1)},${top}V${bottom + 3}`),
          text(x(at), bottom + 17, tick(at), { ...MUTED, ...MIDDLE }),
        ]),
      ...(rule === undefined ? [] : [dashed(`M${x(rule).toFixed(1)},${top}V${bottom + 3}`)]),
      ...headings.flatMap((lines, i) =>
        block(endOf(i), top - 4 - (lines.length * LINE) / 2, lines, { ...MUTED, ...END }),
      ),
      ...feet.flatMap((lines, i) =>
        block(i ? to : from, bottom + 27 + (lines.length * LINE) / 2, lines, {
          ...MUTED,
          ...(i && END),
        }),
      ),
      ...marks,
    ],
  };
}
