import { InputError } from "../../../shared/errors.ts";
import type { Context } from "../context.ts";
import {
  extraHeaderRows,
  isUsualName,
  lacksFirstCell,
  looksLikeHeader,
  namesTexts,
} from "./header.ts";
import { isNumber, profile, type Row, type Sheet, type Table } from "./table.ts";

function filled(row: Row): number {
  let count = 0;
  for (const cell of row.cells) if (cell.trim() !== "") count++;
  return count;
}

/** Markdown's, around a table that was copied from a chat. */
const isFence = ({ cells }: Row): boolean => cells.length === 1 && /^```\w*$/.test(cells[0]);

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}

/** Titles and notes above a table fill few cells, and a fuller row comes soon after. */
function firstRow(rows: Row[]): number {
  const early = rows.slice(0, 15).map(filled);
  const fullest = Math.max(...early);
  if (fullest === 1)
    return Math.max(
      0,
      rows.slice(0, 4).findIndex(({ cells }) => namesTexts(cells.join(""))),
    );
  const usual = median(rows.map((row) => row.cells.length));
  // Headings such as "About you" span several columns, above those columns' own names.
  const names = early.indexOf(fullest);
  const spans = ({ cells }: Row, i: number): boolean =>
    early[i] <= 0.6 * fullest &&
    i < names &&
    !cells.some((cell) => isUsualName(cell) || isNumber(cell)) &&
    rows[names].cells.some((cell) => isUsualName(cell) || cell.trim().endsWith("?")) &&
    !rows[names].cells.some(isNumber) &&
    looksLikeHeader(rows[names].cells, rows.slice(names + 1));
  const title = (row: Row, i: number): boolean =>
    spans(row, i) ||
    /^sep=/i.test(row.cells[0]) ||
    (row.cells[0].startsWith("# ") && i + 1 < rows.length) ||
    (early[i] === 1 && (fullest > 2 || row.cells[0].trim() !== "")) ||
    (early[i] <= fullest / 2 && row.cells.length < usual - 1) ||
    (early[i] === 2 && fullest > 4 && !isNumber(row.cells[1] ?? ""));
  return Math.max(
    0,
    rows.slice(0, 15).findIndex((row, i) => !title(row, i)),
  );
}

/** NumPy writes its header as a comment, just above the numbers. */
function uncommented(rows: Row[], separator: string): Row[] {
  const at = rows.findIndex(({ cells }) => !cells[0].startsWith("#")) - 1;
  if (at < 0 || !rows[at + 1].cells.some(isNumber)) return rows;
  const [first, ...rest] = rows[at].cells;
  const cells = separator === " " && first === "#" ? rest : [first.replace(/^#+ /, ""), ...rest];
  return cells.length > 1 && cells.length === rows[at + 1].cells.length
    ? [{ ...rows[at], cells }, ...rows.slice(at + 1)]
    : rows;
}

/** Finds where a table's header and body are. Null if it has no cells. */
export function layOut(table: Table, context: Context): Sheet | null {
  const sample = table.sample.filter((row) => filled(row) > 0 && !isFence(row));
  const all = table.named ? sample : uncommented(sample, table.separator);
  if (all.length === 0) return null;
  const rows = all.slice(table.named ? 0 : firstRow(all));
  const top = rows[0];
  const above = all
    .slice(0, all.length - rows.length)
    .map(({ cells }) => cells.filter(Boolean).join(", "))
    .filter((text) => !/^(sep=|#)/i.test(text));
  if (above.length > 0) context.leaveOut("title-rows", { file: table.file, names: above });
  const guess = table.named || looksLikeHeader(top.cells, rows.slice(1));
  const why = guess ? "The first row looks like names." : "The first row looks like the others.";
  const header =
    table.named || context.decide("header", guess ? "yes" : "no", ["yes", "no"], why) === "yes";
  const repeatsHeader = (row: Row): boolean =>
    header &&
    row.cells.length === top.cells.length &&
    row.cells.every((cell, i) => cell === top.cells[i]);
  const names = header ? top.cells.map((cell) => cell.trim()) : [];
  const below = rows.filter((row) => !repeatsHeader(row));
  const count = header && !table.named ? extraHeaderRows(names, below) : 0;
  const extra =
    count > 0 && !context.takesIn("header-rows", { file: table.file, count }) ? count : 0;
  const body = below.slice(extra);
  const firstLine = extra > 0 ? below[extra - 1].line + 1 : top.line + +header;
  const usual = median(body.map((row) => row.cells.length));
  if (header && usual === names.length + 1 && body.some((row) => row.cells[usual - 1]?.trim())) {
    names.splice(lacksFirstCell(names, body) ? 0 : names.length, 0, "");
  }
  // Qualtrics has each question under its code.
  const wordings =
    table.wordings ??
    (extra > 0
      ? below[0].cells.map((cell) =>
          /^(\{|Open-Ended Response$)/.test(cell) ? undefined : cell.trim(),
        )
      : []);
  const width = header ? names.length : Math.max(usual, top.cells.length);
  const columns = Array.from({ length: width }, (_, i) => ({
    ...profile(body, i, names[i] ?? ""),
    wording: wordings[i],
  }));
  const used = columns.filter((column) => column.name !== "" || column.values.length > 0);
  const edge = (used.at(-1)?.index ?? 0) + 1;

  return {
    file: table.file,
    separator: table.separator,
    header,
    columns: used,
    width: edge,
    sample: body,
    sampled: body.length,
    each: (visit) =>
      table.each((row) => {
        if (
          row.line < firstLine ||
          repeatsHeader(row) ||
          isFence(row) ||
          (!table.named && row.cells.every((cell) => cell.trim() === ""))
        )
          return;
        if (row.cells.length > edge && row.cells.slice(edge).some((cell) => cell.trim() !== "")) {
          // Where nothing is quoted, a tab within the last column's text is part of that text.
          if (table.separator !== "\t" || (used.at(-1)?.meanLength ?? 0) < 30) {
            throw new InputError(
              `This row has ${row.cells.length} cells, but the table has ${edge} columns. ` +
                "Put quotation marks around any cell that holds the separator.",
              { file: table.file, line: row.line },
            );
          }
          row.cells.push(row.cells.splice(edge - 1).join(" "));
        }
        visit(row);
      }),
  };
}
