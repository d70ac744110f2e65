import { checkLimit } from "../../../shared/limits.ts";
import type { Input } from "../bytes/input.ts";
import { headText, wholeText } from "../bytes/text.ts";
import { TEXT_NAME } from "../table/names.ts";
import { key, type Table } from "../table/table.ts";
import { addField, type Fields, recordTable } from "./record.ts";

/** What PubMed, EndNote, feeds and dumps call a record. */
const RECORD = /<(Pubmed(?:Book)?Article|record|item|entry|row)[\s>]/;
/** What repeats in these is the parts of one text. */
const ONE_TEXT =
  /<(html|TEI[.\d]*|svg|w:\w+|office:\w+|FictionBook)[\s>]|^[^<]*(<[?!][^<]*)*<(article|book|play)[\s>]/i;
const PART_OF_TEXT =
  /^(para(graph)?|sec(tion|t\d)?|head(ing)?|list|li|table|tr|ref|figure|w|word|token|s|seg|l|lg|line|sp)$/i;
/** These only style a field's text. */
const STYLES = /^(style|i|b|u|em|strong|sub|sup|p|br|a|span|div|mml:.*)$/;

/** A record takes no more fields than this from an element around it. */
const MOST_AROUND = 12;

interface Kind {
  name: string;
  depth: number;
  /** Two of them stand side by side. */
  repeats: boolean;
  /** They have attributes or elements. */
  structured: boolean;
  /** They are, or hold, an element that is named as a text. */
  holdsText: boolean;
  characters: number;
}

/** The kinds of element in the start of a file, by their depth and name. */
function kindsIn(start: string): Kind[] {
  const kinds = new Map<string, Kind>();
  const open: { kind: Kind; from: number; children: Set<Kind> }[] = [];
  const bare = start.replace(/<!\[CDATA\[[\s\S]*?(\]\]>|$)|<!--[\s\S]*?(-->|$)/g, (all) =>
    " ".repeat(all.length),
  );
  for (const { 0: tag, 1: closes, 2: name, index } of bare.matchAll(
    /<(\/?)([\p{L}_][^\s<>/]*)(?:[\s/][^<>]*)?>/gu,
  )) {
    if (STYLES.test(name)) continue;
    if (!closes) {
      const [depth, parent] = [open.length, open.at(-1)];
      const named = TEXT_NAME.test(key(name));
      const kind = kinds.get(`${depth} ${name}`) ?? {
        name,
        depth,
        repeats: false,
        structured: false,
        holdsText: named,
        characters: 0,
      };
      kinds.set(`${depth} ${name}`, kind);
      kind.structured ||= tag.includes("=");
      kind.repeats ||= parent?.children.has(kind) ?? false;
      parent?.children.add(kind);
      if (parent) Object.assign(parent.kind, { structured: true }, named && { holdsText: true });
      open.push({ kind, from: index, children: new Set() });
    }
    const closed = closes || tag.endsWith("/>") ? open.pop() : undefined;
    if (closed) closed.kind.characters += index + tag.length - closed.from;
  }
  for (const { kind, from } of open) kind.characters += bare.length - from;
  return [...kinds.values()];
}

/** The element that holds each record: one with a usual name, or whatever repeats and fills the file. */
export function xmlRecord(input: Input): string | undefined {
  const opening = headText(input, 5000);
  if (!/^\s*<\?xml\s/.test(opening) && !/\.(xml|rss|atom)(\.gz)?$/i.test(input.name)) return;
  const start = headText(input);
  const usual = RECORD.exec(opening);
  if (ONE_TEXT.test(opening.slice(0, usual?.index))) return;
  if (usual?.[1].startsWith("Pubmed")) return "PubmedArticle";
  const found = kindsIn(start)
    .filter(
      ({ name, repeats, structured, characters }) =>
        repeats &&
        structured &&
        !PART_OF_TEXT.test(name) &&
        characters > (name === usual?.[1] ? 0.1 : 0.4) * start.length,
    )
    .sort((a, b) => a.depth - b.depth);
  // Posts within threads, or sentences within reviews.
  return (found.findLast(({ holdsText }) => holdsText) ?? found[0])?.name;
}

/** A record's fields are its attributes and innermost elements, and those of the elements around it. */
export async function openXml(input: Input): Promise<Table> {
  const { Parser } = await import("htmlparser2");
  const record = xmlRecord(input);
  const records: Fields[] = [];
  const path: string[] = [];
  const around: { name: string; fields: Fields }[] = [];
  let [text, depth] = ["", 0];
  const put = (name: string, value: string): void => {
    const fields = records[records.length - 1];
    if (TEXT_NAME.test(key(name))) addField(fields, name, value, "\n\n");
    else if (!fields.has(name)) addField(fields, name, value);
  };
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        checkLimit("levels of nesting", ++depth, { file: input.name });
        if (path.length === 0 && name.replace("PubmedBook", "Pubmed") === record) {
          records.push(new Map());
          for (const [attribute, value] of Object.entries(attributes)) put(attribute, value);
          // What the root says is the same for all.
          for (const outer of around.slice(1).slice(-2))
            if (outer.name !== "channel")
              for (const [field, value] of outer.fields) put(`${outer.name} ${field}`, value);
        } else if (path.length === 0) {
          around.push({ name, fields: new Map(Object.entries(attributes).slice(0, MOST_AROUND)) });
          text = "";
          return;
        } else if (STYLES.test(name)) return;
        path.push(name);
        text = "";
      },
      ontext(piece) {
        text += piece;
      },
      onclosetag(name) {
        if (/^(p|br|div)$/.test(name)) text += "\n";
        depth--;
        if (path.length === 0) {
          around.pop();
          const fields = around.at(-1)?.fields;
          if (fields && fields.size < MOST_AROUND && text.trim()) fields.set(name, text.trim());
          text = "";
        }
        if (path.length === 0 || STYLES.test(name)) return;
        path.pop();
        // PubMed has this in place of a year where an issue spans months.
        if (name === "MedlineDate") put("PubDate Year", /\d{4}/.exec(text)?.[0] ?? "");
        // A bare year could be that of anything, and a journal has a title too.
        const vague =
          path.length > 1 && (/^(year|month|day)$/i.test(name) || path.at(-1) === "Journal");
        put(
          name === "content:encoded" ? "content" : vague ? `${path.at(-1)} ${name}` : name,
          text.trim(),
        );
        text = "";
      },
    },
    { xmlMode: true },
  );
  parser.end(await wholeText(input));
  return recordTable(input.name, records);
}
