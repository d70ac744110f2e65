import type { FormatName } from "../../../shared/read-options.ts";
import { countsFeatures } from "./features.ts";
import { listsItems, longColumns } from "./long.ts";
import { COUNT_NAME, FIGURE_NAME, ID_NAME, TEXT_NAME, WORD_NAME } from "./names.ts";
import { isBoolean, key, type Profile, type Sheet } from "./table.ts";
import { textColumns, wordsPerCell } from "./text-columns.ts";

/** Hardly anyone counts fewer words than this. */
export const FEW_WORDS = 12;

/** Three unnamed columns of positive integers, whose first repeats but never with the same second. */
function isBareTriples({ header, columns, sampled }: Sheet): boolean {
  const positive = (column: Profile): boolean =>
    column.values.length === sampled && column.values.every((value) => /^[1-9]\d*$/.test(value));
  if (header || columns.length !== 3 || !positive(columns[2])) return false;
  const [documents, words] = columns;
  const pairs = new Set(documents.values.map((id, row) => `${id} ${words.values[row]}`));
  return words.numeric && documents.distinct < sampled && pairs.size === sampled;
}

function longKind(sheet: Sheet): FormatName | null {
  const { columns } = sheet;
  const { document, word, count, items } = longColumns(sheet);
  const repeat = (column?: Profile): boolean =>
    Boolean(column && column.distinct < column.values.length);
  const rest = columns.filter((column) => column !== word && !column.numeric);
  if (
    items &&
    (repeat(document) || listsItems(word)) &&
    rest.every((column) => wordsPerCell(column) < 6 || /^desc|taxon/i.test(column.name))
  )
    return count ? "long-table" : "pairs";
  if (!document || !word || columns.length > 12 || wordsPerCell(word) >= 2.5) return null;
  const named = WORD_NAME.test(key(word.name));
  if (!named) {
    // Texts beside their labels: a document has many words, but a text has one label of a few.
    const labelled = wordsPerCell(document) >= 1.5 && word.distinct <= document.distinct;
    const booleans = word.values.every((value) => /^(true|false|yes|no)$/i.test(value));
    const otherTexts = columns.some(
      (column) => column !== document && !column.numeric && wordsPerCell(column) >= 3,
    );
    if (labelled || booleans || otherTexts || TEXT_NAME.test(key(word.name))) return null;
  }
  const documentsRepeat = document.distinct < document.values.length;
  const wordsRepeat = word.distinct < word.values.length;
  if (!count)
    return !word.numeric && documentsRepeat && (named || columns.length === 2) ? "pairs" : null;
  const spare = columns.filter((column) => column.name !== "" || !sheet.header).length - 3;
  if (named && COUNT_NAME.test(key(count.name)) && (!word.numeric || spare === 0))
    return "long-table";
  return !word.numeric && spare === 0 && (wordsRepeat || (!document.numeric && documentsRepeat))
    ? "long-table"
    : null;
}

/** Whether columns of numbers are figures about texts, and not the counts of words. */
function areFigures(numeric: Profile[], text: Profile): boolean {
  const words = wordsPerCell(text);
  const named = numeric.filter((column) => FIGURE_NAME.test(column.name)).length;
  if (
    words >= 1.5 &&
    named >= Math.max(1, numeric.length / 3) &&
    (words >= 2.5 || !ID_NAME.test(key(text.name)))
  )
    return true;
  if (words < 3 || numeric.length >= FEW_WORDS) return false;
  const cells = numeric.flatMap((column) => column.values);
  // Counts of words are whole, and often zero.
  const countLike =
    cells.every((cell) => /^\d+([.,]0+)?$/.test(cell)) &&
    cells.filter((cell) => Number(cell) === 0).length >= 0.1 * cells.length;
  return (
    !countLike ||
    (text.values.length > 10 * numeric.length &&
      !ID_NAME.test(key(text.name)) &&
      text.name !== "") ||
    words >= 8
  );
}

/** Whether the columns of numbers are named by the words of the texts beside them, and count those. */
function countsItsTexts(numeric: Profile[], text: Profile): boolean {
  if (numeric.length < 2 * FEW_WORDS) return false;
  const words = new Set(
    text.values.flatMap((value) =>
      value
        .slice(0, 5000)
        .toLowerCase()
        .split(/\P{L}+/u),
    ),
  );
  const used = numeric.filter(({ values }) => values.some((value) => Number(value) > 0));
  return (
    used.filter(({ name }) => words.has(name.toLowerCase())).length >
    Math.max(FEW_WORDS, 0.8 * used.length)
  );
}

/** What a table holds. */
export function tableKind(sheet: Sheet): FormatName {
  const { columns } = sheet;
  const [text] = textColumns(sheet);
  const numeric = columns.filter((column) => column.numeric);
  if (isBareTriples(sheet)) return "long-table";
  // Baskets, with a column for each item.
  if (columns.filter(isBoolean).length > 0.8 * columns.length && !(text && wordsPerCell(text) >= 2))
    return "wide-table";
  if (!longColumns(sheet).items && countsFeatures(sheet)) return "wide-table";
  if (!text && longColumns(sheet).items) return longKind(sheet) ?? "wide-table";
  if (!text && !columns.some((column) => WORD_NAME.test(key(column.name)))) return "wide-table";
  const long = longKind(sheet);
  if (long) return long;
  if (!text) return "wide-table";
  if (countsItsTexts(numeric, text)) return "wide-table";
  const prose =
    wordsPerCell(text) >=
    (TEXT_NAME.test(key(text.name)) && key(text.name) !== "document" ? 2 : 25);
  // A column with no value at all says nothing.
  const filled = numeric.filter((column) => column.values.length > 0);
  const mostly = numeric.length >= 2 && numeric.length >= columns.length * 0.6;
  const sparse = filled.length < numeric.length / 2 && columns.length - numeric.length > 4;
  return mostly && !prose && !sparse && !areFigures(filled, text) ? "wide-table" : "text-table";
}
