import { checkLimit } from "../../../shared/limits.ts";
import { DAY, isoDay } from "../../base/dates.ts";
import { type Attributes, attribute, type XmlVisitor } from "../bytes/xml.ts";

/** The built-in number formats that show dates, those of Chinese, Japanese, Korean and Thai Excel among them. */
const DATE_FORMATS = /^(1[4-7]|22|2[7-9]|3[016]|5[0-8]|7[1-4]|77|81)$/;

export type Walk = (part: string, visitor: XmlVisitor) => Promise<void>;

export interface Book {
  sheets: { name: string; part: string; hidden: boolean }[];
  strings: string[];
  /** For each cell style, whether it shows a number as a date. */
  dates: boolean[];
  /** The number that stands for the first day of 1970. */
  epoch: number;
}

/** Excel's own escape, for characters that XML cannot hold. */
function unescaped(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_, unit) =>
    String.fromCharCode(Number.parseInt(unit, 16)),
  );
}

async function elements(walk: Walk, part: string, wanted: string): Promise<Attributes[]> {
  const found: Attributes[] = [];
  await walk(part, {
    open: (name, attributes) => void (name === wanted && found.push(attributes)),
  });
  return found;
}

async function sharedStrings(walk: Walk, file: string): Promise<string[]> {
  const strings: string[] = [];
  let [text, inText, phonetic, characters] = ["", false, false, 0];
  await walk("xl/sharedStrings.xml", {
    open(name) {
      inText = name === "t" && !phonetic;
      phonetic ||= name === "rPh";
    },
    text(piece) {
      if (inText) text += piece;
    },
    close(name) {
      inText = false;
      phonetic &&= name !== "rPh";
      if (name !== "si") return;
      characters += text.length + 8;
      checkLimit("characters of text", characters, { file });
      strings.push(unescaped(text));
      text = "";
    },
  });
  return strings;
}

async function dateStyles(walk: Walk): Promise<boolean[]> {
  const custom = new Map<string, boolean>();
  const styles: boolean[] = [];
  let inCells = false;
  await walk("xl/styles.xml", {
    open(name, { numFmtId = "", formatCode = "" }) {
      const code = formatCode.replace(/"[^"]*"|\[[^\]]*\]|\\.|General/gi, "");
      // Beside hours or seconds, "m" is minutes.
      if (name === "numFmt")
        custom.set(numFmtId, /[yd]|mmm/i.test(code) || (/m/i.test(code) && !/[hs:]/i.test(code)));
      else if (name === "xf" && inCells)
        styles.push(custom.get(numFmtId) ?? DATE_FORMATS.test(numFmtId));
      inCells ||= name === "cellXfs";
    },
    close(name) {
      inCells &&= name !== "cellXfs";
    },
  });
  return styles;
}

export async function readBook(walk: Walk, file: string): Promise<Book> {
  const links = await elements(walk, "xl/_rels/workbook.xml.rels", "Relationship");
  const targets = new Map(
    links.map(({ Id, Target = "" }) => [
      Id,
      Target.startsWith("/") ? Target.slice(1) : `xl/${Target}`,
    ]),
  );
  const [settings] = await elements(walk, "xl/workbook.xml", "workbookPr");
  return {
    sheets: (await elements(walk, "xl/workbook.xml", "sheet")).map((sheet) => ({
      name: sheet.name ?? "",
      part: targets.get(attribute(sheet, "id")) ?? "",
      hidden: /hidden/i.test(sheet.state ?? ""),
    })),
    strings: await sharedStrings(walk, file),
    dates: await dateStyles(walk),
    epoch: /^(1|true)$/.test(settings?.date1904 ?? "") ? 24_107 : 25_569,
  };
}

export function cellText(
  { t: type = "n", s: style }: Attributes,
  value: string,
  book: Book,
): string {
  if (value === "") return "";
  if (type === "s") return book.strings[Number(value)] ?? "";
  if (type === "b") return value === "1" ? "TRUE" : "FALSE";
  if (type !== "n") return unescaped(value);
  const day = Math.round((Number(value) - book.epoch) * DAY) / DAY;
  return book.dates[Number(style ?? 0)] && Math.abs(day) < 1e6 ? isoDay(day) : value;
}
