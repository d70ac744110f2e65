import { InputError } from "../../../shared/errors.ts";
import { NONE, type ReadOptions } from "../../../shared/read-options.ts";
import type { Context } from "../context.ts";

export interface Row {
  cells: string[];
  line: number;
}

/** Cells in rows, whether from delimited text, a workbook or JSON. */
export interface Table {
  file: string;
  /** The first rows. */
  sample: Row[];
  /** "" where the cells were not cut from text. */
  separator: string;
  /** The first row is known to name the columns. */
  named?: boolean;
  /** The question that each column answers, where the file has that beside its name. */
  wordings?: (string | undefined)[];
  each(visit: (row: Row) => void): Promise<void>;
}

/** A column of the body, as the sample shows it. */
export interface Profile {
  index: number;
  name: string;
  /** The question that it answers, where the file has that beside its name. */
  wording?: string;
  /** The cells that are not blank, trimmed. */
  values: string[];
  /** Most cells are numbers, or none is filled. */
  numeric: boolean;
  distinct: number;
  meanLength: number;
  /** The cells count 0, 1, 2… or 1, 2, 3… */
  rowNumbers: boolean;
}

/** A table with its title, header and margins told from its body. */
export interface Sheet {
  file: string;
  separator: string;
  header: boolean;
  /** Leaves out the columns that have neither a name nor a value. */
  columns: Profile[];
  width: number;
  /** The first rows of the body, and their number. */
  sample: Row[];
  sampled: number;
  each(visit: (row: Row) => void): Promise<void>;
}

const NUMBER = /^[+-]?(\d[\d.,'\s]*|[.,]\d+)(e[+-]?\d+)?$/i;

export function isNumber(cell: string): boolean {
  return NUMBER.test(cell.trim());
}

export const isBoolean = ({ values }: Profile): boolean =>
  values.length > 0 && values.every((value) => /^(true|false)$/i.test(value));

/** A header cell reduced to its letters, to compare with the usual names. Of "meta.text", the last part. */
export function key(name: string): string {
  return name
    .toLowerCase()
    .replace(/^(?:[\w-]+\.)+(?=[a-z_-]{3,}$)/, "")
    .replace(/[^\p{L}]/gu, "");
}

export function rowTable(file: string, all: string[][]): Table {
  const rows = all.map((cells, i) => ({ cells, line: i + 1 }));
  return {
    file,
    sample: rows.slice(0, 300),
    separator: "",
    async each(visit) {
      for (const row of rows) visit(row);
    },
  };
}

export function profile(rows: Row[], index: number, name: string): Profile {
  const values = rows.map((row) => row.cells[index]?.trim() ?? "").filter(Boolean);
  const first = Number(values[0]);
  return {
    index,
    name,
    values,
    numeric: values.filter(isNumber).length >= values.length * 0.6,
    distinct: new Set(values).size,
    meanLength: values.reduce((sum, value) => sum + value.length, 0) / (values.length || 1),
    rowNumbers:
      values.length === rows.length &&
      (first === 0 || first === 1) &&
      values.every((value, i) => value === String(first + i)),
  };
}

export function label(column: Profile): string {
  return column.name || column.wording || `Column ${column.index + 1}`;
}

/** The column that the user asked for, by name or number, or else the guess. */
export function chooseColumn(
  sheet: Sheet,
  context: Context,
  option: keyof ReadOptions,
  guess: Profile | undefined,
  { why, optional }: { why: string; optional: boolean },
): Profile | undefined {
  const offered = sheet.columns.filter(
    (column, i) => i < 30 || column === guess || !column.numeric,
  );
  const choices = offered.map((column) => ({ value: label(column), label: label(column) }));
  if (optional) choices.push({ value: NONE, label: "None" });
  const value = context.decide(option, guess ? label(guess) : NONE, choices, why);
  if (context.options[option] === null) return guess;
  if (optional && value === NONE) return undefined;
  return findColumn(sheet, value);
}

/** Names separated by commas, where those that are `known` may have commas too. */
export function splitNames(wanted: string, known: Set<string>): string[] {
  const parts = wanted.split(",");
  const found: string[] = [];
  for (let from = 0; from < parts.length; ) {
    const name = (to: number): string => {
      const joined = parts.slice(from, to).join();
      return known.has(joined) ? joined : joined.trim();
    };
    let to = Math.min(parts.length, from + 50);
    while (to > from + 1 && !known.has(name(to))) to--;
    found.push(name(to));
    from = to;
  }
  return found;
}

export function findColumns(sheet: Sheet, wanted: string): Profile[] {
  const names = splitNames(wanted, new Set(sheet.columns.map(label)));
  return [...new Set(names.map((name) => findColumn(sheet, name)))];
}

function findColumn(sheet: Sheet, wanted: string): Profile {
  const found =
    sheet.columns.find((column) => label(column) === wanted) ??
    sheet.columns.find((column) => String(column.index + 1) === wanted);
  if (found) return found;
  const names = sheet.columns.slice(0, 12).map(label).join(", ");
  throw new InputError(`There is no column "${wanted}". Choose from: ${names}.`, {
    file: sheet.file,
  });
}
