import { InputError, type Place } from "../../../shared/errors.ts";
import type { Input } from "../bytes/input.ts";
import { lineBlocks, quote } from "../bytes/text.ts";

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A number as programs write it; NaN for their spellings of a missing value. */
export function parseNumber(text: string, place: Place): number {
  if (DECIMAL.test(text)) return Number(text);
  if (/^([+-]?(nan|inf)|na|\?)$/i.test(text)) return Number.NaN;
  throw new InputError(`${quote(text)} is not a number. Mend or remove the line.`, place);
}

/**
 * Visits each line that has numbers, with up to four of them in a reused array and their count.
 * Lines that start with % or # are comments. This is the hot loop of the largest files.
 */
export async function eachNumberLine(
  input: Input,
  visit: (numbers: Float64Array, count: number, line: number) => void,
): Promise<void> {
  const numbers = new Float64Array(4);
  const scan = (block: string, first: number): number => {
    let line = first;
    let count = 0;
    for (let at = 0; at < block.length; ) {
      let code = block.charCodeAt(at);
      if (code === 10) {
        if (count > 0) visit(numbers, count, line);
        count = 0;
        line++;
        at++;
      } else if (code <= 32) at++;
      else if (code === 37 || code === 35) at = block.indexOf("\n", at);
      else {
        const start = at;
        let value = 0;
        for (; code >= 48 && code <= 57; code = block.charCodeAt(++at))
          value = value * 10 + code - 48;
        if (code > 32) {
          while (block.charCodeAt(at) > 32) at++;
          value = parseNumber(block.slice(start, at), { file: input.name, line });
        }
        numbers[count++ & 3] = value;
      }
    }
    return line;
  };
  let line = 1;
  for await (const block of lineBlocks(input)) line = scan(block, line);
}
