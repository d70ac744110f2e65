import { max } from "d3";
import { type Figure, mark, roughWidth, text, wrapped } from "../figures/marks.ts";
import { drawn } from "./drawn.ts";

export interface WordSheetData {
  label: string;
  rows: { colour: string; name: string; words: string }[];
}

const [LINE, GAP, NAMES] = [15, 5, 220];
/** Bold letters are about as wide as plain ones of this size. */
const BOLD = 13;

/** Topics and their words as a figure. */
export const wordSheet = drawn<WordSheetData>(({ label, rows }, width): Figure => {
  const left = 32 + Math.min(NAMES, max(rows, ({ name }) => roughWidth(name, BOLD)) ?? 0);
  let top = 0;
  const marks = rows.flatMap(({ colour, name, words }) => {
    const [names, lines] = [wrapped(name, NAMES, BOLD), wrapped(words, width - left)];
    const y = top + LINE;
    top += Math.max(names.length, lines.length) * LINE + GAP;
    return [
      mark("circle", { cx: 5, cy: y - 4, r: 4, fill: colour }),
      ...names.map((line, i) => text(18, y + i * LINE, line, { "font-weight": 600 })),
      ...lines.map((line, i) => text(left, y + i * LINE, line)),
    ];
  });
  return { label, height: top + GAP, marks };
});
