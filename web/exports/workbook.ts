import { xmlSafe } from "../base/wording.ts";
import type { Cell } from "./csv.ts";

export interface Worksheet {
  name: string;
  /** The first names the columns. */
  rows: Cell[][];
}

/** Excel's limit. */
const LONGEST_CELL = 32_767;
/** In characters. A column of longer cells wraps them. */
const [NARROWEST, WIDEST] = [8, 80];

/** The writer, if a path asks for a workbook. */
export const workbookFor = (path: string | null): typeof workbook | undefined =>
  /\.xlsx$/i.test(path ?? "") ? workbook : undefined;

export async function workbook(sheets: Worksheet[]): Promise<Blob> {
  const { default: write } = await import("write-excel-file/universal");
  const written = sheets.map(({ name, rows }) => {
    const widths = rows[0].map((_, column) =>
      Math.max(NARROWEST, ...rows.slice(0, 200).map((row) => `${row[column] ?? ""}`.length + 2)),
    );
    const data = rows.map((row, line) =>
      row.map((cell, column) => ({
        value:
          typeof cell === "string" ? xmlSafe(cell.slice(0, LONGEST_CELL)) : (cell ?? undefined),
        alignVertical: "top" as const,
        ...(widths[column] > WIDEST && { wrap: true }),
        ...(line === 0 && { fontWeight: "bold" as const }),
      })),
    );
    const columns = widths.map((width) => ({ width: Math.min(WIDEST, width) }));
    return { sheet: name, data, columns, stickyRowsCount: 1, stickyColumnsCount: 1 };
  });
  return write(written).toBlob();
}
