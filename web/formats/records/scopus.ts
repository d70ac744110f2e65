import type { Input } from "../bytes/input.ts";
import { splitLines, wholeText } from "../bytes/text.ts";
import type { Table } from "../table/table.ts";
import { addField, type Fields, REFERENCE_COLUMNS, recordTable } from "./record.ts";

const LABELS = {
  ABSTRACT: "abstract",
  "AUTHOR KEYWORDS": "keywords",
  "DOCUMENT TYPE": "type",
  DOI: "doi",
};

export function looksLikeScopus(lines: string[]): boolean {
  return lines[0].trim() === "Scopus" && /^EXPORT DATE:/.test(lines[1] ?? "");
}

/** Scopus's plain text: the authors, the title, "(year) source", and then labelled fields. */
export async function openScopus(input: Input): Promise<Table> {
  const lines = splitLines(await wholeText(input)).map((line) => line.trim());
  const records: Fields[] = [];
  let fields: Fields | undefined;
  for (const [i, line] of lines.entries()) {
    const cited = /^\((\d{4})\) ([^,]*)/.exec(line);
    // A reference may begin in the same way.
    if (cited && !fields) {
      fields = new Map([
        ["title", lines[i - 1] ?? ""],
        ["year", cited[1]],
        ["source", cited[2]],
      ]);
      records.push(fields);
    }
    if (/^SOURCE: Scopus/.test(line)) fields = undefined;
    for (const [label, column] of Object.entries(LABELS))
      if (fields && line.startsWith(`${label}: `))
        addField(fields, column, line.slice(label.length + 2));
  }
  return recordTable(input.name, records, REFERENCE_COLUMNS);
}
