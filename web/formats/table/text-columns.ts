import { ASIDE_NAME, TEXT_NAME, TITLE_NAME } from "./names.ts";
import { key, type Profile, type Sheet } from "./table.ts";

/** Web of Science heads its columns with tags. */
const WOS_NAMES: Record<string, string> = {
  AB: "abstract",
  TI: "title",
  CR: "references",
  C1: "addresses",
  C3: "affiliations",
  FX: "funding",
  FU: "funding",
  AF: "authors",
  AU: "authors",
};

/** A column's name, with a tag spelled out. */
export function meaning({ name }: Profile, { columns }: Sheet): string {
  // OpenAlex calls a work's title so.
  if (name === "display_name" && columns.some((column) => /^(doi$|abstract)/.test(column.name)))
    return columns.some((column) => column.name === "title") ? name : "title";
  return Object.hasOwn(WOS_NAMES, name) && columns.some((column) => column.name === "TI")
    ? WOS_NAMES[name]
    : name;
}

/** About how many words a cell has. Links, figures and codes are none. */
export function wordsIn(cell: string): number {
  const start = cell.slice(0, 400);
  const runs = start.split(/\s+|(?=[\p{sc=Han}\p{sc=Katakana}])|(?<=\p{sc=Thai}{4})(?=[เแโใไ])/u);
  const words = runs.filter(
    (run) => /\p{L}/u.test(run) && !/:\/\/|^www\.|\w@\w|^[[{]+['"]|['"]:$/.test(run),
  );
  return (words.length * cell.length) / (start.length || 1);
}

const measured = new WeakMap<Profile, number>();

/** The mean number of words in a filled cell. */
export function wordsPerCell(column: Profile): number {
  let mean = measured.get(column);
  if (mean === undefined) {
    const step = Math.ceil(column.values.length / 50);
    const counts = column.values.filter((_, row) => row % step === 0).map(wordsIn);
    mean = counts.reduce((sum, count) => sum + count, 0) / (counts.length || 1);
    measured.set(column, mean);
  }
  return mean;
}

export function titleColumn(sheet: Sheet): Profile | undefined {
  const titled = sheet.columns.filter(
    (column) =>
      TITLE_NAME.test(key(meaning(column, sheet))) &&
      !ASIDE_NAME.test(column.name) &&
      // A few subjects, such as a school's, are groups to compare.
      !(key(column.name) === "subject" && column.distinct <= column.values.length / 2),
  );
  return (
    titled.find((column) => key(column.name) !== "subject" && !column.name.includes(".")) ??
    titled[0]
  );
}

function nameWeight(name: string): number {
  if (ASIDE_NAME.test(name)) return 0.01;
  if (TEXT_NAME.test(key(name)) || /[_ ](text|body|comments?|review|message)$/i.test(name))
    return 4;
  return TITLE_NAME.test(key(name)) ? 2 : 1;
}

/** The columns that may hold the texts, the likeliest first: by their words, their variety and their names. */
export function textColumns(sheet: Sheet): Profile[] {
  const merit = (column: Profile): number => {
    const name = meaning(column, sheet);
    const { length } = column.values;
    const depth = /\s/.test(name) ? 0 : name.split(".").length - 1;
    return (
      (wordsPerCell(column) + column.meanLength / 1000) *
      nameWeight(name) *
      Math.sqrt(length / sheet.sampled) *
      (column.distinct / length) ** 0.5 *
      0.7 ** depth
    );
  };
  return sheet.columns
    .filter((column) => !column.numeric)
    .map((column) => ({ column, merit: merit(column) }))
    .sort((a, b) => b.merit - a.merit)
    .map(({ column }) => column);
}

/** Whether a column is free text: several words a cell, and seldom the same twice. */
export function isProse(column: Profile, sheet: Sheet, words = 2): boolean {
  const name = meaning(column, sheet);
  return (
    !column.numeric &&
    wordsPerCell(column) >= words &&
    column.distinct > column.values.length / 2 &&
    !ASIDE_NAME.test(name)
  );
}
