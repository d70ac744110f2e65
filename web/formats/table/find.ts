import { type Input, widenHead } from "../bytes/input.ts";
import { headLines } from "../bytes/text.ts";
import type { Context } from "../context.ts";
import { cutLines, delimitedTable, SEPARATORS } from "./delimited.ts";
import { isUsualName, namesTexts } from "./header.ts";
import { tableKind } from "./kind.ts";
import { layOut } from "./sheet.ts";
import type { Row, Sheet } from "./table.ts";

type Separator = keyof typeof SEPARATORS;

/** Text may hold commas or spaces by chance, and decimal commas come with semicolons. */
const PRIOR: Record<Separator, number> = { tab: 1, semicolon: 1, bar: 1, comma: 0.8, space: 0.6 };

const filled = (rows: Row[]): Row[] =>
  rows.filter(({ cells }) => cells.some((cell) => cell.trim()));

/** How well a separator cuts the lines into a table; 0 if it does not. */
function merit(lines: string[], name: Separator): number {
  const separator = SEPARATORS[name];
  if (!lines.slice(0, 3000).some((line) => line.includes(separator))) return 0;
  const rows = filled(cutLines(lines, separator));
  // Titles and the header come first, so the later rows say more.
  const body = rows.slice(Math.min(8, Math.floor(rows.length / 3)));
  const tally = new Map<number, number>();
  for (const { cells } of body) tally.set(cells.length, (tally.get(cells.length) ?? 0) + 1);
  const [width, count] = [...tally].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [0, 0];
  const cells = body.flatMap((row) => row.cells.slice(0, 300));
  const numbers = cells.filter((cell) => /^\s*[\d.,e+-]*\s*$/i.test(cell)).length / cells.length;
  const agree = body.filter((row) => row.cells.length > width / 2).length / body.length;
  const top = rows.slice(0, 8).find((row) => row.cells.length > 1)?.cells ?? [];
  const headed =
    top.length > 1 &&
    name !== "space" &&
    top.some((cell) => isUsualName(cell.trim())) &&
    top.every((cell) => cell.length < 60);
  // Rows may be ragged, where a writer leaves out the blank cells at their ends.
  const steady =
    (numbers >= 0.5 && width > 2) || (headed && top.length >= width)
      ? Math.max(agree * 0.9, count / body.length)
      : count / body.length;
  if (width < 2 || steady < 0.6 || (name === "space" && numbers < 0.3)) return 0;
  // A list within a cell has a space after each separator, and the header lacks it.
  const inner = body.flatMap((row) => row.cells.slice(1, 20)).filter(Boolean);
  const spaced =
    name !== "bar" && inner.filter((cell) => cell.startsWith(" ")).length > 0.9 * inner.length;
  const torn = cells.filter((cell) => /"[,;\t|]"/.test(cell)).length > body.length / 2;
  const fits = rows
    .slice(0, rows.length - body.length || 1)
    .every((row) => Math.abs(row.cells.length - width) <= +(row.cells.length > 1));
  return steady * PRIOR[name] * (fits || headed ? 1 : 0.7) * (spaced ? 0.78 : 1) * (torn ? 0.3 : 1);
}

function guessSeparator(lines: string[]): Separator | null {
  const declared = /^"?sep=(.)/i.exec(lines[0])?.[1];
  const scored = (Object.keys(SEPARATORS) as Separator[]).map((name) => ({
    name,
    score: SEPARATORS[name] === declared ? 2 : merit(lines, name),
  }));
  const best = scored.reduce((a, b) => (b.score > a.score ? b : a));
  return best.score > 0 ? best.name : null;
}

/** A table of one column has no separator to go by: it has a name above it, or quoted cells. */
function isOneColumn(lines: string[]): boolean {
  const rows = filled(cutLines(lines, ","));
  const [name, ...more] = rows[0]?.cells ?? [];
  if (more.length > 0 || name === undefined || /[;\t]/.test(lines[0].replace(/^".*"$/, "")))
    return false;
  if (
    rows
      .slice(0, 4)
      .some(({ cells }) => cells.length === 1 && namesTexts(cells[0]) && !/[;\t]/.test(cells[0]))
  )
    return true;
  const lengths = rows.slice(1).map(({ cells }) => cells[0].length);
  const short =
    name.length <
    Math.min(60, lengths.reduce((sum, length) => sum + length, 0) / lengths.length / 3);
  const quoted = lines.some((line) => /^"[^"]*(,|$)/.test(line));
  return rows.every(({ cells }) => cells.length === 1) && (short || quoted);
}

/** Whether the separators are those of sentences, as in lines of prose that agree in their commas by chance. */
function isProse(lines: string[], sheet: Sheet): boolean {
  const spaced = lines
    .slice(0, 50)
    .every((line) => !/[,;][^\s\d"”’]|\D[,;]\d|[,;]"[^\s]/.test(line));
  return (
    spaced &&
    sheet.separator !== "|" &&
    !(
      sheet.header &&
      sheet.columns.some(({ name }) => isUsualName(name)) &&
      lines[0].length < 200 &&
      !/[.!?]$/.test(lines[0].trim())
    )
  );
}

/** The table in delimited text, if there is one or the user `wanted` one. */
export async function findSheet(
  input: Input,
  context: Context,
  wanted: boolean,
): Promise<Sheet | null> {
  const tabular = wanted || /\.[ct]sv(\.gz)?$/i.test(input.name);
  let lines = headLines(input, Infinity);
  // One record may be longer than all that was looked at.
  while ((tabular ? cutLines(lines, ",", 6) : lines).length < 6 && (await widenHead(input)))
    lines = headLines(input, Infinity);
  const lone =
    tabular && isOneColumn(lines.slice(lines.findIndex((line) => !line.startsWith("# "))));
  const guess = lone ? "tab" : (guessSeparator(lines) ?? (wanted ? "comma" : null));
  if (!guess && !context.options.separator) return null;
  const why = "It cuts the rows into the same number of cells.";
  const name = context.decide("separator", guess ?? "", Object.keys(SEPARATORS), why) as Separator;
  const sheet = layOut(delimitedTable(input, lines, SEPARATORS[name]), context);
  if (!sheet || wanted || name === "tab" || context.options.separator) return sheet;
  if (sheet.sampled === 0 && !tabular) return null;
  const kind = tableKind(sheet);
  if (name === "space") return kind === "text-table" || kind === "pairs" ? null : sheet;
  return kind !== "text-table" || (sheet.sampled > 0 && (tabular || !isProse(lines, sheet)))
    ? sheet
    : null;
}
