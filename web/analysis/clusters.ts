import type { Column, Corpus } from "../../shared/corpus.ts";
import { formatCount, plural } from "../base/wording.ts";
import { byValue, type Grouping, SOURCE_COLUMN } from "./metadata.ts";

// Columns that may say which documents come from one source, and so are not independent.

/** With fewer values a column is more likely a category, and with fewer rows to each it changes little. */
const [FEWEST_VALUES, FEWEST_ROWS] = [10, 3];
/** The part of the rows that must be in the same group as the first row of their value. Lower warns more often. */
const NESTED = 0.95;

/** Dates can be their own unit where they are finer than years. */
export function unitsFor({ metadata }: Corpus, { name: own, time }: Grouping): Column[] {
  return metadata.filter(
    ({ name }) => name !== SOURCE_COLUMN && (name !== own || (time?.periods.length ?? 0) > 1),
  );
}

/** A column whose values are each shared by several documents of one group, unless a unit is in use. */
export function likelyUnit(corpus: Corpus, by: Grouping): { name: string; warning: string } | null {
  for (const column of by.texts ? [] : unitsFor(corpus, by)) {
    const { size } = new Set(column.values);
    if (size < FEWEST_VALUES || size * FEWEST_ROWS > column.values.length) continue;
    const { name, of } = byValue(column);
    const groups = new Map<number, number>();
    let [rows, strays] = [0, 0];
    for (const [d, value] of of.entries()) {
      if (value < 0 || by.of[d] < 0) continue;
      rows++;
      if (!groups.has(value)) groups.set(value, by.of[d]);
      if (groups.get(value) !== by.of[d]) strays++;
    }
    if (
      groups.size >= FEWEST_VALUES &&
      rows >= FEWEST_ROWS * groups.size &&
      rows - strays >= NESTED * rows
    )
      return {
        name,
        warning: `${formatCount(rows)} documents share ${plural(groups.size, "value")} of ${name}. If those with the same one come from one source, such as a speech or an author, these differences look surer than they are.`,
      };
  }
  return null;
}
