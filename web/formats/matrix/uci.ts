import { InputError } from "../../../shared/errors.ts";
import type { Input } from "../bytes/input.ts";
import type { Context, Matrix } from "../context.ts";
import { Promised, wrongWidth } from "./coordinates.ts";
import { Entries } from "./entries.ts";
import { eachNumberLine } from "./numbers.ts";

export function looksLikeUci(lines: string[]): boolean {
  const sizes = lines.findIndex((line) => !/^\s*\d+\s*$/.test(line));
  if (sizes < 0) return lines.length === 3 && lines[2].trim() === "0";
  // Bare triples are taken too, so that the refusal can say that the header is missing.
  const triple = (line: string): boolean => /^\s*\d+[ \t]+\d+[ \t]+\S+\s*$/.test(line);
  return (
    sizes <= 3 && (sizes === 3 ? /^\s*\d+\s/.test(lines[3]) : lines.slice(sizes, 20).every(triple))
  );
}

/** Three lines of sizes (documents, words, entries), then triples that count from 1. */
export async function readUci(input: Input, context: Context): Promise<Matrix> {
  const file = input.name;
  const entries = new Entries(file, context.options.presence);
  const sizes: number[] = [];
  let promised: Promised | undefined;
  const noHeader = (found: number, line?: number): InputError =>
    new InputError(
      "A UCI file starts with 3 size lines: the numbers of documents, words and entries. " +
        `This one has ${found}. Add them, or add a header row such as "document word count".`,
      { file, line },
    );
  const visit = (numbers: Float64Array, count: number, line: number): void => {
    if (promised) {
      if (count !== 3) throw wrongWidth("3 numbers (document, word, count)", count, { file, line });
      promised.admit(numbers[0], numbers[1], line);
      entries.add(numbers[0] - 1, numbers[1] - 1, numbers[2], line);
    } else if (count !== 1) throw noHeader(sizes.length, line);
    else if (sizes.push(numbers[0]) === 3) promised = new Promised(sizes, { file, line });
  };
  const last = await eachNumberLine(input, visit, (triples, line) => {
    promised?.addAll(triples, line, entries);
    return promised !== undefined;
  });
  if (!promised) throw noHeader(sizes.length);
  promised.finish(last);
  return { entries, rows: promised.rows, columns: promised.columns };
}
