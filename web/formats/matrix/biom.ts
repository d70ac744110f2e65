import type { Column } from "../../../shared/corpus.ts";
import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import type { Input } from "../bytes/input.ts";
import { headText, wholeText } from "../bytes/text.ts";
import type { Context, Matrix } from "../context.ts";
import { Entries } from "./entries.ts";

// BIOM 1, which is JSON: microbes in rows, and samples in columns.

type Side = { id: string; metadata: Record<string, unknown> | null }[];

interface Biom {
  rows: Side;
  columns: Side;
  matrix_type: "sparse" | "dense";
  data: number[][];
}

export const looksLikeBiom = (lines: string[], input: Input): boolean =>
  /^\s*\{/.test(lines[0]) &&
  (/\.biom(\.gz)?$/i.test(input.name) ||
    /"format":\s*"Biological Observation|"matrix_type":\s*"(sparse|dense)"/.test(headText(input)));

function describing(side: Side, file: string): Column[] {
  const names = Object.keys(side[0]?.metadata ?? {});
  checkLimit("fields of metadata", names.length, { file });
  return names.map((name) => ({
    name,
    values: side.map(({ metadata }) => String(metadata?.[name] ?? "")),
  }));
}

export async function readBiom(input: Input, context: Context): Promise<Matrix> {
  const file = input.name;
  const text = await wholeText(input);
  const entries = new Entries(file, context.options.presence);
  try {
    const { rows, columns, matrix_type: type, data }: Biom = JSON.parse(text);
    const add = (row: number, column: number, value: number): void => {
      if (!(rows[row] && columns[column])) throw new TypeError();
      entries.add(row, column, Number(value));
    };
    for (const [row, cells] of data.entries()) {
      if (type === "sparse") add(cells[0], cells[1], cells[2]);
      else for (const [column, value] of cells.entries()) add(row, column, value);
    }
    return {
      entries,
      rows: rows.length,
      columns: columns.length,
      rowNames: rows.map(({ id }) => String(id)),
      columnNames: columns.map(({ id }) => String(id)),
      metadata: describing(rows, file),
      columnMetadata: describing(columns, file),
      rowsAre: "words",
    };
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof TypeError)) throw error;
    throw new InputError("This BIOM table is damaged or cut short. Export it again.", { file });
  }
}
