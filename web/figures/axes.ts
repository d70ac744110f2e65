import { format, type ScaleLinear } from "d3";
import { END, gridLine, type Mark, MIDDLE, MUTED, text, wrapped } from "./marks.ts";
import { timeTicks } from "./time-ticks.ts";

type Scale = ScaleLinear<number, number>;

/** The height of a line of text. */
export const LINE = 14;

/** An upright axis with its grid. `specifier` is a d3 format. */
export function upOf(y: Scale, [left, right]: number[], specifier: string, count = 5): Mark[] {
  const name = specifier === "~%" ? y.tickFormat(count, specifier) : format(specifier);
  return y
    .ticks(count)
    .flatMap((tick) => [
      gridLine(`M${left},${y(tick).toFixed(1)}H${right}`),
      text(left - 6, y(tick) + 4, name(tick), { ...MUTED, ...END }),
    ]);
}

/** The ticks of numbers or, with a `period`, of milliseconds since 1970. */
export function acrossOf(
  x: Scale,
  bottom: number,
  { period, specifier = "~f", at }: { period?: string; specifier?: string; at?: number[] } = {},
): Mark[] {
  const count = Math.max(2, (x.range()[1] - x.range()[0]) / 90);
  const { ticks, name } = period
    ? timeTicks(x.domain(), count, period)
    : { ticks: at ?? x.ticks(count), name: format(specifier) };
  return [...new Set(ticks)].flatMap((tick) => [
    gridLine(`M${x(tick).toFixed(1)},${bottom}v5`, "var(--edge)"),
    text(x(tick), bottom + 18, name(tick), { ...MUTED, ...MIDDLE }),
  ]);
}

export const dashed = (d: string): Mark => ({
  tag: "path",
  attributes: { d, fill: "none", stroke: "var(--muted)", "stroke-dasharray": "4 4" },
  children: [],
});

/** A value that runs to a paragraph is cut here. No name is that long. */
const MOST_LINES = 5;

export function linesFor(words: string, width: number): string[] {
  const lines = wrapped(words.slice(0, 500), width);
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), "…"] : lines;
}

/** Lines of text whose middle is at `y`. */
export const block = (x: number, y: number, lines: string[], more?: Mark["attributes"]): Mark[] =>
  lines.map((line, i) => text(x, y + 4 + (i - (lines.length - 1) / 2) * LINE, line, more));

/** Moves the middles of some blocks, given from the top down, until they fit between bounds without touching. */
export function apart(blocks: { y: number; lines: string[] }[], [top, bottom]: number[]): number[] {
  const halves = blocks.map(({ lines }) => (lines.length * LINE + 2) / 2);
  const moved = blocks.map(({ y }) => y);
  for (let i = moved.length - 1, floor = bottom; i >= 0; i--) {
    moved[i] = Math.min(moved[i], floor - halves[i]);
    floor = moved[i] - halves[i];
  }
  for (let i = 0, ceiling = top; i < moved.length; i++) {
    moved[i] = Math.max(moved[i], ceiling + halves[i]);
    ceiling = moved[i] + halves[i];
  }
  return moved;
}
