import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import type { Input } from "../bytes/input.ts";
import { eachLine } from "../bytes/text.ts";
import type { Row, Table } from "./table.ts";

export const SEPARATORS = { tab: "\t", semicolon: ";", comma: ",", bar: "|", space: " " } as const;

/**
 * Cuts lines into cells. Beyond RFC 4180 it takes R's backslash escapes, and the stray quotation
 * marks of files whose writers never quote; and it knows each row's line.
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

  constructor(separator: string, visit: (row: Row) => void) {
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
          ? quoted.replace(separator === " " ? /\\"|""/g : /""/g, '"')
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
      if (this.separator === " " && text[at - 1] === "\\") continue;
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
  const cutter = new Cutter(separator, (row) => rows.push(row));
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
      const cutter = new Cutter(separator, visit);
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
