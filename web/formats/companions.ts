import type { Column } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import { checkLimit } from "../../shared/limits.ts";
import { plural } from "../base/wording.ts";
import type { ReadNotice } from "../notices/read.ts";
import { eachLine, wholeText } from "./bytes/text.ts";
import { openNpy } from "./matrix/npy.ts";
import type { Seen } from "./recognise.ts";
import { ID_NAME, TITLE_NAME, WORD_NAME } from "./table/names.ts";
import { key } from "./table/table.ts";
import { columnName, readColumns } from "./texts/table.ts";

/** Names in order: a vocabulary, or titles. */
export interface List {
  file: string;
  names: string[];
  /** The file gave ids, as only a vocabulary does. */
  indexed: boolean;
}

function byIndex(file: string, pairs: [word: string, id: number][], base: number): List {
  const names: string[] = [];
  for (const [word, id] of pairs) {
    checkLimit("words", id, { file });
    if (!Number.isInteger(id) || id < base || names[id - base] !== undefined) {
      throw new InputError(
        `"${word}" has the id ${id}, which is taken or not a position. Export the vocabulary again.`,
        { file },
      );
    }
    names[id - base] = word;
  }
  return { file, names: Array.from(names, (name) => name ?? "---"), indexed: true };
}

/** gensim's dictionary: a count of documents, then id, word and frequency, sorted by word. */
function isGensim(lines: string[]): boolean {
  const rows = lines.slice(/^\d+$/.test(lines[0]) ? 1 : 0).filter(Boolean);
  return rows.length > 0 && rows.every((line) => /^\d+\t[^\t]+\t\d+$/.test(line));
}

/** 10x Genomics' list of genes has no header: an id, a symbol, and perhaps a kind and a place. */
function isGenes({ input, lines: [first = ""] }: Seen): boolean {
  const named =
    /(genes|features)\.tsv(\.gz)?$/i.test(input.name) &&
    !/^(gene|feature)?[_ ]?ids?\t/i.test(first);
  return /^[^\t]+\t[^\t]/.test(first) && (named || /^ENS[A-Z]*G\d|\tGene Expression/.test(first));
}

export function isList(seen: Seen): boolean {
  const { sheet, lines } = seen;
  if (!sheet || isGenes(seen) || isGensim(lines) || seen.format === "pairs") return true;
  if (seen.format === "json")
    return (
      sheet.columns.length === 1 ||
      sheet.sampled === 1 ||
      sheet.columns.map(({ name }) => name).join() === "key,text"
    );
  const numbered = sheet.columns.length === 2 && sheet.columns.some((column) => column.rowNumbers);
  const names = sheet.columns.map((column) => key(column.name));
  if (names.some((name) => WORD_NAME.test(name))) return true;
  return (
    sheet.columns.length === 1 ||
    (numbered &&
      (!sheet.header ||
        (names.some((name) => /^x?$/.test(name)) && names.every((name) => name.length < 2)))) ||
    (!sheet.header && sheet.separator !== "\t")
  );
}

async function readJsonList(seen: Seen): Promise<List> {
  const file = seen.input.name;
  const text = await wholeText(seen.input);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new InputError("This is not valid JSON. Export it again.", { file });
  }
  if (Array.isArray(value)) return { file, names: value.map(String), indexed: false };
  const pairs = Object.entries(value as object).map(([name, item]): [string, number] =>
    typeof item === "string" ? [item, Number(name)] : [name, item],
  );
  return byIndex(file, pairs, pairs.some(([, id]) => id === 0) ? 0 : 1);
}

export async function readList(seen: Seen): Promise<List> {
  const { input, sheet } = seen;
  const file = input.name;
  if (seen.format === "npy")
    return { file, names: await (await openNpy(file, input.chunks)).strings(), indexed: false };
  if (seen.format === "json") return readJsonList(seen);
  if (isGenes(seen)) {
    const names: string[] = [];
    await eachLine(input, (text) => {
      const [id, symbol = id] = text.split("\t");
      if (id) checkLimit("words", names.push(symbol.trim()), { file });
    });
    return { file, names, indexed: true };
  }
  const gensim = isGensim(seen.lines);
  const named = sheet?.columns.find(
    (column) => WORD_NAME.test(key(column.name)) && !column.numeric,
  );
  const numbers = sheet?.columns.find(
    (column) =>
      column.numeric && (column.rowNumbers || /^(id|index|wordid)$/.test(key(column.name))),
  );
  if (
    sheet &&
    !gensim &&
    (named || sheet.separator === "" || (numbers && sheet.columns.length === 2))
  ) {
    const cells = await readColumns(sheet);
    const names = cells.get(
      named ?? sheet.columns.findLast((column) => column !== numbers) ?? sheet.columns[0],
    ) as string[];
    const ids = numbers && cells.get(numbers)?.map(Number);
    if (!ids || numbers.rowNumbers) return { file, names, indexed: named !== undefined };
    return byIndex(
      file,
      names.map((name, i) => [name, ids[i]]),
      ids.includes(0) ? 0 : 1,
    );
  }

  const lines: string[] = [];
  await eachLine(input, (text) => checkLimit("words", lines.push(text.trim()) - 1, { file }));
  while (lines.at(-1) === "") lines.pop();
  if (gensim) {
    const rows = lines.map((line) => line.split("\t")).filter((row) => row.length > 1);
    return byIndex(
      file,
      rows.map(([id, word]) => [word, Number(id)]),
      0,
    );
  }
  // R quotes every name, and may head the list with "x".
  if (lines.length > 1 && lines.every((line) => /^".*"$/s.test(line))) {
    const names = lines
      .slice(lines[0] === '"x"' ? 1 : 0)
      .map((line) => line.slice(1, -1).replace(/""|\\"/g, '"'));
    return { file, names, indexed: false };
  }
  return { file, names: lines, indexed: false };
}

/** Drops blank lines or a header, where that is what makes a list as long as one of `sizes`. */
export function fitList(list: List, sizes: number[]): List {
  if (list.indexed || sizes.includes(list.names.length)) return list;
  const full = list.names.filter(Boolean);
  const headed = [WORD_NAME, TITLE_NAME].some((pattern) => pattern.test(key(full[0] ?? "")));
  const names = [full, headed ? full.slice(1) : full].find((tried) => sizes.includes(tried.length));
  return names ? { ...list, names } : list;
}

export interface Described {
  ids: string[] | null;
  titles: string[] | null;
  metadata: Column[];
}

/** A metadata table, matched to the documents by id where it has theirs, and else by order. */
export async function readMetadata(
  seen: Seen,
  ids: string[] | null,
  documents: number,
): Promise<Described & { notice: ReadNotice }> {
  const { sheet } = seen;
  const file = seen.input.name;
  const columns = sheet
    ? Array.from(await readColumns(sheet), ([column, values]) => ({
        name: columnName(column, sheet),
        values,
        blank: column.name === "" && column.rowNumbers,
      }))
    : [
        {
          name: file.replace(/^.*\/|\..*$/g, ""),
          values: (await readList(seen)).names,
          blank: false,
        },
      ];
  const rows = columns[0].values.length;

  let matches: (number | undefined)[] = [];
  let keyColumn: Column | undefined;
  let matched = 0;
  const stem = (id: string): string =>
    id.replace(/^.*\/|\.(txt|md|pdf|docx|odt|rtf|html?|srt|vtt)$/gi, "");
  for (const column of ids ? columns : []) {
    for (const form of [String, stem]) {
      const rowOf = new Map(column.values.map((value, row) => [form(value), row]));
      const found = (ids as string[]).map((id) => rowOf.get(form(id)));
      const count = new Set(found.filter((row) => row !== undefined)).size;
      if (count > matched && count >= Math.min(rows, documents) / 2)
        [matches, keyColumn, matched] = [found, column, count];
    }
  }
  if (!keyColumn && rows !== documents) {
    throw new InputError(
      `The table has ${plural(rows, "row")} for ${plural(documents, "document")}, and no column of their ids. ` +
        "Give it a row for each document, in order.",
      { file },
    );
  }
  const kept = columns
    .filter((column) => column !== keyColumn && !column.blank)
    .map(({ name, values }) => ({
      name,
      values: keyColumn ? matches.map((row) => (row === undefined ? "" : values[row])) : values,
    }));
  const idColumn = ids
    ? undefined
    : kept.find(({ name, values }) => ID_NAME.test(key(name)) && new Set(values).size === rows);
  const title = kept.find(({ name }) => TITLE_NAME.test(key(name)));
  return {
    ids: idColumn?.values ?? null,
    titles: title?.values ?? null,
    metadata: kept.filter((column) => column !== idColumn && column !== title),
    notice: keyColumn
      ? { code: "metadata-by-id", file, column: keyColumn.name, count: matched, of: documents }
      : { code: "metadata-by-order", file },
  };
}
