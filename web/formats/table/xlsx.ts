import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import type { Input } from "../bytes/input.ts";
import { textChunks } from "../bytes/text.ts";
import type { Context } from "../context.ts";
import type { Row, Table } from "./table.ts";

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

function unescapeXml(text: string): string {
  return text.replace(
    /&(lt|gt|amp|quot|apos);|&#(x[\da-f]{1,5}|\d{1,6});|_x([\da-f]{4})_/gi,
    (_, name, code, unit) =>
      name
        ? ENTITIES[name.toLowerCase()]
        : String.fromCodePoint(code ? Number(`0${code}`) : Number.parseInt(unit, 16)),
  );
}

function attribute(tag: string, name: string): string {
  return unescapeXml(new RegExp(`\\s(?:\\w+:)?${name}="([^"]*)"`).exec(tag)?.[1] ?? "");
}

/** The text of a string item, without its phonetic guides. */
function runs(xml: string): string {
  const texts = xml
    .replace(/<(\w+:)?rPh\b.*?rPh>/gs, "")
    .matchAll(/<(?:\w+:)?t(?:\s[^>]*)?>([^<]*)</g);
  return unescapeXml(Array.from(texts, (match) => match[1]).join(""));
}

/** Streams a part's elements of one name, as their attributes and content. */
async function* elements(input: Input, part: string, name: string): AsyncIterable<string[][]> {
  const chunks = input.members?.get(part);
  if (!chunks) return;
  const element = new RegExp(
    `<(?:\\w+:)?${name}(\\s[^>]*?)?(?:/>|(?<!/)>(.*?)</(?:\\w+:)?${name}>)`,
    "gs",
  );
  let rest = "";
  for await (const chunk of textChunks({ chunks, encoding: "utf-8" })) {
    rest += chunk;
    const found = [...rest.matchAll(element)];
    const last = found.at(-1);
    if (last) rest = rest.slice(last.index + last[0].length);
    checkLimit("characters in a line", rest.length * 10, { file: input.name });
    yield found.map((match) => [match[1] ?? "", match[2] ?? ""]);
  }
}

async function list<T>(
  input: Input,
  part: string,
  name: string,
  read: (element: string[]) => T,
): Promise<T[]> {
  const all: T[] = [];
  for await (const some of elements(input, part, name))
    for (const element of some) all.push(read(element));
  return all;
}

/** For each cell style, whether it shows a number as a date. */
async function dateStyles(input: Input): Promise<boolean[]> {
  const custom = new Map(
    await list(input, "xl/styles.xml", "numFmt", ([tag]) => {
      const code = attribute(tag, "formatCode").replace(/"[^"]*"|\[[^\]]*\]|\\./g, "");
      return [attribute(tag, "numFmtId"), /[yd]/i.test(code)] as const;
    }),
  );
  const [styles = ""] = await list(input, "xl/styles.xml", "cellXfs", ([, content]) => content);
  return Array.from(styles.matchAll(/<(?:\w+:)?xf\b[^>]*>/g), ([tag]) => {
    const id = attribute(tag, "numFmtId");
    return custom.get(id) ?? /^(1[4-7]|22)$/.test(id);
  });
}

export async function openWorkbook(input: Input, context: Context): Promise<Table> {
  const file = input.name;
  const targets = new Map(
    await list(input, "xl/_rels/workbook.xml.rels", "Relationship", ([tag]) => {
      const target = attribute(tag, "Target");
      return [
        attribute(tag, "Id"),
        target.startsWith("/") ? target.slice(1) : `xl/${target}`,
      ] as const;
    }),
  );
  const sheets = await list(input, "xl/workbook.xml", "sheet", ([tag]) => ({
    name: attribute(tag, "name"),
    part: targets.get(attribute(tag, "id")) ?? "",
  }));
  const strings = await list(input, "xl/sharedStrings.xml", "si", ([, content]) => runs(content));
  const dates = await dateStyles(input);
  const [from1904] = await list(input, "xl/workbook.xml", "workbookPr", ([tag]) =>
    /date1904="(1|true)"/.test(tag),
  );

  const cellText = (tag: string, content: string): string => {
    const type = /\st="(\w+)"/.exec(tag)?.[1] ?? "n";
    if (type === "inlineStr") return runs(content);
    const value = unescapeXml(/<(?:\w+:)?v(?:\s[^>]*)?>([^<]*)</.exec(content)?.[1] ?? "");
    if (value === "") return "";
    if (type === "s") return strings[Number(value)] ?? "";
    if (type === "b") return value === "1" ? "TRUE" : "FALSE";
    if (type !== "n" || !dates[Number(/\ss="(\d+)"/.exec(tag)?.[1])]) return value;
    const date = new Date(Math.round((Number(value) - (from1904 ? 24107 : 25569)) * 864e5));
    return Number.isNaN(date.getTime()) ? value : date.toISOString().slice(0, 10);
  };

  async function* rows(part: string): AsyncIterable<Row> {
    let line = 0;
    for await (const some of elements(input, part, "row")) {
      for (const [rowTag, xml] of some) {
        line = Number(attribute(rowTag, "r")) || line + 1;
        const cells: string[] = [];
        for (const [, tag = "", content = ""] of xml.matchAll(
          /<(?:\w+:)?c(\s[^>]*?)?(?:\/>|(?<!\/)>(.*?)<\/(?:\w+:)?c>)/gs,
        )) {
          const letters = /\sr="([A-Z]{1,3})\d/.exec(tag)?.[1] ?? "";
          const column = Array.from(letters).reduce(
            (sum, char) => sum * 26 + char.charCodeAt(0) - 64,
            0,
          );
          while (cells.length < column - 1) cells.push("");
          cells.push(cellText(tag, content));
        }
        if (cells.length > 0) yield { cells, line };
      }
    }
  }

  const samples: Row[][] = [];
  for (const { part } of sheets) {
    const sample: Row[] = [];
    for await (const row of rows(part)) if (sample.push(row) === 300) break;
    samples.push(sample);
  }
  const sizes = samples.map((sample) => sample.reduce((sum, row) => sum + row.cells.length, 0));
  let chosen = sizes.indexOf(Math.max(...sizes));
  const names = sheets.map((sheet) => sheet.name);
  if (sheets.length > 1 || (chosen >= 0 && context.options.sheet !== null)) {
    const wanted = context.decide("sheet", names[chosen], names, "It is the fullest sheet.");
    chosen = names.includes(wanted) ? names.indexOf(wanted) : Number(wanted) - 1;
  }
  if (!sheets[chosen])
    throw new InputError(
      `There is no such sheet. The workbook has: ${names.join(", ") || "none"}.`,
      { file },
    );
  // A sheet leaves out the blank cells at the end of a row.
  const width = Math.max(0, ...samples[chosen].map((row) => row.cells.length));
  const padded = ({ cells, line }: Row): Row => ({
    cells: cells.concat(Array(Math.max(0, width - cells.length)).fill("")),
    line,
  });
  return {
    file,
    sample: samples[chosen].map(padded),
    separator: "",
    async each(visit) {
      for await (const row of rows(sheets[chosen].part)) visit(padded(row));
    },
  };
}
