import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import type { Input } from "../bytes/input.ts";
import { eachLine, wholeText } from "../bytes/text.ts";
import { type Fields, recordTable } from "../records/record.ts";
import { flatten } from "./flatten.ts";
import { isPage, recordsIn } from "./json-shapes.ts";
import { rowTable, type Table } from "./table.ts";

const COMMENT = /^\s*(#|\/\/|```)/;
/** Twitter's archive makes each list a script. */
const ASSIGNMENT = /^\s*window\.[\w.]+\s*=/;

export function looksLikeJson(all: string[]): boolean {
  const start = all
    .slice(0, 20)
    .filter((line) => !COMMENT.test(line))
    .map((line) => line.slice(0, 200));
  return /^\s*(\{\s*["}]|\[\s*(["{]|\]\s*$|\[\s*(["{]|(-?[\d.]+|null|true|false)\s*,)))/.test(
    start.join("").replace(ASSIGNMENT, ""),
  );
}

const MAY_BE_LOST = /[:,[]\s*(?:-?\d{16}|NaN|-?Infinity)/;
const STRING_OR_LOST =
  /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])(-?\d{16,})(?:\.0)?(?![\d.eE])|(NaN|-?Infinity)/g;

/** Integers too long for a double become strings, and Python's NaN null. */
export function parseJson(text: string, file: string, line?: number): unknown {
  try {
    return JSON.parse(
      MAY_BE_LOST.test(text)
        ? text.replace(STRING_OR_LOST, (all, digits, odd) =>
            digits ? `"${digits}"` : odd ? "null" : all,
          )
        : text,
    );
  } catch (error) {
    const position = Number(/position (\d+)/.exec(String(error))?.[1] ?? text.length);
    throw new InputError("This is not valid JSON. Mend it, or export the file again.", {
      file,
      line: line ?? text.slice(0, position).split("\n").length,
    });
  }
}

/** JSON Lines, or one value that holds records, as a table. */
export async function openJson(input: Input, lines: string[]): Promise<Table> {
  const file = input.name;
  const records: Fields[] = [];
  const add = (record: unknown): void =>
    checkLimit("documents", records.push(flatten(record)), { file });
  const [first, second] = lines.filter((line) => !COMMENT.test(line));
  if (/^\s*\{.*\}\s*$/s.test(first ?? "") && second !== undefined) {
    await eachLine(input, (text, line) => {
      if (!text.trim() || COMMENT.test(text)) return;
      const value = parseJson(text.replace(/^\ufeff/, ""), file, line);
      for (const record of isPage(value) ? recordsIn(value) : [value]) add(record);
    });
    return recordTable(file, records);
  }
  const text = (await wholeText(input)).replace(ASSIGNMENT, "").replace(/^\s*```\w*|```\s*$/g, "");
  const all = recordsIn(parseJson(text, file));
  // Rows of cells, unless they are lists of words.
  const cells = (row: unknown): boolean =>
    Array.isArray(row) &&
    row.length === (all[0] as unknown[]).length &&
    row.every((cell) => typeof cell !== "object" || !cell);
  if (
    all.length > 0 &&
    all.every(cells) &&
    all
      .slice(0, 20)
      .flat()
      .some((cell) => typeof cell !== "string" || cell.includes(" "))
  )
    return rowTable(
      file,
      (all as unknown[][]).map((row) => row.map((cell) => String(cell ?? ""))),
    );
  for (const record of all) add(record);
  return recordTable(file, records);
}
