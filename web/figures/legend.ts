import { max, range } from "d3";
import { apart, block, LINE, linesFor } from "./axes.ts";
import { gridLine, live, type Mark, mark, roughWidth } from "./marks.ts";

export interface Entry {
  name: string;
  colour: string;
  /** The height at which what it names ends. */
  y: number;
  onSelect?(): void;
}

const entry = ({ name, colour, onSelect }: Entry, x: number, y: number, more: Mark[]): Mark =>
  live(mark("g", {}, mark("circle", { cx: x, cy: y, r: 4, fill: colour }), more), name, onSelect);

/** The room that names need beside a figure of this size, or 0 if they must go below it. */
export function roomBeside(names: string[], width: number, height: number): number {
  const room = Math.min(0.3 * width, (max(names, (name) => roughWidth(name)) ?? -28) + 28);
  const lines = names.flatMap((name) => linesFor(name, room - 26)).length;
  return (width >= 520 || room < 80) && lines * LINE + 2 * names.length <= height ? room : 0;
}

/** Each name beside the end of its line or band. */
export function legendBeside(entries: Entry[], [left, right]: number[], within: number[]): Mark[] {
  const falling = entries
    .map((one) => ({ ...one, lines: linesFor(one.name, right - left - 26) }))
    .sort((a, b) => a.y - b.y);
  return apart(falling, within).map((y, i) => {
    const one = falling[i];
    return entry(one, left + 15, y, [
      gridLine(`M${left + 1},${one.y.toFixed(1)}L${left + 11},${y.toFixed(1)}`, one.colour),
      ...block(left + 24, y, one.lines),
    ]);
  });
}

/** Names with their colours, in rows from `top` down. */
export function legendBelow(
  entries: Entry[],
  width: number,
  top: number,
): { marks: Mark[]; bottom: number } {
  const columns = Math.max(1, Math.floor(width / 175));
  let bottom = top;
  const marks = range(0, entries.length, columns).flatMap((first) => {
    const row = entries.slice(first, first + columns);
    const [lines, y] = [row.map(({ name }) => linesFor(name, width / columns - 24)), bottom + 8];
    bottom += (max(lines, ({ length }) => length) ?? 1) * LINE + 5;
    return row.map((one, i) => {
      const x = (i * width) / columns + 5;
      return entry(one, x, y, block(x + 10, y + ((lines[i].length - 1) * LINE) / 2, lines[i]));
    });
  });
  return { marks, bottom };
}
