import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import type { Input } from "../bytes/input.ts";
import { eachLine, quote } from "../bytes/text.ts";
import type { Context, Matrix } from "../context.ts";
import { Entries } from "./entries.ts";
import { parseNumber } from "./numbers.ts";

// LDA-C and SVMlight: a document a line, as a lead field and then id:value pairs.

function fields(line: string): string[] {
  const text = line.replace(/#.*/s, "").trim();
  return text ? text.split(/\s+/).filter((field) => !field.startsWith("qid:")) : [];
}

function pairRows(lines: string[]): string[][] | null {
  const rows = lines
    .slice(0, 200)
    .map(fields)
    .filter((row) => row.length > 0);
  const fits = (row: string[]): boolean =>
    row.slice(1, 20).every((field) => /^\d+:[^:]+$/.test(field));
  const paired = rows.filter((row) => row.length > 1);
  return paired.filter(fits).length > paired.length / 2 ? rows : null;
}

export function looksLikeLdaC(lines: string[]): boolean {
  const rows = pairRows(lines)?.filter((row) => row.length > 1) ?? [];
  // Most, not all: a damaged line should be refused, not turn the file into SVMlight.
  return rows.filter((row) => row[0] === String(row.length - 1)).length > rows.length * 0.7;
}

export function looksLikeSvmlight(lines: string[]): boolean {
  return pairRows(lines) !== null;
}

async function readPairs(
  input: Input,
  context: Context,
  lead: (field: string, pairs: number, line: number) => void,
): Promise<Matrix> {
  const file = input.name;
  const entries = new Entries(file, context.options.presence);
  let rows = 0;
  let lowest = Number.POSITIVE_INFINITY;
  let base: Matrix["base"];
  await eachLine(input, (text, line) => {
    // scikit-learn says so in a comment.
    const stated = rows === 0 && /^#.*indices are (zero|one)-based/i.exec(text);
    if (stated) base = stated[1] === "one" ? 1 : 0;
    const row = fields(text);
    if (row.length === 0) return;
    const first = row[0].includes(":") ? "" : (row.shift() as string);
    lead(first, row.length, line);
    for (const field of row) {
      const pair = /^(\d+):(.+)$/.exec(field);
      if (!pair)
        throw new InputError(`${quote(field)} is not like id:count. Mend the line.`, {
          file,
          line,
        });
      lowest = Math.min(lowest, Number(pair[1]));
      entries.add(rows, Number(pair[1]), parseNumber(pair[2], { file, line }), line);
    }
    checkLimit("documents", ++rows, { file, line });
  });
  return { entries, rows, columns: entries.columns, rowsAre: "documents", lowestId: lowest, base };
}

export function readLdaC(input: Input, context: Context): Promise<Matrix> {
  return readPairs(input, context, (promised, pairs, line) => {
    if (promised !== "" && Number(promised) === pairs) return;
    throw new InputError(
      `The line promises ${quote(promised)} words but has ${pairs}. ` +
        "Mend it, or if the first number is a label, read the file as SVMlight.",
      { file: input.name, line, cures: [{ option: "format", value: "svmlight" }] },
    );
  });
}

export async function readSvmlight(input: Input, context: Context): Promise<Matrix> {
  const labels: string[] = [];
  const matrix = await readPairs(input, context, (label) => labels.push(label));
  const metadata = new Set(labels).size > 1 ? [{ name: "label", values: labels }] : [];
  return { ...matrix, metadata };
}
