import type { Column } from "../../../shared/corpus.ts";
import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import { some } from "../../notices/notice.ts";
import { type Input, wholeBytes } from "../bytes/input.ts";
import type { Context, Matrix } from "../context.ts";
import { Entries } from "../matrix/entries.ts";
import type { Table } from "../table/table.ts";
import { asCounts, type RCounts } from "./counts.ts";
import {
  asFrame,
  documentVariables,
  type Frame,
  frameColumns,
  frameTable,
  isFrame,
} from "./frame.ts";
import { unserialize } from "./unserialize.ts";
import { inherits, itemsOf, namesOf, type RValue, stringsOf } from "./value.ts";

/** A matrix or a table within the file, named as R would reach it. */
interface Found {
  name: string;
  /** The list that holds it. */
  within: string;
  value: RValue;
  counts: RCounts | null;
  frame: Frame | null;
}

const DEEPEST = 4;

/** The matrices and tables among the objects, and within any lists or slots. */
function search(value: RValue, name: string, within: string, found: Found[], depth = 0): void {
  const counts = asCounts(value);
  const frame = counts ? null : asFrame(value);
  if (counts || frame) {
    const rows = counts ? Math.min(counts.rows, counts.columns) : (frame?.rows ?? 0);
    // Lists are full of single strings, which are settings.
    if (rows > (depth === 0 ? 0 : 1)) found.push({ name, within, value, counts, frame });
    return;
  }
  if (depth >= DEEPEST) return;
  const names = namesOf(value);
  const parts: [string, RValue][] =
    value.type === "other"
      ? [...(value.attributes ?? [])].filter(([slot]) => slot !== "class")
      : itemsOf(value)
          .slice(0, 1000)
          .map((part, i) => [names[i] || String(i + 1), part]);
  for (const [inner, part] of parts)
    search(part, name ? `${name}$${inner}` : inner, name, found, depth + 1);
}

const parsed = new WeakMap<Input, Found[]>();

async function objectsIn(input: Input, encoding: string | null): Promise<Found[]> {
  const file = input.name;
  const bytes = await wholeBytes(input, "bytes in an R file");
  // A workspace begins "RDX3", and is a list of its objects.
  const workspace = bytes[0] === "R".charCodeAt(0);
  const found: Found[] = [];
  try {
    const value = unserialize(bytes.subarray(workspace ? 5 : 0), file, encoding);
    const names = namesOf(value);
    if (workspace)
      for (const [i, part] of itemsOf(value).entries()) search(part, names[i], "", found);
    else search(value, "", "", found);
  } catch (error) {
    throw error instanceof RangeError ? damaged(file) : error;
  }
  return found;
}

const damaged = (file: string): InputError =>
  new InputError("This R data file is damaged or cut short. Save it again.", { file });

/** About how many characters of running text a table has. */
function prose({ rows, columns }: Frame): number {
  const step = Math.ceil(rows / 20);
  let characters = 0;
  for (const { cell } of columns.slice(0, 500))
    for (let row = 0; row < rows; row += step)
      if (/\S \S+ \S|[\u3040-\u9fff]{6}/.test(cell(row))) characters += cell(row).length;
  return characters * step;
}

/** What an object seems to be, the likelier corpus higher, and then its size. */
function merit({ counts, frame, value }: Found): [number, number] {
  if (counts) {
    const whole = !counts.dense || (value.values as Float64Array).every(Number.isInteger);
    return [counts.ofWords ? 5 : !whole ? 0 : counts.dense ? 2 : 4, counts.rows * counts.columns];
  }
  const { rows, columns } = frame as Frame;
  const characters = prose(frame as Frame);
  return characters > 0 ? [3, characters] : [isFrame(value) ? 2 : 1, rows * columns.length];
}

/** The matrix, with the vocabulary, metadata and texts that were saved beside it. Those are added to `used`. */
function complete(
  main: Found,
  all: Found[],
  used: Set<Found>,
  file: string,
  context: Context,
): Matrix {
  const { fill, ofWords: _, dense: __, ...outline } = main.counts as RCounts;
  const { rows, columns } = outline;
  if (![rows, columns].every((size) => Number.isInteger(size) && size >= 0)) throw damaged(file);
  checkLimit("documents", rows, { file });
  checkLimit("words", columns, { file });
  const entries = new Entries(file, context.options.presence);
  fill((row, column, value) => {
    if (!(row >= 0 && row < rows && column >= 0 && column < columns)) throw damaged(file);
    entries.add(row, column, value);
  });
  const matrix: Matrix = { ...outline, entries };
  const near = all
    .filter(({ frame }) => frame)
    .toSorted((a, b) => +(b.within === main.within) - +(a.within === main.within));
  const take = (test: (found: Found, frame: Frame) => boolean): Found | undefined => {
    const found = near.find((other) => !used.has(other) && test(other, other.frame as Frame));
    if (found) used.add(found);
    return found;
  };

  const [wordNames, width] =
    matrix.rowsAre === "words"
      ? (["rowNames", rows] as const)
      : (["columnNames", columns] as const);
  if (!matrix[wordNames]) {
    // The last words of a vocabulary may be in no document.
    const vocabulary =
      take(
        ({ value, name }, frame) =>
          value.type === "character" && /voc|term|word|feat/i.test(name) && frame.rows >= width,
      ) ??
      take(
        ({ value }, frame) =>
          value.type === "character" && frame.rows === width && prose(frame) === 0,
      );
    if (vocabulary) matrix[wordNames] = stringsOf(vocabulary.value);
  }

  const sides = { documents: [rows], words: [columns], either: [rows, columns] }[
    matrix.rowsAre ?? "either"
  ];
  const isTable = ({ value }: Found): boolean =>
    isFrame(value) || inherits(value, "corpus", "Corpus");
  const table = take((found, frame) => isTable(found) && sides.includes(frame.rows));
  const described = table?.frame?.rows ?? sides[0];
  const texts =
    table?.frame && prose(table.frame) > 0
      ? undefined
      : take((_, frame) => frame.rows === described && prose(frame) > 0);
  const frames = [documentVariables(main.value), table?.frame, texts?.frame];
  const named = new Map(
    frames
      .flatMap((frame) => (frame?.rows === described ? frameColumns(frame) : []))
      .map((column) => [column.name, column]),
  );
  const inRows = matrix.rowsAre !== "words" && described === rows;
  if (named.size > 0)
    matrix[inRows ? "metadata" : "columnMetadata"] = ordered(
      [...named.values()],
      inRows ? matrix.rowNames : matrix.columnNames,
    );
  for (const found of [table, texts])
    if (found) context.note({ code: "r-metadata", name: found.name });
  return matrix;
}

/** Metadata in the documents' order, where one of its columns has their ids; and without that column. */
function ordered(columns: Column[], ids: string[] | undefined): Column[] {
  const wanted = new Set(ids);
  const keyColumn = columns.find(
    ({ values }) =>
      new Set(values).size === wanted.size &&
      wanted.size === values.length &&
      values.every((value) => wanted.has(value)),
  );
  const rest = columns.filter((column) => column !== keyColumn && column.name !== "");
  // Numbers from 1 may be any column's, and say nothing of the order.
  if (!keyColumn || !ids || ids.every((id, row) => id === String(row + 1)))
    return columns.filter(
      ({ name, values }) => name !== "" && !values.every((value, row) => value === ids?.[row]),
    );
  const rowOf = new Map(keyColumn.values.map((id, row) => [id, row]));
  return rest.map(({ name, values }) => ({
    name,
    values: ids.map((id) => values[rowOf.get(id) as number]),
  }));
}

/** The corpus in an .rds, .RData or .rda file: a table, or a matrix. */
export async function openR(input: Input, context: Context): Promise<Table | Matrix> {
  const file = input.name;
  const all = parsed.get(input) ?? (await objectsIn(input, context.heed("encoding")));
  parsed.set(input, all);
  const ranked = all
    .map((found) => ({ found, merit: merit(found) }))
    .sort((a, b) => b.merit[0] - a.merit[0] || b.merit[1] - a.merit[1])
    .map(({ found }) => found);
  if (ranked.length === 0)
    throw new InputError(
      "This R data file holds no texts, data frame or matrix. Save one of those with saveRDS.",
      { file },
    );
  const names = ranked.map(({ name }) => name);
  const wanted =
    ranked.length > 1 || names[0] !== ""
      ? context.decide("object", names[0], names.slice(0, 100), "It looks most like a corpus.")
      : "";
  const main = ranked[names.indexOf(wanted)];
  if (!main)
    throw new InputError(`There is no object "${wanted}". Choose from: ${some(names, 12)}.`, {
      file,
    });

  const used = new Set([main]);
  const opened = main.frame
    ? frameTable(main.frame, file)
    : complete(main, all, used, file, context);
  checkLimit("documents", main.frame?.rows ?? 0, { file });
  const unread = [...used].flatMap(({ frame }) => frame?.unread ?? []);
  if (unread.length > 0) context.leaveOut("nested-fields", { file, names: unread });
  const others = ranked.filter((found) => !used.has(found)).map(({ name }) => name);
  if (others.length > 0)
    context.leaveOut(
      "objects",
      { file, names: others },
      { option: "object", value: others[0], label: `Read ${others[0]} instead` },
    );
  return opened;
}
