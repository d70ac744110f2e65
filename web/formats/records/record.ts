import { checkLimit } from "../../../shared/limits.ts";
import type { Table } from "../table/table.ts";

/** A reference or an article, as its fields by name. */
export type Fields = Map<string, string>;

export function addField(fields: Fields, name: string, value: string, separator = "; "): void {
  const before = fields.get(name);
  if (value) fields.set(name, before ? before + separator + value : value);
}

/** Records as a table, with the `leading` columns first and then the others as they come. */
export function recordTable(file: string, records: Fields[], leading: string[] = []): Table {
  checkLimit("documents", records.length, { file });
  const found = new Set<string>();
  for (const fields of records) for (const name of fields.keys()) found.add(name);
  const names = [...new Set([...leading.filter((name) => found.has(name)), ...found])];
  const row = (fields: Fields, i: number) => ({
    cells: names.map((name) => fields.get(name) ?? ""),
    line: i + 1,
  });
  const header = { cells: names, line: 0 };
  // Rows from all over, since a field may be missing from the first hundreds.
  const step = Math.ceil(records.length / 300);
  const spread =
    records.length > 300 && names.length > 3
      ? records.slice(300).filter((_, i) => i % step === 0)
      : [];
  return {
    file,
    sample: [header, ...[...records.slice(0, 300), ...spread].map(row)],
    separator: "",
    named: true,
    async each(visit) {
      for (const [i, fields] of records.entries()) visit(row(fields, i));
    },
  };
}

export const REFERENCE_COLUMNS = [
  "id",
  "title",
  "abstract",
  "year",
  "date",
  "source",
  "authors",
  "type",
  "keywords",
];
