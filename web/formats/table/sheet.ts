import { InputError } from "../../../shared/errors.ts";
import type { Context } from "../context.ts";
import { COUNT_NAME, ID_NAME, OTHER_NAME, TEXT_NAME, TITLE_NAME, WORD_NAME } from "./names.ts";
import { isNumber, key, profile, type Row, type Sheet, type Table } from "./table.ts";

const NAMES = [ID_NAME, WORD_NAME, COUNT_NAME, TEXT_NAME, TITLE_NAME, OTHER_NAME];

function filled(row: Row): number {
  let count = 0;
  for (const cell of row.cells) if (cell.trim() !== "") count++;
  return count;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}

/** Titles and notes above a table fill few cells, and a fuller row comes soon after. */
function firstRow(rows: Row[]): number {
  const early = rows.slice(0, 15).map(filled);
  const fullest = Math.max(...early);
  const usual = median(rows.map((row) => row.cells.length));
  const title = (row: Row, i: number): boolean =>
    /^sep=/i.test(row.cells[0]) ||
    (row.cells[0].startsWith("# ") && i + 1 < rows.length) ||
    (fullest > 1 && early[i] === 1 && (fullest > 2 || row.cells[0].trim() !== "")) ||
    (early[i] <= fullest / 2 && row.cells.length < usual - 1) ||
    (early[i] === 2 && fullest > 4 && !isNumber(row.cells[1] ?? ""));
  return Math.max(
    0,
    rows.slice(0, 15).findIndex((row, i) => !title(row, i)),
  );
}

function looksLikeHeader(first: string[], body: Row[]): boolean {
  if (body.length === 0) return !first.every(isNumber);
  const columns = first.slice(0, 200).map((cell, i) => profile(body.slice(0, 100), i, cell.trim()));
  if (columns.some((column) => column.name.length > 100)) return false;
  // pandas numbers the columns that have no names.
  const numbered = first.slice(first[0].trim() === "" ? 1 : 0);
  if (numbered.length > 3 && numbered.every((cell, i) => cell === String(i))) return true;
  const numeric = columns.filter((column) => column.numeric && column.values.length > 0);
  const named = numeric.filter((column) => column.name !== "" && !isNumber(column.name));
  if (named.length > 0 && named.length >= numeric.length / 4) return true;
  const known = columns.filter((column) => NAMES.some((pattern) => pattern.test(key(column.name))));
  const recurs = columns.some((column) => column.values.includes(column.name));
  if (!recurs && known.some((column) => !/\d/.test(column.name))) return true;
  if (recurs || columns.some((column) => /\d/.test(column.name) && column.meanLength < 30))
    return false;
  return columns.some(
    (column) => column.meanLength > 30 && column.name.length < column.meanLength / 3,
  );
}

/** Finds where a table's header and body are. Null if it has no cells. */
export function layOut(table: Table, context: Context): Sheet | null {
  const all = table.sample.filter((row) => filled(row) > 0);
  if (all.length === 0) return null;
  const rows = all.slice(table.named ? 0 : firstRow(all));
  const top = rows[0];
  const guess = table.named || looksLikeHeader(top.cells, rows.slice(1));
  const why = guess ? "The first row looks like names." : "The first row looks like the others.";
  const header =
    table.named || context.decide("header", guess ? "yes" : "no", ["yes", "no"], why) === "yes";
  const repeatsHeader = (row: Row): boolean =>
    header &&
    row.cells.length === top.cells.length &&
    row.cells.every((cell, i) => cell === top.cells[i]);
  const body = rows.filter((row) => !repeatsHeader(row));

  const names = header ? top.cells.map((cell) => cell.trim()) : [];
  const usual = median(body.map((row) => row.cells.length));
  // R's write.table leaves out the header cell above the row names.
  if (header && usual === names.length + 1 && body.some((row) => row.cells[usual - 1]?.trim())) {
    names.unshift("");
  }
  const width = header ? names.length : Math.max(usual, top.cells.length);
  const columns = Array.from({ length: width }, (_, i) => profile(body, i, names[i] ?? ""));
  const used = columns.filter((column) => column.name !== "" || column.values.length > 0);
  const edge = (used.at(-1)?.index ?? 0) + 1;

  return {
    file: table.file,
    separator: table.separator,
    header,
    columns: used,
    width: edge,
    sampled: body.length,
    each: (visit) =>
      table.each((row) => {
        if (
          row.line < top.line ||
          repeatsHeader(row) ||
          (row.cells.length === 1 && row.cells[0] === "```") ||
          row.cells.every((cell) => cell.trim() === "")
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
