import type { Input } from "../bytes/input.ts";
import { eachLine } from "../bytes/text.ts";
import type { Table } from "../table/table.ts";
import { addField, type Fields, REFERENCE_COLUMNS, recordTable } from "./record.ts";

/** A format of references in which each line begins with a tag, or continues the one before. */
interface Dialect {
  line: RegExp;
  /** The tags that begin and end a record. */
  first: string;
  last?: string;
  /** For each column, its tags. The first that a record has is taken. */
  columns: Record<string, string>;
  /** Tags whose further lines are further values. */
  lists?: string[];
}

export const DIALECTS = {
  ris: {
    line: /^([A-Z][A-Z\d]) {1,2}-(?: (.*))?$/,
    first: "TY",
    last: "ER",
    columns: {
      id: "ID",
      title: "TI T1 CT BT",
      abstract: "AB N2",
      year: "PY Y1 DA",
      date: "DA Y1 PY",
      source: "JF JO T2 JA J2 PB",
      authors: "AU A1",
      type: "TY",
      keywords: "KW",
      language: "LA",
      doi: "DO",
    },
    lists: ["KW"],
  },
  pubmed: {
    line: /^(?=.{4}-)([A-Z]{2,4}) *-(?: (.*))?$/,
    first: "PMID",
    columns: {
      id: "PMID",
      title: "TI BTI",
      abstract: "AB OAB",
      year: "DP",
      date: "DP",
      source: "JT TA",
      authors: "FAU AU CN",
      type: "PT",
      keywords: "OT",
      subjects: "MH",
      language: "LA",
    },
  },
  wos: {
    line: /^([A-Z][A-Z\d])(?: (.*))?$/,
    first: "PT",
    last: "ER",
    columns: {
      id: "UT",
      title: "TI",
      abstract: "AB",
      year: "PY EA",
      source: "SO",
      authors: "AF AU",
      type: "DT",
      keywords: "DE",
      subjects: "WC SC",
      language: "LA",
      citations: "TC",
      doi: "DI",
    },
    lists: ["AF", "AU"],
  },
  endnote: {
    line: /^%(\S)(?: (.*))?$/,
    first: "0",
    columns: {
      title: "T",
      abstract: "X",
      year: "D",
      source: "J B",
      authors: "A",
      type: "0",
      keywords: "K",
      language: "G",
      doi: "R",
    },
    lists: ["K"],
  },
} satisfies Record<string, Dialect>;

/** Joined files keep their byte-order marks, and word processors change spaces and dashes. */
const plain = (line: string): string =>
  line
    .replace(/^\ufeff/, "")
    .replaceAll("\u00a0", " ")
    .replace(/^([A-Z\d ]{3,4})[–—]/, "$1-")
    .trimEnd();

/** Some databases put a few lines about themselves first. */
export function looksTagged({ line, first }: Dialect, lines: string[]): boolean {
  const tags = lines.slice(0, 40).map((text) => line.exec(plain(text))?.[1]);
  const at = tags.indexOf(first);
  const others = new Set(tags.slice(at + 1, at + 15));
  return at >= 0 && at < 10 && others.size > (first === "PT" ? 3 : 2) && tags[at + 1] !== undefined;
}

function tidy(column: string, value: string): string {
  if (column === "year") return /\d{4}/.exec(value)?.[0] ?? "";
  if (column !== "date") return value;
  // RIS leaves its slashes where parts are missing, and PubMed gives ranges such as "2019 Mar-Apr".
  const date = /^\d{4}(?:[/-]\d\d?){0,2}(?: [A-Z][a-z]{2}\b(?: \d\d?\b)?)?/.exec(value)?.[0];
  return date ?? (/\d{4}/.test(value) ? value : "");
}

export async function openTagged(input: Input, dialect: Dialect): Promise<Table> {
  const records: Fields[] = [];
  const wanted = new Set(Object.values(dialect.columns).flatMap((tags) => tags.split(" ")));
  const prose = `${dialect.columns.title} ${dialect.columns.abstract}`.split(" ");
  let tags: Fields | null = null;
  let tag = "";
  const finish = (): void => {
    if (!tags) return;
    const fields: Fields = new Map();
    for (const [column, names] of Object.entries(dialect.columns)) {
      const values = names.split(" ").map((name) => tidy(column, tags?.get(name) ?? ""));
      addField(fields, column, values.find(Boolean) ?? "");
    }
    records.push(fields);
    tags = null;
  };
  await eachLine(input, (raw) => {
    const text = plain(raw);
    const [, name, value = ""] = dialect.line.exec(text) ?? [];
    if (name === dialect.first || (name && name === dialect.last)) finish();
    if (name === dialect.first) tags = new Map();
    tag = name ?? tag;
    if (!tags || !wanted.has(tag)) return;
    const runsOn = prose.includes(tag) || (!name && !dialect.lists?.includes(tag));
    addField(tags, tag, (name ? value : text).trim(), runsOn ? " " : "; ");
  });
  finish();
  if (records.every((fields) => fields.get("date") === fields.get("year")))
    for (const fields of records) fields.delete("date");
  return recordTable(input.name, records, REFERENCE_COLUMNS);
}
