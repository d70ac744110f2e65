import type { Column } from "../../../shared/corpus.ts";
import { InputError, type Place } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import type { Input } from "../bytes/input.ts";
import { eachLine, quote } from "../bytes/text.ts";
import type { Context, Matrix } from "../context.ts";
import { addField, type Fields, recordTable } from "../records/record.ts";
import type { Table } from "../table/table.ts";
import { wrongWidth } from "./coordinates.ts";
import { Entries } from "./entries.ts";
import { parseNumber } from "./numbers.ts";

const QUOTED = `'(?:[^'\\\\]|\\\\.)*'|"(?:[^"\\\\]|\\\\.)*"`;
const ATTRIBUTE = new RegExp(`^@attribute\\s+(${QUOTED}|[^\\s{]+)\\s*(.+)$`, "i");
const CELL = new RegExp(`(?:${QUOTED}|[^,\\t])+`, "g");

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

function unquote(text: string): string {
  const value = text.trim();
  return /^(['"]).*\1$/s.test(value)
    ? value.slice(1, -1).replace(/\\(.)/g, (_, char) => ESCAPES[char] ?? char)
    : value;
}

export function looksLikeArff(lines: string[]): boolean {
  return /^\s*@relation\s/i.test(lines.find((line) => !/^\s*%/.test(line)) ?? "");
}

/** As a table, a file whose string attribute may hold the texts. Null if it has none, or is sparse. */
export async function openArffTexts(input: Input, head: string[]): Promise<Table | null> {
  const attributes = head
    .map((line) => ATTRIBUTE.exec(line.trim()))
    .filter((found) => found !== null);
  const dense =
    head.some((line) => /^\s*@data/i.test(line)) && !head.some((line) => /^\s*\{/.test(line));
  if (!dense || attributes.length > 200 || !attributes.some(([, , type]) => /^string/i.test(type)))
    return null;
  const records: Fields[] = [];
  await eachLine(input, (text, line) => {
    if (/^\s*($|[%@])/.test(text)) return;
    const cells = (text.match(CELL) ?? []).filter((cell) => cell.trim());
    if (cells.length !== attributes.length)
      throw wrongWidth(`${attributes.length} values`, cells.length, { file: input.name, line });
    const fields: Fields = new Map();
    for (const [i, cell] of cells.entries())
      if (cell.trim() !== "?") addField(fields, unquote(attributes[i][1]), unquote(cell));
    records.push(fields);
  });
  return recordTable(
    input.name,
    records,
    attributes.map(([, name]) => unquote(name)),
  );
}

/** Numeric and {0, 1} attributes are words; the others are metadata. Sparse rows count from 0. */
export async function readArff(input: Input, context: Context): Promise<Matrix> {
  const entries = new Entries(input.name, context.options.presence);
  const columnNames: string[] = [];
  const metadata: Column[] = [];
  const attributes: (number | (Column & { absent: string }))[] = [];
  let rows = -1;

  const declare = (text: string, place: Place): void => {
    if (/^@data/i.test(text)) rows = 0;
    if (/^@(data|relation)/i.test(text)) return;
    const [, name, type] = ATTRIBUTE.exec(text) ?? [];
    if (!name) throw new InputError(`${quote(text)} is not an @attribute line. Mend it.`, place);
    if (/^(numeric|integer|real|\{\s*0\s*,\s*1\s*\})/i.test(type)) {
      attributes.push(columnNames.push(unquote(name)) - 1);
    } else {
      const column = { name: unquote(name), values: [] };
      metadata.push(column);
      attributes.push({ ...column, absent: unquote(/^\{([^,}]*)/.exec(type)?.[1] ?? "") });
    }
  };

  await eachLine(input, (raw, line) => {
    const text = raw.trim();
    const place = { file: input.name, line };
    if (text === "" || text.startsWith("%")) return;
    if (rows < 0) return declare(text, place);
    const sparse = /^\{(.*)\}$/s.exec(text);
    const cells = ((sparse?.[1] ?? text).match(CELL) ?? []).filter((cell) => cell.trim());
    if (!sparse && cells.length !== attributes.length) {
      throw wrongWidth(`${attributes.length} values`, cells.length, place);
    }
    cells.forEach((cell, position) => {
      const [, index, value] = sparse
        ? (/^\s*(\d+)\s+(.+)$/s.exec(cell) ?? [])
        : [0, position, cell];
      const attribute = attributes[Number(index)];
      if (attribute === undefined) {
        throw new InputError(
          `${quote(cell)} does not name an attribute and its value. Mend the line.`,
          place,
        );
      }
      if (typeof attribute === "object")
        attribute.values[rows] = unquote(value as string).replace(/^\?$/, "");
      else entries.add(rows, attribute, parseNumber(unquote(value as string), place), line);
    });
    if (metadata.length > 0) {
      for (const attribute of attributes) {
        if (typeof attribute === "object") attribute.values[rows] ??= attribute.absent;
      }
    }
    checkLimit("documents", ++rows, place);
  });
  if (rows < 0)
    throw new InputError("There is no @data line. Export the file again.", { file: input.name });
  return {
    entries,
    rows,
    columns: columnNames.length,
    columnNames,
    metadata,
    rowsAre: "documents",
  };
}
