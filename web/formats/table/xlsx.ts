import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import { DAY, isoDay } from "../../base/dates.ts";
import type { Input } from "../bytes/input.ts";
import { type Attributes, attribute, walkXml, type XmlVisitor } from "../bytes/xml.ts";
import type { Context } from "../context.ts";
import type { Row, Table } from "./table.ts";

const SAMPLE = 300;
/** The built-in number formats that show dates, those of Chinese, Japanese, Korean and Thai Excel among them. */
const DATE_FORMATS = /^(1[4-7]|22|2[7-9]|3[016]|5[0-8]|7[1-4]|77|81)$/;

type Walk = (part: string, visitor: XmlVisitor) => Promise<void>;

interface Book {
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

async function readBook(walk: Walk, file: string): Promise<Book> {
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

function cellText({ t: type = "n", s: style }: Attributes, value: string, book: Book): string {
  if (value === "") return "";
  if (type === "s") return book.strings[Number(value)] ?? "";
  if (type === "b") return value === "1" ? "TRUE" : "FALSE";
  if (type !== "n") return unescaped(value);
  const day = Math.round((Number(value) - book.epoch) * DAY) / DAY;
  return book.dates[Number(style ?? 0)] && Math.abs(day) < 1e6 ? isoDay(day) : value;
}

/** Visits the rows that have a value. `uncalculated` is told of each formula that has none. */
function rowVisitor(
  book: Book,
  visit: (row: Row) => void,
  uncalculated?: (cell: string) => void,
): XmlVisitor {
  let cells: string[] = [];
  let cell: Attributes = {};
  let [line, column, value, inValue, phonetic, formula] = [0, 0, "", false, false, false];
  return {
    open(name, attributes) {
      if (name === "c") {
        const letters = /^[A-Z]{1,3}/.exec(attributes.r ?? "")?.[0];
        column = letters
          ? Array.from(letters).reduce((sum, char) => sum * 26 + char.charCodeAt(0) - 64, 0)
          : column + 1;
        [cell, value, formula] = [attributes, "", false];
      } else if (name === "row") [cells, column, line] = [[], 0, Number(attributes.r) || line + 1];
      inValue = name === "v" || (name === "t" && !phonetic);
      phonetic ||= name === "rPh";
      formula ||= name === "f";
    },
    text(piece) {
      if (inValue) value += piece;
    },
    close(name) {
      inValue = false;
      phonetic &&= name !== "rPh";
      if (name === "row" && cells.length > 0) visit({ cells, line });
      if (name !== "c") return;
      if (formula && value === "" && cell.t !== "str") uncalculated?.(cell.r ?? `row ${line}`);
      const text = cellText(cell, value, book);
      if (text === "") return;
      while (cells.length < column - 1) cells.push("");
      cells.push(text);
    },
  };
}

export async function openWorkbook(input: Input, context: Context): Promise<Table> {
  const file = input.name;
  const walk: Walk = (part, visitor) => walkXml(file, input.members?.get(part), visitor);
  const book = await readBook(walk, file);
  const { sheets } = book;
  const samples: Row[][] = [];
  for (const { part } of sheets) {
    const sample: Row[] = [];
    await walk(part, {
      ...rowVisitor(book, (row) => sample.push(row)),
      enough: () => sample.length >= SAMPLE,
    });
    samples.push(sample.slice(0, SAMPLE));
  }
  // A cell of prose counts for several of figures or codes.
  const sizes = samples.map(
    (sample, i) =>
      sample
        .flatMap((row) => row.cells)
        .reduce(
          (sum, cell) => sum + (cell ? 1 + Math.min(5, Math.floor(cell.length / 30)) : 0),
          0,
        ) * (sheets[i].hidden ? 1e-9 : 1),
  );
  let chosen = sizes.indexOf(Math.max(...sizes));
  const names = sheets.map((sheet) => sheet.name);
  if (sheets.length > 1 || (chosen >= 0 && context.options.sheet !== null)) {
    const wanted = context.decide(
      "sheet",
      names[chosen],
      names,
      "It is the fullest sheet that is not hidden.",
    );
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
      const blanks: string[] = [];
      await walk(
        sheets[chosen].part,
        rowVisitor(
          book,
          (row) => visit(padded(row)),
          (cell) => blanks.push(cell),
        ),
      );
      if (blanks.length === 0) return;
      context.leaveOut("uncalculated", { file, count: blanks.length, names: [blanks[0]] });
    },
  };
}
