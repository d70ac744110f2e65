import { InputError, type Place } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import { formatCount } from "../../base/wording.ts";
import type { Entries } from "./entries.ts";
import type { Triples } from "./triples.ts";

/** The sizes that a header promises: checks them, and then the body against them. */
export class Promised {
  found = 0;
  readonly file: string;
  readonly rows: number;
  readonly columns: number;
  readonly entries: number;

  constructor([rows, columns, entries]: number[], place: Required<Place>, dense = false) {
    if (![rows, columns, entries].every((size) => Number.isInteger(size) && size >= 0)) {
      throw new InputError("The sizes must be whole numbers. Mend the header.", place);
    }
    checkLimit("documents", rows, place);
    checkLimit("words", columns, place);
    checkLimit(dense ? "cells of a dense matrix" : "entries", entries, place);
    this.file = place.file;
    this.rows = rows;
    this.columns = columns;
    this.entries = entries;
  }

  /** Counts an entry, whose row and column count from 1. */
  admit(row: number, column: number, line: number): void {
    const inside = row >= 1 && row <= this.rows && column >= 1 && column <= this.columns;
    if (++this.found <= this.entries && inside && Number.isInteger(row) && Number.isInteger(column))
      return;
    const cause =
      this.found > this.entries
        ? `There are more entries than the ${formatCount(this.entries)} that the header promises.`
        : `Row ${row}, column ${column} is outside the ${this.rows} by ${this.columns} matrix that the header promises, counting from 1.`;
    throw new InputError(`${cause} Check that the line of sizes is there and right.`, {
      file: this.file,
      line,
    });
  }

  /** Admits and adds a batch of entries, the first of which is on `line`. */
  addAll({ numbers, count }: Triples, line: number, entries: Entries): void {
    for (let i = 0; i < count; i++) {
      const row = numbers[3 * i];
      const column = numbers[3 * i + 1];
      this.admit(row, column, line + i);
      entries.add(row - 1, column - 1, numbers[3 * i + 2], line + i);
    }
  }

  finish(line: number): void {
    if (this.found === this.entries) return;
    throw new InputError(
      `The header promises ${formatCount(this.entries)} entries, but the file ends after ` +
        `${formatCount(this.found)}. It is truncated, or has no line of sizes: export it again.`,
      { file: this.file, line },
    );
  }
}

export function wrongWidth(wanted: string, count: number, place: Place): InputError {
  return new InputError(`Expected ${wanted}, but found ${count}. Mend or remove the line.`, place);
}
