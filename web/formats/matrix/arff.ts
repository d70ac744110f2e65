import type { Column } from "../../../shared/corpus.ts";
import { InputError, type Place } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import type { Input } from "../bytes/input.ts";
import { eachLine, quote } from "../bytes/text.ts";
import type { Context, Matrix } from "../context.ts";
import { wrongWidth } from "./coordinates.ts";
import { Entries } from "./entries.ts";
import { parseNumber } from "./numbers.ts";

const QUOTED = `'(?:[^'\\\\]|\\\\.)*'|"(?:[^"\\\\]|\\\\.)*"`;
const ATTRIBUTE = new RegExp(`^@attribute\\s+(${QUOTED}|[^\\s{]+)\\s*(.+)$`, "i");
const CELL = new RegExp(`(?:${QUOTED}|[^,\\t])+`, "g");

function unquote(text: string): string {
  const value = text.trim();
  return /^(['"]).*\1$/s.test(value) ? value.slice(1, -1).replace(/\\(.)/g, "$1") : value;
}

export function looksLikeArff(lines: string[]): boolean {
  return /^\s*@relation\s/i.test(lines.find((line) => !/^\s*%/.test(line)) ?? "");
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
