import type { Context } from "../context.ts";
import { addField, type Fields, recordTable } from "../records/record.ts";
import { rowTable, type Table } from "./table.ts";

/** With more fields than this, some are keys that differ by record, such as users' names. */
const MOST_FIELDS = 300;
/** A field that is in a smaller share of the records is taken for such a key. */
const RARE = 0.02;

const isCount = (cell: string): boolean => /^\d+$/.test(cell);
const isProse = (cell: string): boolean => /\S \S+ \S|[\u3040-\u9fff]{6}/.test(cell);

/** Records of words and their counts, as a long table. Their other fields describe them. */
function longTable(file: string, records: Fields[], others: string[]): Table {
  const id = others.find((name) => /^(id|key)$/i.test(name));
  const kept = others.filter((name) => name !== id);
  const rows = records.flatMap((fields, d) => {
    const counted = [...fields].filter(([name]) => !others.includes(name));
    const about = kept.map((name) => fields.get(name) ?? "");
    const document = (id && fields.get(id)) || String(d + 1);
    return (counted.length > 0 ? counted : [["", "0"]]).map(([name, count]) => [
      document,
      name.slice(name.indexOf(".") + 1),
      count,
      ...about,
    ]);
  });
  const table = rowTable(file, rows);
  const header = { cells: ["document", "word", "count", ...kept], line: 0 };
  return { ...table, sample: [header, ...table.sample], named: true };
}

/** Records as a table that has no column for each key of a dictionary. `unread` are fields that they lost before. */
export function nestedTable(
  file: string,
  records: Fields[],
  unread: Set<string>,
  context: Context,
): Table {
  const uses = new Map<string, number>();
  for (const fields of records)
    for (const name of fields.keys()) uses.set(name, (uses.get(name) ?? 0) + 1);
  const isRare = (name: string): boolean =>
    (uses.get(name) ?? 0) < Math.max(2, RARE * records.length);
  if (uses.size > MOST_FIELDS && records.length > 1) {
    const others = new Set<string>();
    let prose = false;
    for (const fields of records)
      for (const [name, cell] of fields) {
        if (!isCount(cell) || /^id$/i.test(name)) others.add(name);
        prose ||= isProse(cell);
      }
    if (!prose && others.size < 10) return longTable(file, records, [...others]);
    for (const fields of records)
      for (const [name, cell] of [...fields].filter(([field]) => isRare(field))) {
        fields.delete(name);
        if (isProse(cell)) addField(fields, "other fields", cell, "\n\n");
        else unread.add(name.includes(".") ? `${name.slice(0, name.indexOf("."))}.*` : name);
      }
  }
  if (unread.size > 0) context.leaveOut("nested-fields", { file, names: [...unread] });
  return recordTable(file, records);
}
