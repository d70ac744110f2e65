import type { FileMetaData, SchemaElement } from "hyparquet";
import { InputError, isInputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import { asBytes, type Input, startsWith, wholeBytes } from "../bytes/input.ts";
import type { Context } from "../context.ts";
import type { Fields } from "../records/record.ts";
import { flatten } from "./flatten.ts";
import { localTimes } from "./local-time.ts";
import { nestedTable } from "./sparse-fields.ts";
import type { Table } from "./table.ts";

export function isParquet({ head }: Input): boolean {
  return startsWith(head, "PAR1\x15");
}

/** Makes the library leave whole decimals as they are stored, since it would round them to doubles. Gives their names. */
function keepDigits(columns: SchemaElement[]): string[] {
  const whole = columns.filter(
    ({ converted_type: kind, scale, type }) =>
      kind === "DECIMAL" && !scale && (type === "INT64" || type === "FIXED_LEN_BYTE_ARRAY"),
  );
  for (const element of whole) element.converted_type = element.logical_type = undefined;
  return whole.map(({ name }) => name);
}

const fromBigEndian = (bytes: Uint8Array): bigint =>
  BigInt.asIntN(
    8 * bytes.length,
    bytes.reduce((sum, byte) => (sum << 8n) + BigInt(byte), 0n),
  );

/** The time zone of each column that has one. Parquet keeps only instants, and its writers note the zone beside them. */
function zonesOf({
  key_value_metadata: notes = [],
  schema,
}: FileMetaData): [column: string, zone: string][] {
  const note = (name: string): string | undefined => notes.find(({ key }) => key === name)?.value;
  const pandas: { field_name: string; metadata?: { timezone?: string } }[] =
    JSON.parse(note("pandas") ?? "{}").columns ?? [];
  const stated = pandas.flatMap(({ field_name: name, metadata }): [string, string][] =>
    metadata?.timezone ? [[name, metadata.timezone]] : [],
  );
  if (stated.length > 0) return stated;
  // Arrow's schema is binary, but has its zones in plain letters.
  const zones = new Set(
    atob(note("ARROW:schema") ?? "").match(
      /\b(Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific|US)\/[\w/-]+|\bUTC\b/g,
    ),
  );
  const instants = schema.filter(
    ({ logical_type: type }) => type?.type === "TIMESTAMP" && type.isAdjustedToUTC,
  );
  return zones.size === 1 ? instants.map(({ name }) => [name, [...zones][0]]) : [];
}

export async function openParquet(input: Input, context: Context): Promise<Table> {
  const place = { file: input.name };
  const [{ parquetMetadataAsync, parquetReadObjects, parquetSchema }, { compressors }] =
    await Promise.all([import("hyparquet"), import("hyparquet-compressors")]);
  const blob = input.blob ?? asBytes(await wholeBytes(input, "bytes in a Parquet table"));
  const file = {
    byteLength: blob.size,
    slice: (from: number, to?: number) => blob.slice(from, to).arrayBuffer(),
  };
  const records: Fields[] = [];
  const unread = new Set<string>();
  try {
    const metadata = await parquetMetadataAsync(file);
    const decimals = keepDigits(parquetSchema(metadata).children.map(({ element }) => element));
    const clocks = zonesOf(metadata).map(([name, zone]) => [name, localTimes(zone)] as const);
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
      for (const row of rows) {
        for (const name of decimals)
          if (row[name] instanceof Uint8Array) row[name] = fromBigEndian(row[name]);
        for (const [name, write] of clocks)
          if (row[name] instanceof Date) row[name] = write(row[name].getTime());
        // pandas stores an index that is no plain range as a column. Numbers there are only the rows' old ones.
        const { __index_level_0__: index, ...rest } = row;
        const named = typeof index === "string" || index instanceof Date;
        records.push(flatten(named ? { index, ...rest } : rest, unread));
      }
      await context.options.breathe?.();
    }
  } catch (error) {
    if (isInputError(error) || (error as Error).name === "AbortError") throw error;
    throw new InputError(
      "This Parquet file is damaged, cut short or encrypted. Export it again, or as CSV.",
      place,
    );
  }
  return nestedTable(input.name, records, unread, context);
}
