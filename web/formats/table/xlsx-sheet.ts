import { checkLimit } from "../../../shared/limits.ts";
import type { Chunks } from "../bytes/input.ts";
import { type Attributes, type XmlVisitor, xmlPieces } from "../bytes/xml.ts";
import type { Row } from "./table.ts";
import { type Book, cellText } from "./xlsx-book.ts";

/** What must be known of a whole sheet before its first row is read. */
export interface Outline {
  values: number;
  /** By their top row, the cells that are merged with those below. */
  merges: Map<number, { column: number; last: number }[]>;
}

/** What a pass over a sheet did not read. */
export class Unread {
  hiddenRows = 0;
  /** The first value of each hidden column, which is its heading if it has one. */
  hiddenColumns = new Map<number, string>();
  /** The formulas that have no result, and the first one's cell. */
  uncalculated = 0;
  firstUncalculated = "";
}

const WIDEST = 16_384;

const columnOf = (letters: string): number =>
  Array.from(letters).reduce((sum, char) => sum * 26 + char.charCodeAt(0) - 64, 0);

const MARKS = /<\/(?:\w+:)?(?:v|is)>|<(?:\w+:)?mergeCell\s+ref=["']([A-Z]{1,3})(\d+):[A-Z]+(\d+)/g;

/** Merges come after all the rows. Looking for them takes a small part of the time that parsing does. */
export async function outlineOf(chunks: Chunks | undefined, file: string): Promise<Outline> {
  const outline: Outline = { values: 0, merges: new Map() };
  let [rest, merged] = ["", 0];
  for await (const piece of chunks ? xmlPieces(file, chunks) : []) {
    const text = rest + piece;
    const end = text.lastIndexOf(">") + 1;
    rest = text.slice(Math.max(end, text.length - 100));
    for (const [, letters, top, last] of text.slice(0, end).matchAll(MARKS)) {
      if (!letters) outline.values++;
      else if (Number(last) > Number(top)) {
        checkLimit("merged cells", ++merged, { file });
        const known = outline.merges.get(Number(top)) ?? [];
        known.push({ column: columnOf(letters) - 1, last: Number(last) });
        outline.merges.set(Number(top), known);
      }
    }
  }
  return outline;
}

const isHidden = ({ hidden, width, ht }: Attributes): boolean =>
  hidden === "1" || hidden === "true" || Number(width ?? ht) === 0;

/** Visits the rows that have a value, with merged cells filled in. Hidden `rows` and `columns` are read if true. */
export function rowVisitor(
  {
    file,
    book,
    outline,
    ...taken
  }: { file: string; book: Book; outline: Outline; rows: boolean; columns: boolean },
  visit: (row: Row) => void,
  unread: Unread,
): XmlVisitor {
  const hiddenColumns = new Uint8Array(WIDEST);
  const merging = new Map<number, { text: string; last: number }>();
  let cells: string[] = [];
  let cell: Attributes = {};
  let [line, column, value, inValue, phonetic, formula, hidden] = [
    0,
    0,
    "",
    false,
    false,
    false,
    false,
  ];

  let blanks = 0;
  const put = (at: number, text: string): void => {
    blanks += Math.max(0, at - cells.length);
    checkLimit("blank cells in a sheet", blanks, { file });
    while (cells.length < at) cells.push("");
    cells[at] = text;
  };

  const endRow = (): void => {
    for (const { column: at, last } of outline.merges.get(line) ?? [])
      if (cells[at]) merging.set(at, { text: cells[at], last });
    if (cells.length === 0) return;
    for (const [at, { text, last }] of merging) {
      if (last < line) merging.delete(at);
      else put(at, text);
    }
    if (hidden) unread.hiddenRows++;
    if (hidden && !taken.rows) return;
    for (let at = 0; at < cells.length; at++) {
      if (!hiddenColumns[at] || !cells[at]) continue;
      if (!unread.hiddenColumns.has(at)) unread.hiddenColumns.set(at, cells[at]);
      if (!taken.columns) cells[at] = "";
    }
    visit({ cells, line });
  };

  return {
    open(name, attributes) {
      if (name === "c") {
        const letters = /^[A-Z]{1,3}/.exec(attributes.r ?? "")?.[0];
        column = letters ? columnOf(letters) : column + 1;
        [cell, value, formula] = [attributes, "", false];
      } else if (name === "row")
        [cells, column, line, hidden] = [
          [],
          0,
          Number(attributes.r) || line + 1,
          isHidden(attributes),
        ];
      else if (name === "col" && isHidden(attributes))
        hiddenColumns.fill(1, Number(attributes.min) - 1, Number(attributes.max));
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
      if (name === "row") endRow();
      if (name !== "c") return;
      if (formula && value === "" && cell.t !== "str" && unread.uncalculated++ === 0)
        unread.firstUncalculated = cell.r ?? `row ${line}`;
      const text = cellText(cell, value, book);
      if (text !== "") put(column - 1, text);
    },
  };
}
