import { extent, max, scaleLinear } from "d3";
import { points } from "../analysis/captions.ts";
import { type Contrast, largest } from "../analysis/contrast.ts";
import type { Subject } from "../analysis/study.ts";
import { percent } from "../base/wording.ts";
import {
  clipped,
  END,
  type Figure,
  gridLine,
  live,
  MIDDLE,
  MUTED,
  mark,
  roughWidth,
  text,
  themeColour,
} from "./marks.ts";

export interface DifferencesData {
  contrast: Contrast;
  /** How many of the largest are drawn. */
  most: number;
  selected?: number | null;
  onNode?(node: Subject): void;
}

const ROW = 25;

/** A column's heading, in two lines if it needs them. */
function headed(name: string, width: number): string[] {
  const words = name.split(" ");
  const half = Math.ceil(words.length / 2);
  const lines =
    roughWidth(name) <= width
      ? [name]
      : [words.slice(0, half).join(" "), words.slice(half).join(" ")];
  return lines.filter(Boolean).map((line) => clipped(line, width));
}

/** Each topic's difference between two sides, with its interval and the two shares. */
export function differences(
  { contrast, most, selected, onNode }: DifferencesData,
  width: number,
): Figure {
  const rows = largest(contrast.differences, most).map(({ subject, estimate, ...row }) => ({
    ...row,
    node: subject,
    difference: estimate,
    low: row.low ?? estimate,
    high: row.high ?? estimate,
  }));
  const [first, second] = contrast.sides.map(({ name }) => name);
  const column = width > 560 ? 84 : 0;
  const left = Math.min(
    width * (column ? 0.32 : 0.42),
    (max(rows, ({ node }) => roughWidth(node.name)) ?? 0) + 48,
  );
  const right = width - 2 * column - 52;
  const [top, bottom] = [36, 36 + rows.length * ROW];
  const [low = 0, high = 0] = extent([0, ...rows.flatMap((row) => [row.low, row.high])]);
  const x = scaleLinear([low, high > low ? high : 1], [left, right]).nice();
  const count = Math.max(2, (right - left) / 80);
  const columnAt = (side: number): number => width - 2 - (1 - side) * column;
  const marks = rows.map(({ node, difference, low: from, high: to, shares, clear }, i) => {
    const [y, colour] = [top + (i + 0.5) * ROW, themeColour(node.hue)];
    const row = mark(
      "g",
      {},
      mark("rect", {
        x: 0,
        y: y - ROW / 2,
        width,
        height: ROW,
        rx: 4,
        fill: "var(--accent)",
        opacity: node.id === selected ? 0.1 : 0,
      }),
      text(24, y + 4, String(node.id), { ...MUTED, ...END }),
      text(32, y + 4, clipped(node.name, left - 42), clear ? {} : MUTED),
      mark("path", {
        d: `M${x(from).toFixed(1)},${y}H${x(to).toFixed(1)}`,
        stroke: colour,
        "stroke-width": 3,
        "stroke-linecap": "round",
        opacity: 0.45,
      }),
      mark("circle", {
        cx: x(difference),
        cy: y,
        r: 4,
        stroke: colour,
        "stroke-width": 1.5,
        fill: clear ? colour : "var(--paper)",
      }),
      text(right + 48, y + 4, points(difference), { ...(!clear && MUTED), ...END }),
      column > 0 &&
        shares.map((mean, side) =>
          text(columnAt(side), y + 4, percent(mean), { ...MUTED, ...END }),
        ),
    );
    const about = `${node.name}: ${percent(shares[0])} against ${percent(shares[1])}, ${points(difference)} points (${points(from)} to ${points(to)})`;
    return live(row, about, onNode && (() => onNode(node)));
  });
  const half = column ? (right - left) / 2 + 30 : width / 2 - 4;
  return {
    label: `${first} against ${second}: ${rows.map(({ node, difference }) => `${node.name} ${points(difference)}`).join("; ")}`,
    height: bottom + 44,
    marks: [
      ...x.ticks(count).flatMap((tick) => [
        gridLine(
          `M${x(tick).toFixed(1)},${top}V${bottom + 3}`,
          tick === 0 ? "var(--muted)" : undefined,
        ),
        text(x(tick), bottom + 17, tick === 0 ? "0" : points(tick).replace(/\.0$/, ""), {
          ...MUTED,
          ...MIDDLE,
        }),
      ]),
      text(right + 48, 26, "Points", { ...MUTED, ...END }),
      ...(column ? [first, second] : []).flatMap((name, side) =>
        headed(name, column - 6).map((line, i, all) =>
          text(columnAt(side), 26 - 14 * (all.length - 1 - i), line, { ...MUTED, ...END }),
        ),
      ),
      text(column ? left - 30 : 0, bottom + 38, clipped(`← More in ${second}`, half), MUTED),
      text(
        column ? right + 30 : width,
        bottom + 38,
        `${clipped(`More in ${first}`, half - 16)} →`,
        { ...MUTED, ...END },
      ),
      ...marks,
    ],
  };
}
