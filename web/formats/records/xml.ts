import type { Input } from "../bytes/input.ts";
import { wholeText } from "../bytes/text.ts";
import { TEXT_NAME } from "../table/names.ts";
import { key, type Table } from "../table/table.ts";
import { addField, type Fields, recordTable } from "./record.ts";

/** What PubMed, EndNote, feeds and dumps call a record. */
const RECORD = /<(PubmedArticle|record|item|entry|row)[\s>]/;
/** These only style a field's text. */
const STYLES = /^(style|i|b|u|em|strong|sub|sup|p|br|a|span|div|mml:.*)$/;

/** The element that holds each record, if this is XML with several near its top. */
export function xmlRecord(input: Input): string | undefined {
  const start = new TextDecoder(input.encoding).decode(input.head.subarray(0, 200_000));
  const first =
    /^\s*<\?xml\s/.test(start) || /\.(xml|rss|atom)(\.gz)?$/i.test(input.name)
      ? RECORD.exec(start.slice(0, 5000))
      : null;
  if (!first || /<(html|TEI|article|book)[\s>]/.test(start.slice(0, first.index))) return;
  return start.includes(`<${first[1]}`, first.index + 1) || first[1] === "PubmedArticle"
    ? first[1]
    : undefined;
}

/** A record's attributes and innermost elements are its fields. */
export async function openXml(input: Input): Promise<Table> {
  const { Parser } = await import("htmlparser2");
  const record = xmlRecord(input);
  const records: Fields[] = [];
  const path: string[] = [];
  let text = "";
  const put = (name: string, value: string): void => {
    const fields = records[records.length - 1];
    if (TEXT_NAME.test(key(name))) addField(fields, name, value, "\n\n");
    else if (!fields.has(name)) addField(fields, name, value);
  };
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (path.length === 0 && name === record) {
          records.push(new Map());
          for (const [attribute, value] of Object.entries(attributes)) put(attribute, value);
        } else if (path.length === 0 || STYLES.test(name)) return;
        path.push(name);
        text = "";
      },
      ontext(piece) {
        text += piece;
      },
      onclosetag(name) {
        if (/^(p|br|div)$/.test(name)) text += "\n";
        if (path.length === 0 || STYLES.test(name)) return;
        path.pop();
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
