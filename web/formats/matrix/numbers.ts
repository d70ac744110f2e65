import { InputError, type Place } from "../../../shared/errors.ts";
import type { Input } from "../bytes/input.ts";
import { eachBlock, quote } from "../bytes/text.ts";
import { Triples } from "./triples.ts";

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A number as programs write it; NaN for their spellings of a missing value. */
export function parseNumber(text: string, place: Place): number {
  if (DECIMAL.test(text)) return Number(text);
  if (/^([+-]?(nan|inf)|na|\?)$/i.test(text)) return Number.NaN;
  throw new InputError(`${quote(text)} is not a number. Mend or remove the line.`, place);
}

/** So many characters of a block are enough for a header, which the plain lines follow. */
const LEAD = 200;

/**
 * Visits each line that has numbers, with up to four of them in a reused array and their count.
 * Lines that start with % or # are comments. Plain lines, which are nearly all of the largest
 * files, are first offered to `take` in batches, with the first one's number. It may say no.
 * Gives the number of the last line that has numbers.
 */
export async function eachNumberLine(
  input: Input,
  visit: (numbers: Float64Array, count: number, line: number) => void,
  take: (triples: Triples, line: number) => boolean,
): Promise<number> {
  const numbers = new Float64Array(4);
  const triples = new Triples();
  const encoder = new TextEncoder();
  let line = 1;
  let last = 0;
  const scan = (block: string): void => {
    let count = 0;
    for (let at = 0; at < block.length; ) {
      let code = block.charCodeAt(at);
      if (code === 10) {
        if (count > 0) {
          last = line;
          visit(numbers, count, line);
        }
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
  };
  await eachBlock(input, (block) => {
    const lead = block.indexOf("\n", LEAD) + 1;
    scan(block.slice(0, lead));
    const bytes = encoder.encode(block.slice(lead));
    let done = 0;
    for (;;) {
      const end = triples.read(bytes, done);
      if (end === done || !take(triples, line)) break;
      line += triples.count;
      last = line - 1;
      done = end;
    }
    // Plain lines have a byte for each character.
    scan(block.slice(lead + done));
  });
  return last;
}
