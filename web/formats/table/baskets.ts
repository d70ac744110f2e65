import { checkLimit } from "../../../shared/limits.ts";
import type { Input } from "../bytes/input.ts";
import { headLines } from "../bytes/text.ts";
import type { Context, Matrix } from "../context.ts";
import { Entries } from "../matrix/entries.ts";
import { cutLines, delimitedTable, SEPARATORS } from "./delimited.ts";
import { isNumber, type Row } from "./table.ts";

// A basket a line, with its items between separators, as arules and the FIMI collection have them.

type Separator = keyof typeof SEPARATORS;

interface Layout {
  header: boolean;
  /** The first cell names the basket. */
  ids: boolean;
  /** How surely the rows are baskets; 0 if they are not. */
  merit: number;
}

/** Excel's hint at the separator, a comment, or Markdown's fence. */
const NO_BASKET = /^(sep=|# |```)/;

const itemsIn = ({ cells }: Row): string[] =>
  (NO_BASKET.test(cells[0]) ? [] : cells)
    .map((cell) => cell.trim())
    .filter((cell) => cell && cell !== "NA" && cell !== "NaN");

const isItem = (cell: string): boolean =>
  cell.length <= 80 && cell.split(" ").length <= 8 && !/[!?。]$|\p{L}{4}\.$|[\t|]/u.test(cell);

function layoutOf(lines: string[], name: Separator): Layout {
  const all = cutLines(lines, SEPARATORS[name], 1000)
    .map(itemsIn)
    .filter((row) => row.length > 0);
  const header =
    all.length > 0 &&
    all[0].length > 1 &&
    all[0]
      .slice(1)
      .every(
        (cell, i) =>
          /^(item|product|v|x)[ _]?\d+$|^items?$/i.test(cell) ||
          (all[0].length > 3 && all[0][0] === "0" && cell === String(i + 1)),
      );
  const rows = all.slice(+header);
  const first = new Set(rows.map((row) => row[0]));
  const ids =
    name !== "space" && first.size === rows.length && rows.every((row) => /\d/.test(row[0]));
  const baskets = rows.map((row) => row.slice(+ids));
  const items = baskets.flat();
  const none = { header, ids, merit: 0 };
  if (rows.length < 5 || items.length < 1.5 * rows.length) return none;
  if (items.filter(isItem).length < 0.99 * items.length) return none;
  // An item comes once in a basket, where an answer such as "Agree" fills a row.
  if (baskets.reduce((sum, basket) => sum + new Set(basket).size, 0) < 0.9 * items.length)
    return none;
  const lengths = new Set(baskets.map((basket) => basket.length));
  const numbered = items.filter(isNumber).length;
  // Rows of numbers are items only if they are whole, and so ragged that they can be no table.
  if (numbered > 0.1 * items.length) {
    const widths = new Set(
      cutLines(lines, SEPARATORS[name], 1000).map(({ cells }) => cells.length),
    );
    if (widths.size < 4 || !items.every((item) => /^\d+$/.test(item))) return none;
  } else if (name === "space") return none;
  // A table's values keep to their columns.
  const places = new Map<string, number>();
  const roaming = new Set<string>();
  for (const basket of baskets)
    for (const [place, item] of basket.entries())
      if ((places.get(item) ?? place) !== place) roaming.add(item);
      else places.set(item, place);
  const share = items.filter((item) => roaming.has(item)).length / items.length;
  const gaps = cutLines(lines, SEPARATORS[name], 300).filter(({ cells }) =>
    cells.some((cell, i) => i > 0 && cell.trim() && !cells[i - 1].trim()),
  );
  const enough = lengths.size > 2 ? 0.4 : 0.8;
  const paired = lengths.size === 1 && baskets[0].length < 3;
  return {
    header,
    ids,
    merit: share >= enough && !paired && gaps.length < rows.length / 20 ? share : 0,
  };
}

/** The first rows tell this of most files, for far less than a layout costs. */
function isProse(lines: string[], name: Separator): boolean {
  const cells = cutLines(lines, SEPARATORS[name], 20).flatMap(itemsIn);
  const fits = name === "space" ? isNumber : isItem;
  return cells.filter(fits).length < 0.75 * cells.length && cells.length >= 20;
}

function guessSeparator(lines: string[]): Separator | undefined {
  return (Object.keys(SEPARATORS) as Separator[]).find(
    (name) =>
      lines.slice(0, 20).some((line) => line.includes(SEPARATORS[name])) &&
      !isProse(lines, name) &&
      layoutOf(lines, name).merit > 0,
  );
}

export const looksLikeBaskets = (lines: string[]): boolean =>
  lines.slice(0, 20).every((line) => line.length < 5000) && guessSeparator(lines) !== undefined;

export async function readBaskets(input: Input, context: Context): Promise<Matrix> {
  const file = input.name;
  const lines = headLines(input);
  const name = context.decide(
    "separator",
    guessSeparator(lines) ?? "comma",
    Object.keys(SEPARATORS),
    "It cuts the rows into items that recur.",
  ) as Separator;
  const layout = layoutOf(lines, name);
  const why = layout.header
    ? "The first row numbers the items."
    : "The first row looks like the others.";
  let above = context.decide("header", layout.header ? "yes" : "no", ["yes", "no"], why) === "yes";
  const entries = new Entries(file, context.options.presence);
  const items = new Map<string, number>();
  const ids: string[] = [];
  await delimitedTable(input, lines, SEPARATORS[name]).each((row) => {
    const cells = itemsIn(row);
    if (cells.length === 0) return;
    if (above) {
      above = false;
      return;
    }
    for (const item of cells.slice(+layout.ids)) {
      const word = item.normalize();
      if (!items.has(word)) items.set(word, items.size);
      entries.add(ids.length, items.get(word) as number, 1, row.line);
    }
    checkLimit("documents", ids.push(cells[0]), { file, line: row.line });
  });
  return {
    entries,
    rows: ids.length,
    columns: items.size,
    rowNames: layout.ids ? ids : undefined,
    columnNames: [...items.keys()],
    rowsAre: "documents",
  };
}
