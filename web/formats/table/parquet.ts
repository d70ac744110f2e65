import { InputError, isInputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import { asBytes, type Input, startsWith, wholeBytes } from "../bytes/input.ts";
import { type Fields, recordTable } from "../records/record.ts";
import { flatten } from "./flatten.ts";
import type { Table } from "./table.ts";

export function isParquet({ head }: Input): boolean {
  return startsWith(head, "PAR1\x15");
}

export async function openParquet(input: Input, breathe: () => Promise<void>): Promise<Table> {
  const place = { file: input.name };
  const [{ parquetMetadataAsync, parquetReadObjects }, { compressors }] = await Promise.all([
    import("hyparquet"),
    import("hyparquet-compressors"),
  ]);
  const blob = input.blob ?? asBytes(await wholeBytes(input, "bytes in a Parquet table"));
  const file = {
    byteLength: blob.size,
    slice: (from: number, to?: number) => blob.slice(from, to).arrayBuffer(),
  };
  const records: Fields[] = [];
  try {
    const metadata = await parquetMetadataAsync(file);
    const sum = (of: "num_rows" | "total_byte_size"): number =>
      metadata.row_groups.reduce((total, group) => total + Math.abs(Number(group[of])), 0);
    checkLimit("documents", sum("num_rows"), place);
    checkLimit("bytes in a Parquet table", sum("total_byte_size"), place);
    for (const group of metadata.row_groups) {
      const rowStart = records.length;
      const rows = await parquetReadObjects({
        file,
        metadata,
        compressors,
        rowStart,
        rowEnd: rowStart + Number(group.num_rows),
      });
      if (rows.length !== Number(group.num_rows)) throw new RangeError();
      // pandas stores an index that is more than the rows' numbers as a column.
      for (const { __index_level_0__: index, ...row } of rows)
        records.push(flatten(typeof index === "string" ? { index, ...row } : row));
      await breathe();
    }
  } catch (error) {
    if (isInputError(error) || (error as Error).name === "AbortError") throw error;
    throw new InputError(
      "This Parquet file is damaged, cut short or encrypted. Export it again, or as CSV.",
      place,
    );
  }
  return recordTable(input.name, records);
}
