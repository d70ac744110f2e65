import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import type { Input } from "../bytes/input.ts";
import { eachLine, wholeText } from "../bytes/text.ts";
import type { Row, Table } from "./table.ts";

const COMMENT = /^\s*(#|\/\/|```)/;

export function looksLikeJson(all: string[]): boolean {
  const lines = all.filter((line) => !COMMENT.test(line));
  return /^\s*(\{\s*["}]|\[\s*["{])/.test(lines.slice(0, 3).join("").slice(0, 200));
}

function parse(text: string, file: string, line?: number): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = Number(/position (\d+)/.exec(String(error))?.[1] ?? text.length);
    throw new InputError("This is not valid JSON. Mend it, or export the file again.", {
      file,
      line: line ?? text.slice(0, position).split("\n").length,
    });
  }
}

/** Nested objects become columns such as "meta.year". */
function flatten(
  value: unknown,
  name: string,
  put: (name: string, cell: string) => void,
  depth = 0,
): void {
  if (value === null) return;
  if (typeof value !== "object") put(name || "text", String(value));
  else if (Array.isArray(value))
    put(name || "text", value.filter((item) => typeof item !== "object").join(" "));
  else if (depth < 4) {
    for (const [inner, item] of Object.entries(value))
      flatten(item, name ? `${name}.${inner}` : inner, put, depth + 1);
  }
}

/** JSON Lines, or one array of records, as a table. */
export async function openJson(input: Input, lines: string[]): Promise<Table> {
  const file = input.name;
  const names = new Map<string, number>();
  const rows: Row[] = [{ cells: [], line: 0 }];
  const add = (record: unknown, line: number): void => {
    const cells: string[] = [];
    flatten(record, "", (name, cell) => {
      if (!names.has(name)) names.set(name, names.size);
      cells[names.get(name) as number] = cell;
    });
    checkLimit(
      "documents",
      rows.push({ cells: Array.from(cells, (cell) => cell ?? ""), line }) - 1,
      { file },
    );
  };
  if (/^\s*\{.*\}\s*$/s.test(lines.find((line) => !COMMENT.test(line)) ?? "") && lines.length > 1) {
    await eachLine(input, (text, line) => {
      if (text.trim() && !COMMENT.test(text)) add(parse(text, file, line), line);
    });
  } else {
    const value = parse(await wholeText(input), file) as object;
    const records = Array.isArray(value)
      ? value
      : (Object.values(value).find(Array.isArray) ?? [value]);
    for (const [i, record] of records.entries()) add(record, i + 1);
  }
  rows[0].cells = [...names.keys()];
  return {
    file,
    sample: rows.slice(0, 300),
    separator: "",
    named: true,
    async each(visit) {
      for (const row of rows) visit(row);
    },
  };
}
