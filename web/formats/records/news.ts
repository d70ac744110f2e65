import { readDay } from "../../base/dates.ts";
import type { Input } from "../bytes/input.ts";
import { splitLines, wholeText } from "../bytes/text.ts";
import type { Table } from "../table/table.ts";
import { addField, type Fields, recordTable } from "./record.ts";

// Downloads from news archives, as text or as what their Word, RTF, PDF and HTML files come to.

const NEXIS_START =
  /^[ \t\f]*(?:\d+ (?:of|de|van|di) \d+ DO[CK]UMENT[A-Z]*|Do[ck]ument \d+ (?:von|de|of|van) \d+)[ \t\r]*$/m;
const NEXIS_END =
  /^[ \t\f]*(?:End of Document|Ende des Dokuments|Fin du document|Einde van document)[ \t\r]*$/m;
const FACTIVA_END =
  /^[ \t\f]*(?:AN\s+)?(?:Do[ck]umento?|Документ|文件|文書) ([A-Za-z\d]{10}\d{8}[a-z\d]{7}|[A-Za-z]\w{5,9}\d{8}\w{7,9})[ \t\r]*$/m;
const PROQUEST_START = /^_{40,}[ \t\r]*$/m;

/** Labels that give a column, in the archives' languages. */
const LABELS: [column: string, label: RegExp][] = [
  ["authors", /^(byline|author|autor|auteur)$/i],
  ["section", /^(section|rubrik|rubrique)$/i],
  ["language", /^(language|sprache|langue|taal)$/i],
  ["title", /^(headline|title)$/i],
  ["source", /^publication title$/i],
  ["date", /^publication date$/i],
];
const HEAD_LABEL =
  /^(byline|section|length|dateline|highlight|source|headline|edition|autor|auteur|rubrik|rubrique|länge|longueur|lengte)\s?:\s*/i;
/** These are in capitals in old downloads, where a text's own "Subject:" must not end it. */
const FOOT_LABEL =
  /^(LOAD-DATE|Load-Date|LANGUAGE|PUBLICATION-TYPE|Publication-Type|DOCUMENT-TYPE|JOURNAL-CODE|Journal Code|GRAPHIC|URL|SUBJECT|UPDATE|SPRACHE|GRAFIK|DATE-CHARGEMENT|LANGUE|TYPE-PUBLICATION)\s?:|^(Classification|Graphic)$/;
/** An article may itself say "UPDATE:" or "SUBJECT:". As fields, they have a date or other fields next. */
function beginsFoot(line: string, i: number, all: string[]): boolean {
  if (!FOOT_LABEL.test(line)) return false;
  const [, value] = /^(?:UPDATE|URL|SUBJECT)\s?:\s*(.*)/.exec(line) ?? [];
  if (value === undefined || dateIn(value)) return true;
  const next = all.slice(i + 1, i + 6).find(Boolean);
  return (
    !line.startsWith("UPDATE") && (!next || /^[A-Z-]{4,}\s?:/.test(next) || FOOT_LABEL.test(next))
  );
}

const COPYRIGHT = /^(copyright\b|©|\(c\) )|all rights reserved\.?$/i;

/** Trimmed lines; an empty one parts paragraphs. */
const linesOf = (text: string): string[] =>
  splitLines(text).map((line) => line.replaceAll("\u00a0", " ").trim());

function prose(lines: string[]): string {
  return lines
    .join("\n")
    .replace(/(?<![\n-])\n(?!\n)/g, " ")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

/** The date with which a line begins, without the weekday and edition that may follow it. */
function dateIn(line: string): string | undefined {
  if (line.length > 90 || COPYRIGHT.test(line)) return;
  const toYear = /^.{0,32}?\b(1[89]|20)\d\d\b/.exec(line)?.[0];
  return [toYear, line].find(
    (date) => date && date.split(" ").length <= 6 && readDay(date) < Infinity,
  );
}

function addLabelled(fields: Fields, line: string): void {
  const [, label = "", value] = /^([\p{L} -]{3,30}?)\s?:\s*(.*)$/su.exec(line) ?? [];
  const column = LABELS.find(([, pattern]) => pattern.test(label))?.[0];
  if (column && !fields.has(column)) addField(fields, column, value);
}

function paragraphsOf(lines: string[]): string[] {
  return prose(lines).split("\n\n").filter(Boolean);
}

/** The source, the date, the headline, labelled fields, the text, and more fields. */
function oldNexis(text: string): Fields {
  const fields: Fields = new Map();
  const lines = linesOf(text);
  const dateAt = lines.slice(0, 25).findIndex(dateIn);
  if (dateAt >= 0) {
    addField(fields, "source", lines.slice(0, dateAt).find(Boolean) ?? "");
    addField(fields, "date", dateIn(lines[dateAt]) ?? "");
  }
  // The edition may follow the date on the next line.
  const rest = paragraphsOf(lines.slice(dateAt < 0 ? 0 : lines.indexOf("", dateAt)));
  const firstLabel = rest.slice(0, 4).findIndex((one) => HEAD_LABEL.test(one));
  let from = Math.max(firstLabel, firstLabel < 0 ? 1 : 0);
  addField(fields, "title", rest.slice(0, from).join(" "));
  while (HEAD_LABEL.test(rest[from] ?? "")) from++;
  const foot = rest.findIndex(
    (one, i) =>
      i >= from &&
      (beginsFoot(one, i, rest) || (i >= rest.length - 2 && /^Copyright \d{4}/.test(one))),
  );
  const to = foot < 0 ? rest.length : foot;
  for (const one of [...rest.slice(0, from), ...rest.slice(to)]) addLabelled(fields, one);
  addField(
    fields,
    "text",
    rest
      .slice(from, to)
      .join("\n\n")
      .replace(/^BODY:\s*/, ""),
  );
  return fields;
}

/** The headline, the source, the date, a copyright, labelled fields, "Body", the text, and more fields. */
function nexisUni(text: string): Fields {
  const fields: Fields = new Map();
  const lines = linesOf(text).filter((line) => !/^Page \d+ of \d+$/.test(line));
  const bodyAt = lines.findIndex((line) => /^(Body|Text|Corps|Hoofdtekst)$/.test(line));
  const labelled = lines.findLastIndex((line, i) => i < 40 && HEAD_LABEL.test(line));
  const from = (bodyAt < 0 ? labelled : bodyAt) + 1;
  const head = lines.slice(0, from).filter(Boolean);
  // A cover page, which lists all the headlines, may come before the first article.
  const dateAt = head.findLastIndex((line, i) => i > 0 && !line.includes(": ") && dateIn(line));
  if (dateAt > 0) {
    const cover = head
      .slice(0, dateAt)
      .some((line) => /^(Job Number|Client\/Matter|Search Terms):/.test(line));
    addField(
      fields,
      "title",
      head.slice(cover ? Math.max(0, dateAt - 2) : 0, Math.max(1, dateAt - 1)).join(" "),
    );
    if (dateAt > 1) addField(fields, "source", head[dateAt - 1]);
    addField(fields, "date", dateIn(head[dateAt]) ?? "");
  } else addField(fields, "title", head[0] ?? "");
  const foot = lines.findIndex((line, i) => i >= from && beginsFoot(line, i, lines));
  const to = foot < 0 ? lines.length : foot;
  for (const line of [...head.slice(dateAt + 1), ...lines.slice(to)]) addLabelled(fields, line);
  addField(fields, "text", prose(lines.slice(from, to)));
  return fields;
}

const FACTIVA_TAGS: Record<string, string> = {
  HD: "title",
  BY: "authors",
  PD: "date",
  SN: "source",
  SE: "section",
  LA: "language",
  LP: "text",
  TD: "text",
};
const FACTIVA_TAG =
  /^(HD|BY|CR|WC|PD|ET|SN|SC|NGC|GC|ED|PG|VOL|LA|CY|LP|TD|SE|CLM|CT|RF|ART|CO|IN|NS|RE|IPC|IPD|PUB|AN)(?:$|\s+(.*))/;

function taggedFactiva(lines: string[]): Fields {
  const fields: Fields = new Map();
  const values = new Map<string, string[]>();
  let open: string[] = [];
  for (const line of lines) {
    const [, tag, rest = ""] = FACTIVA_TAG.exec(line) ?? [];
    // Within the text, "IN THE" is no tag: a subject's code has a colon after it.
    const inText = open === values.get("LP") || open === values.get("TD");
    if (
      tag &&
      !values.has(tag) &&
      (!inText || !rest || /^(TD|PUB)$/.test(tag) || /^\w+ ?: /.test(rest))
    ) {
      open = [rest];
      values.set(tag, open);
    } else open.push(line);
  }
  for (const [tag, column] of Object.entries(FACTIVA_TAGS))
    addField(fields, column, prose(values.get(tag) ?? []), "\n\n");
  return fields;
}

/** A section, the headline, the author, a count of words, the date, the source, codes, a copyright, and the text. */
function factiva(text: string): Fields {
  const lines = linesOf(text).filter((line) => !/Factiva, Inc\. |^Page \d+ of \d+$/.test(line));
  if (["HD", "PD"].every((tag) => lines.some((line) => FACTIVA_TAG.exec(line)?.[1] === tag)))
    return taggedFactiva(lines);
  const fields: Fields = new Map();
  const filled = [...lines.keys()].filter((i) => lines[i]);
  const line = (nth: number): string => lines[filled[nth]] ?? "";
  const countAt = filled.findIndex(
    (_, nth) => /^[\d,. ]+ ?\p{L}+$/u.test(line(nth)) && dateIn(line(nth + 1)),
  );
  if (countAt < 0) return new Map([["text", prose(lines)]]);
  const above = filled.slice(Math.max(0, countAt - 4), countAt).map((i) => lines[i]);
  const headline =
    above
      .filter((one) => !/^(By|Von|Par|Por) /i.test(one) && !/\.{4}/.test(one))
      .sort((a, b) => b.length - a.length)[0] ?? "";
  addField(fields, "title", headline);
  addField(
    fields,
    "authors",
    above
      .slice(above.indexOf(headline) + 1)
      .at(-1)
      ?.replace(/^By /i, "") ?? "",
  );
  addField(fields, "date", dateIn(line(countAt + 1)) ?? "");
  const sourceAt = countAt + (/^\d\d?:\d\d/.test(line(countAt + 2)) ? 3 : 2);
  addField(fields, "source", line(sourceAt));
  const within = (test: (one: string) => boolean): number =>
    filled.findIndex((_, nth) => nth > sourceAt && nth < sourceAt + 10 && test(line(nth)));
  const copyrightAt = within((one) => COPYRIGHT.test(one) || one.includes("©"));
  const lastAt =
    copyrightAt >= 0 ? copyrightAt : Math.max(sourceAt, within((one) => one.length > 60) - 1);
  addField(fields, "text", prose(lines.slice((filled[lastAt] ?? lines.length) + 1)));
  return fields;
}

/** A headline, and then nothing but labelled fields, one of which is the text. */
function proQuest(text: string): Fields {
  const fields: Fields = new Map();
  const paragraphs = linesOf(text).filter(Boolean);
  const label =
    /^(Subject|Title|Publication \w+|Location|People|Credit|Company \/ organization|Links|Copyright|Database|Illustration|Identifier \/ keyword):/;
  const from = [/^Full text:/, /^Abstract:/]
    .map((start) => paragraphs.findIndex((one) => start.test(one)))
    .find((at) => at >= 0);
  for (const one of paragraphs) addLabelled(fields, one);
  if (from === undefined) return fields;
  const to = paragraphs.findIndex((one, i) => i > from && label.test(one));
  addField(
    fields,
    "text",
    paragraphs
      .slice(from, to < 0 ? undefined : to)
      .join("\n\n")
      .replace(/^[\w ]+:\s*/, ""),
  );
  return fields;
}

function articlesOf(text: string): Fields[] {
  if (NEXIS_START.test(text) && !PROQUEST_START.test(text))
    return text.split(NEXIS_START).slice(1).map(oldNexis);
  if (NEXIS_END.test(text)) return text.split(NEXIS_END).slice(0, -1).map(nexisUni);
  if (!FACTIVA_END.test(text))
    return text
      .split(PROQUEST_START)
      .map(proQuest)
      .filter((fields) => fields.has("title"));
  const parts = text.split(FACTIVA_END);
  return parts.flatMap((id, i) => (i % 2 === 1 ? [factiva(parts[i - 1]).set("id", id)] : []));
}

/** `start` is the file's first megabyte. */
export function looksLikeNews(start: string): boolean {
  // A table's cell may hold a whole article.
  if (/^\s*[[{"]|^[^\n]*[,;\t]"/.test(start.slice(0, 2000))) return false;
  return (
    (NEXIS_START.test(start.slice(0, 6000)) &&
      /^\s*(LENGTH|LOAD-DATE|LÄNGE|LONGUEUR|LENGTE|BYLINE|SECTION):/m.test(start)) ||
    (NEXIS_END.test(start) && /^(Load-Date:|Length:|Body\s*$|Länge:)/m.test(start)) ||
    FACTIVA_END.test(start) ||
    (start.includes("ProQuest document ID") && PROQUEST_START.test(start))
  );
}

export async function openNews(input: Input): Promise<Table> {
  return recordTable(input.name, articlesOf(await wholeText(input)), [
    "id",
    "title",
    "text",
    "date",
    "source",
  ]);
}
