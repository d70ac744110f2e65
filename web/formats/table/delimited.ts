import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import type { Input } from "../bytes/input.ts";
import { eachLine } from "../bytes/text.ts";
import type { Row, Table } from "./table.ts";

export const SEPARATORS = { tab: "\t", semicolon: ";", comma: ",", bar: "|", space: " " } as const;

/** RFC 4180 would have the mark doubled, or the cell end there. */
const ESCAPED = /(?<!\\)\\"(?=[^",;\t|])/;

const showsEscapes = (line: string): boolean =>
  line.includes('\\"') && ESCAPED.test(line) && !/\\""[^",;\t|]/.test(line);

function isEscaped(text: string, at: number): boolean {
  let from = at;
  while (text[from - 1] === "\\") from--;
  return (at - from) % 2 === 1;
}

/** Whether cells stand in single quotes: more lines have one so, and the rows agree no worse for it. */
function isSingleQuoted(lines: string[], separator: string): boolean {
  if (separator === " ") return false;
  const some = lines.slice(0, 300);
  const opening = (mark: string): string[] =>
    some.filter((line) => line.startsWith(mark) || line.includes(separator + mark));
  const single = opening("'").filter(
    (line) => line.endsWith("'") || line.includes(`'${separator}`),
  );
  if (single.length <= opening('"').length) return false;
  const widths = (cut: (line: string) => string[]): number =>
    new Set(some.map((line) => cut(line).length)).size;
  const [quoted, bare] = [
    widths((line) => cutSingleQuoted(line, separator)),
    widths((line) => line.split(separator)),
  ];
  return quoted < bare || (quoted === bare && single.length > some.length / 2);
}

/** Such a cell ends at a mark that ends a cell, since apostrophes within it are not always doubled. */
function cutSingleQuoted(text: string, separator: string): string[] {
  const cells: string[] = [];
  const line = text + separator;
  const last = line.lastIndexOf(`'${separator}`);
  for (let at = 0; at < line.length; ) {
    const quoted = line[at] === "'" && at < last;
    const end = quoted ? line.indexOf(`'${separator}`, at + 1) + 1 : line.indexOf(separator, at);
    cells.push(quoted ? line.slice(at + 1, end - 1).replace(/['\\]'/g, "'") : line.slice(at, end));
    at = end + 1;
  }
  return cells;
}

/**
 * Cuts lines into cells. Beyond RFC 4180 it takes single quotes, backslash escapes, and the stray
 * quotation marks of files whose writers never quote; and it knows each row's line.
 */
class Cutter {
  private cells: string[] = [];
  /** The quoted cell that the last line left open. */
  private open: string | null = null;
  private firstText = "";
  private firstLine = 0;
  private lastLine = 0;
  private width = 0;
  private readonly separator: string;
  private readonly visit: (row: Row) => void;

  private readonly singleQuoted: boolean;
  /** A backslash escapes a quotation mark, as R, Spark and MySQL write. */
  private escapes: boolean;

  /** `head` is the file's first lines. */
  constructor(head: string[], separator: string, visit: (row: Row) => void) {
    this.singleQuoted = isSingleQuoted(head, separator);
    this.escapes = separator === " " || head.slice(0, 2000).some(showsEscapes);
    this.separator = separator;
    this.visit = visit;
  }

  private plain(text: string): string[] {
    return this.separator === " " ? text.trim().split(/\s+/) : text.split(this.separator);
  }

  private emit(cells: string[], line: number): void {
    this.width = cells.length;
    this.cells = [];
    this.open = null;
    this.visit({ cells, line });
  }

  /** Two full tab-separated rows in a row: the first one's open quotation mark was only text. */
  private strayQuote(next: string | null): boolean {
    if (this.separator !== "\t" || this.lastLine !== this.firstLine) return false;
    const width = this.plain(this.firstText).length;
    return width > 1 && width >= this.width && (next === null || this.plain(next).length === width);
  }

  push(text: string, line: number): void {
    if (this.singleQuoted) return void this.emit(cutSingleQuoted(text, this.separator), line);
    this.escapes ||= showsEscapes(text);
    if (this.open !== null && this.strayQuote(text))
      this.emit(this.plain(this.firstText), this.firstLine);
    this.lastLine = line;
    if (this.open === null) {
      [this.firstText, this.firstLine] = [text, line];
      if (!text.includes('"')) {
        this.emit(this.plain(text), line);
        return;
      }
    }
    if (this.cut(this.separator === " " ? text.trim() : text))
      this.emit(this.cells, this.firstLine);
  }

  /** Says whether the row is complete. */
  private cut(text: string): boolean {
    const { separator } = this;
    const nextSeparator = (from: number): number => {
      const found = text.indexOf(separator, from);
      return found < 0 ? text.length : found;
    };
    for (let at = 0; at <= text.length; ) {
      if (separator === " " && this.open === null) while (text[at] === " ") at++;
      const lead = text[at] === " " && text[at + 1] === '"' ? at + 1 : at;
      let end = nextSeparator(at);
      let cell = text.slice(at, end);
      if (this.open !== null || text[lead] === '"') {
        const from = this.open === null ? lead + 1 : at;
        const close = this.closingQuote(text, from);
        const quoted = text.slice(from, close < 0 ? undefined : close);
        const inner = quoted.includes('"')
          ? this.escapes
            ? quoted.replace(/\\(["\\])|"(")/g, "$1$2")
            : quoted.replaceAll('""', '"')
          : quoted;
        if (close < 0) {
          this.open = `${this.open ?? ""}${inner}\n`;
          checkLimit("characters in a line", this.open.length);
          return false;
        }
        const after = nextSeparator(close);
        const tail = text.slice(close + 1, after).trim();
        if (tail === "" || this.open !== null)
          [cell, end] = [(this.open ?? "") + inner + tail, after];
        this.open = null;
      }
      this.cells.push(cell);
      at = end + 1;
    }
    return true;
  }

  private closingQuote(text: string, from: number): number {
    for (let at = text.indexOf('"', from); at >= 0; at = text.indexOf('"', at + 1)) {
      if (this.escapes && isEscaped(text, at)) continue;
      if (text[at + 1] !== '"') return at;
      at++;
    }
    return -1;
  }

  /** The line on which a quoted cell that never closed began, if any. */
  end(): number | null {
    if (this.open !== null && this.strayQuote(null))
      this.emit(this.plain(this.firstText), this.firstLine);
    return this.open === null ? null : this.firstLine;
  }
}

export function cutLines(lines: string[], separator: string, most = 300): Row[] {
  const rows: Row[] = [];
  const cutter = new Cutter(lines, separator, (row) => rows.push(row));
  for (let i = 0; i < lines.length && rows.length < most; i++) cutter.push(lines[i], i + 1);
  cutter.end();
  return rows;
}

export function delimitedTable(input: Input, lines: string[], separator: string): Table {
  return {
    file: input.name,
    sample: cutLines(lines, separator),
    separator,
    async each(visit) {
      const cutter = new Cutter(lines, separator, visit);
      await eachLine(input, (text, line) => cutter.push(text, line));
      const line = cutter.end();
      if (line === null) return;
      throw new InputError(
        "A quotation mark opens here and never closes. Close it, or export the table again.",
        {
          file: input.name,
          line,
        },
      );
    },
  };
}
