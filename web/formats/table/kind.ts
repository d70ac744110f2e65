import type { FormatName } from "../../../shared/read-options.ts";
import { longColumns } from "./long.ts";
import { COUNT_NAME, TEXT_NAME, WORD_NAME } from "./names.ts";
import { key, type Profile, type Sheet } from "./table.ts";

function wordsPerCell(column: Profile): number {
  const words = column.values
    .slice(0, 50)
    .map((value) => value.split(/\s+|(?=\p{sc=Han})/u).length);
  return words.reduce((sum, count) => sum + count, 0) / (words.length || 1);
}

/** The column of longest texts, with a head start for the usual names. */
export function textColumn(sheet: Sheet): Profile | undefined {
  const weight = (column: Profile): number =>
    column.meanLength * (TEXT_NAME.test(key(column.name)) ? 4 : 1);
  return sheet.columns.filter((column) => !column.numeric).sort((a, b) => weight(b) - weight(a))[0];
}

/** Three unnamed columns of positive integers, whose first repeats but never with the same second. */
function isBareTriples({ header, columns, sampled }: Sheet): boolean {
  const positive = (column: Profile): boolean =>
    column.values.length === sampled && column.values.every((value) => /^[1-9]\d*$/.test(value));
  if (header || columns.length !== 3 || !positive(columns[2])) return false;
  const [documents, words] = columns;
  const pairs = new Set(documents.values.map((id, row) => `${id} ${words.values[row]}`));
  return words.numeric && documents.distinct < sampled && pairs.size === sampled;
}

/** What a table holds. */
export function tableKind(sheet: Sheet): FormatName {
  const { columns } = sheet;
  const text = textColumn(sheet);
  const numeric = columns.filter((column) => column.numeric).length;
  if (isBareTriples(sheet)) return "long-table";
  if (!text && !columns.some((column) => WORD_NAME.test(key(column.name)))) return "wide-table";

  const { document, word, count } = longColumns(sheet);
  if (document && word && columns.length <= 12 && wordsPerCell(word) < 2.5) {
    const repeats =
      document.distinct < document.values.length || word.distinct < word.values.length;
    const named = WORD_NAME.test(key(word.name));
    if (count) {
      const spare = columns.filter((column) => column.name !== "" || !sheet.header).length - 3;
      if (named && COUNT_NAME.test(key(count.name)) && (!word.numeric || spare === 0))
        return "long-table";
      if (!word.numeric && spare === 0 && word.distinct < word.values.length) return "long-table";
      if (!word.numeric && !document.numeric && spare === 0 && repeats) return "long-table";
    } else if (
      !word.numeric &&
      document.distinct < document.values.length &&
      (named || columns.length === 2)
    ) {
      return "pairs";
    }
  }
  if (!text) return "wide-table";
  const prose =
    wordsPerCell(text) >=
    (TEXT_NAME.test(key(text.name)) && key(text.name) !== "document" ? 2 : 25);
  return !prose && numeric >= 2 && numeric >= columns.length * 0.6 ? "wide-table" : "text-table";
}
