import { InputError } from "../../../shared/errors.ts";
import type { Input } from "../bytes/input.ts";
import { wholeText } from "../bytes/text.ts";
import type { Table } from "../table/table.ts";
import { fromLatex } from "./latex.ts";
import { addField, type Fields, REFERENCE_COLUMNS, recordTable } from "./record.ts";

/** For each column, its fields. The first that an entry has is taken. */
const COLUMNS = {
  title: ["title"],
  abstract: ["abstract"],
  year: ["year"],
  date: ["date"],
  source: ["journal", "journaltitle", "booktitle", "school", "institution", "publisher"],
  authors: ["author", "editor"],
  keywords: ["author_keywords", "keywords"],
  language: ["language", "langid"],
  doi: ["doi"],
};

export function looksLikeBibtex(lines: string[]): boolean {
  const start = lines.filter((line) => !/^\s*%/.test(line)).slice(0, 30);
  const at = start.findIndex((line) => /^\s*@[a-z]+\s*[{(]/i.test(line));
  return (
    at >= 0 &&
    at < 10 &&
    /@[a-z]+\s*[{(][^@]{0,300}?[\w-]\s*=\s*[{"\w]/i.test(start.slice(at).join(" ").slice(0, 5000))
  );
}

/**
 * Reads entries as databases write them, with spaces in their keys and field names and with text
 * between them, where the strict parsers stop.
 */
export async function openBibtex(input: Input): Promise<Table> {
  const text = await wholeText(input);
  const macros = new Map<string, string>();
  const records: Fields[] = [];
  let at = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const found = pattern.exec(text);
    if (found) at = pattern.lastIndex;
    return found;
  };
  const enclosed = (close: string): string => {
    const from = at;
    for (let depth = 0; at < text.length; at++) {
      const char = text[at];
      if (char === "\\") at++;
      else if (char === close && depth === 0) return text.slice(from, at++);
      else if (char === "{") depth++;
      else if (char === "}") depth--;
      // An abstract's stray brace must not swallow the entries after it.
      else if (char === "\n" && /^\s?@[a-z]+\s*\{/i.test(text.slice(at + 1, at + 30)))
        return text.slice(from, at);
    }
    throw new InputError(
      "A value opens here and never closes. Close it, or export the file again.",
      {
        file: input.name,
        line: text.slice(0, from).split("\n").length,
      },
    );
  };
  const value = (): string => {
    let whole = "";
    do {
      const [, open, bare = ""] = take(/\s*(?:([{"])|([^\s,#})]*))/y) as RegExpExecArray;
      whole += open ? enclosed(open === "{" ? "}" : '"') : (macros.get(bare.toLowerCase()) ?? bare);
    } while (take(/\s*#/y));
    return whole;
  };

  const start = /(?<=(?:^|[})])[ \t\ufeff]{0,40})@([a-z]+)\s*[{(]/gim;
  for (let entry = take(start); entry; entry = take(start)) {
    const type = entry[1].toLowerCase();
    if (type === "comment" || type === "preamble") continue;
    const key = type === "string" ? "" : (take(/([^,=]{0,300}),/y)?.[1].trim() ?? "");
    const given = type === "string" ? macros : new Map<string, string>();
    const name = /(?:[\s,]|%[^\n]*\n)*([^\s=,{}@%][^=,{}@\n]{0,80})=/y;
    for (let field = take(name); field; field = take(name))
      given.set(field[1].trim().toLowerCase(), value());
    if (type === "string") continue;
    const fields: Fields = new Map([["type", type]]);
    addField(fields, "id", key);
    for (const [column, names] of Object.entries(COLUMNS))
      addField(fields, column, fromLatex(names.map((one) => given.get(one)).find(Boolean) ?? ""));
    // BibLaTeX has a date where BibTeX has a year and a month.
    const month = given.get("month")?.match(/[a-z]{3}|\d+/i)?.[0];
    const year = fields.get("year") ?? fields.get("date")?.slice(0, 4);
    if (year) fields.set("year", year);
    if (year && !fields.has("date"))
      fields.set("date", month ? `${year}${/\d/.test(month) ? "-" : " "}${month}` : year);
    records.push(fields);
  }
  if (records.every((fields) => fields.get("date") === fields.get("year")))
    for (const fields of records) fields.delete("date");
  return recordTable(input.name, records, REFERENCE_COLUMNS);
}
