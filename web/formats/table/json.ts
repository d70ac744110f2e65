import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import { some } from "../../notices/notice.ts";
import type { Input } from "../bytes/input.ts";
import { eachLine, splitLines, wholeText } from "../bytes/text.ts";
import type { Context } from "../context.ts";
import type { Fields } from "../records/record.ts";
import { flatten } from "./flatten.ts";
import { isPage, listsIn, recordsIn } from "./json-shapes.ts";
import { nestedTable } from "./sparse-fields.ts";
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

/** Whether a first line is a value by itself, with more to come. */
function isLines([first, second]: string[]): boolean {
  if (second === undefined || !/^\s*(\{.*\}|\[.*\])\s*$/s.test(first)) return false;
  return !/^\s*[,\]}]/.test(second);
}

/** The list that the user named, or else the records that seem to be the texts. Other lists of texts are named. */
function chooseRecords(value: unknown, file: string, context: Context): unknown[] {
  const lists = listsIn(value);
  const asked = lists.size > 0 ? context.heed("object") : null;
  if (asked !== null && !lists.has(asked))
    throw new InputError(
      `There is no list "${asked}". Choose from: ${some([...lists.keys()], 12)}.`,
      { file },
    );
  const read = new Set<unknown>();
  const records = recordsIn(asked === null ? value : lists.get(asked), read);
  const others = [...lists].filter(([, list]) => !read.has(list)).map(([name]) => name);
  if (others.length > 0 && read.size > 0)
    context.leaveOut(
      "objects",
      { file, names: others },
      { option: "object", value: others[0], label: `Read ${others[0]} instead` },
    );
  return records;
}

/** JSON Lines, or one value that holds records, as a table. */
export async function openJson(input: Input, head: string[], context: Context): Promise<Table> {
  const file = input.name;
  const records: Fields[] = [];
  const unread = new Set<string>();
  const add = (record: unknown): void =>
    checkLimit("documents", records.push(flatten(record, unread)), { file });
  const filled = (lines: string[]): string[] =>
    lines.filter((line) => line.trim() && !COMMENT.test(line));
  // The first two lines may be longer than all that was looked at.
  const whole = filled(head).length < 2 ? await wholeText(input) : null;
  if (isLines(filled(whole === null ? head : splitLines(whole)))) {
    await eachLine(input, (text, line) => {
      if (!text.trim() || COMMENT.test(text)) return;
      const value = parseJson(text.replace(/^\ufeff/, ""), file, line);
      for (const record of isPage(value) ? recordsIn(value) : [value]) add(record);
    });
    return nestedTable(file, records, unread, context);
  }
  const text = (whole ?? (await wholeText(input)))
    .replace(ASSIGNMENT, "")
    .replace(/^\s*```\w*|```\s*$/g, "");
  const all = chooseRecords(parseJson(text, file), file, context);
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
  return nestedTable(file, records, unread, context);
}
