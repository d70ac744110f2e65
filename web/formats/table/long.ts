import { InputError } from "../../../shared/errors.ts";
import type { Context, Matrix } from "../context.ts";
import { Entries } from "../matrix/entries.ts";
import { countReader } from "./count-cell.ts";
import {
  AMOUNT_NAME,
  BASKET_NAME,
  COUNT_NAME,
  FEATURE_NAME,
  ID_NAME,
  ITEM_NAME,
  TOTAL,
  WORD_NAME,
} from "./names.ts";
import { chooseColumn, key, label, type Profile, type Sheet } from "./table.ts";

export interface LongColumns {
  document?: Profile;
  word?: Profile;
  count?: Profile;
  /** They are named as baskets and their items are, or samples and what was found in them. */
  items?: boolean;
}

const DESCRIPTION_NAME = /^((item|product)?description|(item|product)name)$/;

/** Whether each cell lists all of a basket's items. */
export const listsItems = (column?: Profile): boolean =>
  column !== undefined &&
  /^(items|products)$/.test(key(column.name)) &&
  column.values.filter((value) => /[,;|]/.test(value)).length > column.values.length / 3;

/** Python and R write a list with brackets and quotation marks. */
const itemsIn = (cell: string): string[] =>
  cell
    .replace(/^[[{]|[\]}]$/g, "")
    .split(/[,;|]/)
    .map((item) => item.trim().replace(/^(['"])(.*)\1$/, "$2"))
    .filter(Boolean);

/** The likeliest roles of a long table's columns: by name where possible, and then by place. */
export function longColumns(sheet: Sheet): LongColumns {
  const [first] = sheet.columns;
  const numbering =
    sheet.columns.length > 2 &&
    sheet.header &&
    first.numeric &&
    /^(unnamed|x)?$/.test(key(first.name));
  const all = sheet.columns.slice(numbering ? 1 : 0);
  let left = [...all];
  const take = (test: (column: Profile) => boolean, last = false): Profile | undefined => {
    const at = last ? left.findLastIndex(test) : left.findIndex(test);
    return at < 0 ? undefined : left.splice(at, 1)[0];
  };
  const named = (...patterns: RegExp[]): Profile | undefined =>
    take((column) => patterns.some((pattern) => pattern.test(key(column.name))));
  const basket = named(BASKET_NAME);
  const item = basket && named(ITEM_NAME, FEATURE_NAME);
  if (item) {
    // An item's name says more than its code.
    const word = (/code$|id$|sku/.test(key(item.name)) && named(DESCRIPTION_NAME)) || item;
    return { document: basket, word, count: named(COUNT_NAME, AMOUNT_NAME), items: true };
  }
  left = [...all];
  let word = named(WORD_NAME);
  let document = named(ID_NAME);
  let count = named(COUNT_NAME);
  const bare = !sheet.header && left.length === 3 && left[1].numeric && left[2].numeric;
  word ??= bare ? take((column) => column === left[1]) : take((column) => !column.numeric, true);
  document ??= take((column) => !column.numeric) ?? take(() => true);
  count ??= take((column) => column.numeric);
  return { document, word, count };
}

/** A row for each word of each document, with its count or, in HLTA's pairs, without. */
export async function readLong(sheet: Sheet, context: Context, counted: boolean): Promise<Matrix> {
  const { file } = sheet;
  const guess = longColumns(sheet);
  const reason = { why: "By its name, or else its place and content.", optional: false };
  const document = chooseColumn(sheet, context, "idColumn", guess.document, reason);
  const word = chooseColumn(sheet, context, "wordColumn", guess.word, reason);
  const amount = counted
    ? chooseColumn(sheet, context, "countColumn", guess.count, reason)
    : undefined;
  if (!document || !word || (counted && !amount) || document === word) {
    throw new InputError(
      "The columns of documents, words and counts could not be told apart. Head them document, word and count.",
      {
        file,
      },
    );
  }
  const count = countReader(sheet, amount ? [amount] : [], context);
  const entries = new Entries(file, context.options.presence || (!counted && !sheet.header));
  const [documents, words] = [new Map<string, number>(), new Map<string, number>()];
  const numberOf = (names: Map<string, number>, name: string): number =>
    names.get(name) ?? names.set(name, names.size).size - 1;
  const others = sheet.columns.filter(
    (column) => column.name !== "" && ![document, word, amount].includes(column),
  );
  const metadata = others.map((column) => ({
    name: label(column),
    values: [] as string[],
    steady: true,
  }));
  const listed = listsItems(word);
  let wordless = 0;
  await sheet.each(({ cells, line }) => {
    const [id, term] = [document, word].map((column) =>
      cells[column.index]?.trim().normalize().replaceAll("\u00a0", " "),
    );
    if (!id || term === undefined || (amount && term && cells[amount.index] === undefined)) {
      throw new InputError("This row lacks its document, word or count. Complete or remove it.", {
        file,
        line,
      });
    }
    const uses = amount && term ? count(cells[amount.index], amount, line) : 1;
    // A shop records what was brought back as a sale of less than nothing.
    if (guess.items && uses < 0) return context.leaveOut("returns", { file });
    if (!term && TOTAL.test(id)) return context.leaveOut("wordless-rows", { file });
    const row = numberOf(documents, id);
    if (!term) wordless++;
    else if (!listed) entries.add(row, numberOf(words, term), uses, line);
    else for (const item of itemsIn(term)) entries.add(row, numberOf(words, item), uses, line);
    others.forEach((column, i) => {
      const value = cells[column.index]?.trim() ?? "";
      metadata[i].values[row] ??= value;
      metadata[i].steady &&= metadata[i].values[row] === value;
    });
  });
  const unsteady = metadata.filter((column) => !column.steady).map(({ name }) => name);
  if (unsteady.length > 0) context.leaveOut("word-columns", { file, names: unsteady });
  if (wordless > 0) context.leaveOut("wordless-rows", { file, count: wordless });
  return {
    entries,
    rows: documents.size,
    columns: words.size,
    rowNames: [...documents.keys()],
    columnNames: [...words.keys()],
    // A column that is the same throughout each document describes the documents.
    metadata: metadata
      .filter((column) => column.steady)
      .map(({ name, values }) => ({ name, values })),
    rowsAre: "documents",
  };
}
