import type { Column } from "../../../shared/corpus.ts";
import { DAY } from "../../base/dates.ts";
import { localTimes } from "../table/local-time.ts";
import type { Table } from "../table/table.ts";
import { shown } from "./unserialize.ts";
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

type Cells = (row: number) => string;

/** A data frame, or whatever else has named columns of one length. */
export interface Frame {
  rows: number;
  /** `wording` is the label that a column brought from SPSS or Stata. */
  columns: { name: string; cell: Cells; wording?: string }[];
  /** Columns that hold no single value a row. */
  unread: string[];
}

function plainCells({ type, values }: RValue): Cells {
  if (type === "character") return (row) => (values[row] as string | null) ?? "";
  return (row) => {
    const x = values[row] as number;
    if (x === undefined || (type === "double" ? Number.isNaN(x) : x === NA)) return "";
    return type === "logical" ? (x ? "TRUE" : "FALSE") : shown(x);
  };
}

/** A vector's items as R would print them, with a missing one blank. */
export function cellsOf(vector: RValue): Cells {
  const numbers = numbersOf(vector);
  if (inherits(vector, "POSIXlt")) {
    const [year, month, day] = ["year", "mon", "mday"].map((name) => numbersOf(item(vector, name)));
    const write = localTimes("UTC");
    return (row) => write(Date.UTC(1900 + year[row], month[row], day[row]));
  }
  if (vector.type === "list")
    return (row) => {
      const inner = itemsOf(vector)[row];
      const cell = inner && cellsOf(inner);
      return Array.from({ length: inner?.values.length ?? 0 }, (_, i) => cell(i)).join(" ");
    };
  if (inherits(vector, "factor")) {
    const levels = stringsOf(attribute(vector, "levels"));
    return (row) => levels[numbers[row] - 1] ?? "";
  }
  if (inherits(vector, "Date", "POSIXct")) {
    const write = localTimes(stringsOf(attribute(vector, "tzone"))[0] || "UTC");
    const inDays = inherits(vector, "Date");
    return (row) =>
      numbers[row] === NA
        ? ""
        : write(inDays ? Math.floor(numbers[row]) * DAY : numbers[row] * 1000);
  }
  if (inherits(vector, "integer64") && vector.type === "double") {
    const whole = new BigInt64Array(numbers.buffer);
    return (row) => (whole[row] === -(2n ** 63n) ? "" : String(whole[row] ?? ""));
  }
  const cell = plainCells(vector);
  const labels = attribute(vector, "labels");
  if (labels.values.length === 0) return cell;
  const code = plainCells(labels);
  const named = new Map(namesOf(labels).map((name, i) => [code(i), name]));
  // A scale with only its ends labelled stays a scale.
  const all = Array.from({ length: vector.values.length }, (_, row) => cell(row));
  return all.every((one) => one === "" || named.has(one))
    ? (row) => named.get(all[row]) ?? ""
    : cell;
}

export const isFrame = (value: RValue): boolean =>
  value.type === "list" && Boolean(value.attributes?.has("row.names"));

export function frameOf(value: RValue, prefix = ""): Frame {
  const rowNames = attribute(value, "row.names");
  // Rows that are only numbered are saved as NA and their count.
  const [mark, count] = numbersOf(rowNames);
  const rows = mark === NA ? Math.abs(count) : rowNames.values.length;
  const frame: Frame = { rows, columns: [], unread: [] };
  if (rowNames.type === "character" && !prefix)
    frame.columns.push({ name: "", cell: cellsOf(rowNames) });
  const names = namesOf(value);
  for (const [i, column] of itemsOf(value).entries()) {
    const name = prefix + (names[i] ?? `V${i + 1}`);
    if (isFrame(column)) {
      const inner = frameOf(column, `${name}.`);
      frame.columns.push(...inner.columns);
      frame.unread.push(...inner.unread);
    } else if (column.values.length === rows || inherits(column, "POSIXlt")) {
      const [wording] = stringsOf(attribute(column, "label"));
      frame.columns.push({ name, cell: cellsOf(column), wording });
    } else frame.unread.push(name);
  }
  return frame;
}

/** quanteda's variables of documents, without those that are its own. */
export function documentVariables(value: RValue): Frame | null {
  const variables = attribute(value, "docvars");
  if (!isFrame(variables)) return null;
  const frame = frameOf(variables);
  const own = /^((docname|docid|segid)_)?$/;
  return { ...frame, columns: frame.columns.filter(({ name }) => !own.test(name)) };
}

/** A corpus of tm's: texts, or documents that each have their lines and their own metadata. */
function tmCorpus(corpus: RValue): Frame {
  const content = item(corpus, "content");
  const documents = itemsOf(content);
  const shared = frameOf(item(corpus, "dmeta")).columns.filter(({ name }) => name !== "");
  if (content.type === "character") {
    const frame = vectorFrame(content);
    return { ...frame, columns: [...frame.columns, ...shared] };
  }
  const metas = documents.map((document) => item(document, "meta"));
  const own = (metas[0] ? namesOf(metas[0]) : [])
    // tm stamps each document with the time at which it was read in.
    .filter((name) => name !== "datetimestamp")
    .map((name) => ({ name, cell: (row: number) => cellsOf(item(metas[row], name))(0) }))
    .filter(({ cell }) => metas.some((_, row) => cell(row)));
  const text: Cells = (row) => stringsOf(item(documents[row], "content")).join("\n");
  return {
    rows: documents.length,
    columns: [...own, { name: "text", cell: text }, ...shared],
    unread: [],
  };
}

/** A vector of texts or a list of each text's words, with any names for ids. */
function vectorFrame(vector: RValue): Frame {
  const names = attribute(vector, "names");
  const columns = [
    ...(names.type === "character" ? [{ name: "id", cell: cellsOf(names) }] : []),
    { name: "text", cell: cellsOf(vector) },
    ...(documentVariables(vector)?.columns ?? []),
  ];
  return { rows: vector.values.length, columns, unread: [] };
}

/** The object as a table, if it is one. */
export function asFrame(value: RValue): Frame | null {
  if (isFrame(value)) return frameOf(value);
  if (inherits(value, "Corpus")) return tmCorpus(value);
  const [rows, width] = numbersOf(attribute(value, "dim"));
  if (value.type === "character" && rows * width === value.values.length) {
    const cell = cellsOf(value);
    const [, names] = itemsOf(attribute(value, "dimnames")).map(stringsOf);
    const columns = Array.from({ length: rows && width }, (_, i) => ({
      name: names?.[i] ?? `V${i + 1}`,
      cell: (row: number) => cell(i * rows + row),
    }));
    return { rows, columns, unread: [] };
  }
  const items = itemsOf(value);
  const listsWords =
    items.length > 4 &&
    !value.attributes?.has("class") &&
    items.every(({ type }) => type === "character");
  return value.type === "character" || listsWords ? vectorFrame(value) : null;
}

export function frameColumns({ rows, columns }: Frame): Column[] {
  return columns.map(({ name, cell }) => ({
    name,
    values: Array.from({ length: rows }, (_, row) => cell(row)),
  }));
}

export function frameTable({ rows, columns }: Frame, file: string): Table {
  const rowAt = (row: number) => ({ cells: columns.map(({ cell }) => cell(row)), line: row + 1 });
  const sampled = Math.min(rows, 300);
  // Rows from all over, unless they are a long table's, whose order shows what it is.
  const step = columns.length > 4 ? rows / sampled : 1;
  return {
    file,
    sample: [
      { cells: columns.map(({ name }) => name), line: 0 },
      ...Array.from({ length: sampled }, (_, i) => rowAt(Math.floor(i * step))),
    ],
    separator: "",
    named: true,
    wordings: columns.map(({ wording }) => wording),
    async each(visit) {
      for (let row = 0; row < rows; row++) visit(rowAt(row));
    },
  };
}
