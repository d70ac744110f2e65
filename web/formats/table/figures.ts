import { areFeatures } from "./features.ts";
import { FEATURE } from "./names.ts";
import type { Profile } from "./table.ts";

// Tells figures about the documents, such as an age or a rating, from the counts of words.

const names = (all: string): RegExp => new RegExp(`^(${all.trim().split(/\s+/).join("|")})$`, "i");

/** These are also common words, so the values must bear the name out. */
const MEASURE =
  names(`age year month day week date time rating score stars? grade rank price income salary
  wave round weight height bmi length size tokens words views likes votes depth ph temperature education`);
/** These hold codes that look like counts, so their place must bear the name out. */
const CODE = names(
  "label target class group treatment condition gender sex cluster category sentiment party outcome y",
);
/** featureCounts says where each gene is. */
const POSITION = names("chr start end strand length");

const isPlain = (name: string): boolean => /^[\p{Ll}\p{Lo}\p{M}'’-]+$/u.test(name);

const numbersOf = ({ values }: Profile): number[] =>
  values.map((value) => Number(value.replace(",", ".")));

/** How many columns at the start are out of the alphabetical order that all the others have. */
function beforeOrder(columns: Profile[], direction: 1 | -1): number {
  const words = columns.map(({ name }) => name.toLowerCase());
  const last = words.findLastIndex(
    (word, i) => i > 0 && (direction > 0 ? word < words[i - 1] : word > words[i - 1]),
  );
  return last <= 10 && columns.length - last >= 12 ? Math.max(0, last) : 0;
}

/** Of a table's columns of numbers, those that describe its `rows` documents and count nothing. */
export function figuresAmong(columns: Profile[], rows: number): Profile[] {
  if (areFeatures(columns.map(({ name }) => name)))
    return columns.filter(({ name }) => !FEATURE.test(name));
  if (rows < 4 || columns.length < 4) return [];
  const step = Math.ceil(columns.length / 500);
  const typical = columns.filter((_, i) => i % step === 0);
  const share = (test: (column: Profile) => boolean): number =>
    typical.filter(test).length / typical.length;
  const hasZero = (column: Profile): boolean =>
    numbersOf(column).filter((x) => x !== 0).length < 0.8 * rows;
  const isWhole = (column: Profile): boolean =>
    column.values.every((value) => !/^-\d|[.,](?!0+$|\d{3}\b)\d/.test(value));
  const largest = (column: Profile): number =>
    Math.max(0, ...numbersOf(column).filter(Number.isFinite));
  const [sparse, whole, plain] = [hasZero, isWhole, ({ name }: Profile) => isPlain(name)].map(
    share,
  );
  const usualTop = typical.map(largest).sort((a, b) => a - b)[Math.floor(0.8 * typical.length)];

  // The first part of "Age (years)" or "rating_overall".
  const called = (pattern: RegExp, { name }: Profile): boolean =>
    pattern.test(name) ||
    name
      .split(/[^\p{L}]+|(?<=\p{Ll})(?=\p{Lu})/u)
      .some((part) => plain > 0.8 && pattern.test(part));
  const aloft = (column: Profile): boolean =>
    !hasZero(column) && Math.min(...numbersOf(column).filter(Number.isFinite)) > 2 * usualTop;
  const measures = (column: Profile): boolean =>
    called(MEASURE, column) &&
    ((!hasZero(column) && sparse > 0.6) || aloft(column) || (!isWhole(column) && whole > 0.8));
  const found = new Set(columns.filter(measures));

  // Figures stand together, before the words or after them.
  for (const direction of [1, -1] as const) {
    const inward = direction > 0 ? columns : columns.toReversed();
    const unordered = beforeOrder(inward, direction);
    const seems = (column: Profile, i: number): boolean =>
      found.has(column) ||
      (columns.length >= 12 &&
        called(CODE, column) &&
        (i < unordered || column.distinct <= 3 || !hasZero(column)) &&
        !isInOrder(inward, i, direction)) ||
      (i < unordered && (called(MEASURE, column) || !hasZero(column))) ||
      (!isWhole(column) && whole > 0.8 && !hasZero(column)) ||
      (sparse > 0.6 &&
        aloft(column) &&
        !/^(the|de|la|der|die|i)$/i.test(column.name) &&
        i < inward.length - 1 &&
        !tapers(inward, i));
    const end = inward.slice(0, columns.length >> 1).findIndex((column, i) => !seems(column, i));
    for (const column of inward.slice(0, Math.max(0, end))) found.add(column);
  }
  return columns.filter((column) => found.has(column));
}

/** Whether a column and the next several are in alphabetical order. */
function isInOrder(columns: Profile[], at: number, direction: 1 | -1): boolean {
  const words = columns.slice(at, at + 8).map(({ name }) => name.toLowerCase());
  return words.every(
    (word, i) => i === 0 || (direction > 0 ? word >= words[i - 1] : word <= words[i - 1]),
  );
}

/** Whether the totals fall from a column on, as where words are listed by frequency. */
function tapers(columns: Profile[], at: number): boolean {
  const totals = columns
    .slice(at, at + 8)
    .map((column) => numbersOf(column).reduce((sum, x) => sum + x, 0));
  return totals.every((total, i) => i === 0 || total <= 1.1 * totals[i - 1]);
}

/** Of a table with a sample a column, those that describe its genes. */
export const positionsAmong = (columns: Profile[]): Profile[] =>
  columns.filter(({ name }) => POSITION.test(name));
