import type { Matrix } from "../context.ts";
import { ID_NAME, WORD_NAME } from "../table/names.ts";
import { key } from "../table/table.ts";
import {
  attribute,
  inherits,
  item,
  itemsOf,
  NA,
  namesOf,
  numbersOf,
  type RValue,
  stringsOf,
} from "./value.ts";

type Add = (row: number, column: number, value: number) => void;

/** A matrix whose entries have not been read yet. */
export interface RCounts extends Omit<Matrix, "entries"> {
  /** Its class says that it holds counts of words. */
  ofWords: boolean;
  dense?: boolean;
  fill(add: Add): void;
}

const valueAt = (numbers: Int32Array | Float64Array, at: number): number =>
  numbers[at] === NA ? Number.NaN : numbers[at];

/** The sizes, the names on both sides, and what the sides themselves are called. */
function shape(sizes: ArrayLike<number>, dimnames: RValue): Omit<RCounts, "fill"> {
  const [rowNames, columnNames] = itemsOf(dimnames).map((names) =>
    names.values.length > 0 ? stringsOf(names) : undefined,
  );
  const [down = "", across = ""] = namesOf(dimnames).map(key);
  const rowsAre = WORD_NAME.test(down)
    ? "words"
    : WORD_NAME.test(across) || ID_NAME.test(down)
      ? "documents"
      : undefined;
  const ofWords = WORD_NAME.test(down) || WORD_NAME.test(across);
  return { rows: sizes[0], columns: sizes[1], rowNames, columnNames, rowsAre, ofWords };
}

function dense(numbers: Int32Array | Float64Array, outline: Omit<RCounts, "fill">): RCounts | null {
  const { rows, columns } = outline;
  if (numbers.length !== rows * columns) return null;
  const fill = (add: Add): void => {
    for (let at = 0; at < numbers.length; at++)
      add(at % rows, Math.floor(at / rows), valueAt(numbers, at));
  };
  return { ...outline, dense: true, fill };
}

/** slam's, and so tm's. */
function triplets(value: RValue): RCounts {
  const [i, j, v, rows, columns] = ["i", "j", "v", "nrow", "ncol"].map((name) =>
    numbersOf(item(value, name)),
  );
  const fill = (add: Add): void => {
    for (let at = 0; at < v.length; at++) add(i[at] - 1, j[at] - 1, valueAt(v, at));
  };
  return { ...shape([rows[0], columns[0]], item(value, "dimnames")), fill };
}

/** The Matrix package's, and so quanteda's. Their slots say which layout they have. */
function slotted(value: RValue): RCounts | null {
  const has = (name: string): boolean => Boolean(value.attributes?.has(name));
  const [i, j, p, x, sizes] = ["i", "j", "p", "x", "Dim"].map((name) =>
    numbersOf(attribute(value, name)),
  );
  const outline = shape(sizes, attribute(value, "Dimnames"));
  if (!has("i") && !has("j")) return has("uplo") ? null : dense(x, outline);
  const symmetric = has("uplo") && !has("diag");
  const fill = (add: Add): void => {
    for (let at = 0, line = 0; at < Math.max(i.length, j.length); at++) {
      while (p[line + 1] <= at) line++;
      const [row, column] = [has("i") ? i[at] : line, has("j") ? j[at] : line];
      const count = has("x") ? valueAt(x, at) : 1;
      add(row, column, count);
      if (symmetric && row !== column) add(column, row, count);
    }
  };
  return { ...outline, fill };
}

/** A list with an item for each document. */
function byDocument(list: RValue, columns: number, fill: RCounts["fill"]): RCounts {
  const names = namesOf(list);
  const rowNames = names.length > 0 ? names : undefined;
  return { rows: list.values.length, columns, rowNames, rowsAre: "documents", ofWords: true, fill };
}

/** stm and lda give each document two rows: words' ids, from 1 in stm and 0 in lda, over counts. */
function idsOverCounts(list: RValue): RCounts {
  const documents = itemsOf(list).map(numbersOf);
  let [lowest, highest] = [Number.POSITIVE_INFINITY, 0];
  for (const pairs of documents)
    for (let at = 0; at < pairs.length; at += 2)
      [lowest, highest] = [Math.min(lowest, pairs[at]), Math.max(highest, pairs[at])];
  const base = lowest === 0 ? 0 : 1;
  return byDocument(list, highest + 1 - base, (add) => {
    for (const [row, pairs] of documents.entries())
      for (let at = 0; at < pairs.length; at += 2)
        add(row, pairs[at] - base, valueAt(pairs, at + 1));
  });
}

/** quanteda's tokens are positions among its types, with 0 where one was removed. */
function tokens(list: RValue): RCounts {
  const columnNames = stringsOf(attribute(list, "types"));
  const fill = (add: Add): void => {
    for (const [row, document] of itemsOf(list).entries())
      for (const type of numbersOf(document)) if (type !== 0) add(row, type - 1, 1);
  };
  return { ...byDocument(list, columnNames.length, fill), columnNames };
}

/** The object as a matrix, if it is one. */
export function asCounts(value: RValue): RCounts | null {
  if (inherits(value, "simple_triplet_matrix")) return triplets(value);
  if (inherits(value, "tokens")) return tokens(value);
  if (attribute(value, "Dim").values.length === 2) return slotted(value);
  const documents = itemsOf(value);
  const paired = (document: RValue): boolean =>
    numbersOf(attribute(document, "dim"))[0] === 2 && !Array.isArray(document.values);
  if (documents.length > 1 && documents.every(paired)) return idsOverCounts(value);
  const sizes = numbersOf(attribute(value, "dim"));
  if (sizes.length !== 2 || Array.isArray(value.values)) return null;
  const outline = shape(sizes, attribute(value, "dimnames"));
  // phyloseq says which way round its table is.
  const [taxaInRows] = numbersOf(attribute(value, "taxa_are_rows"));
  return dense(
    value.values,
    taxaInRows === undefined
      ? outline
      : { ...outline, ofWords: true, rowsAre: taxaInRows ? "words" : "documents" },
  );
}
