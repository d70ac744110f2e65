import type { Fields } from "../records/record.ts";
import { flatten, isObject } from "../table/flatten.ts";
import type { Extracted } from "./extracted.ts";

/** YAML between lines of dashes, or TOML between lines of plus signs. */
const OPENING = /^(?:---[ \t]*\n(?:\s*#.*\n)*\s*[\p{L}_"][\p{L}\d_" -]*:(?:\s|$)|\+\+\+[ \t]*\n)/u;
const CLOSING = /^(?:---|\.\.\.|\+\+\+)[ \t]*$/gm;
/** A longer block is the file's own data. */
const LONGEST = 20_000;

export function hasFrontMatter(start: string, name: string): boolean {
  return !/\.([ct]sv|ya?ml)(\.gz)?$/i.test(name) && OPENING.test(start.replace(/\r\n?/g, "\n"));
}

async function parse(block: string, toml: boolean): Promise<unknown> {
  const read = toml
    ? (await import("smol-toml")).parse
    : await import("yaml").then(
        // Values stay as they were written: 007, no, 2019-03-25.
        (yaml) => (text: string) => yaml.parse(text, { schema: "failsafe", logLevel: "error" }),
      );
  try {
    return read(block);
  } catch {
    // People type a colon into a title, and their editors let them.
    const lines = block.matchAll(/^([\p{L}\d_-]+) ?[:=] *["']?(.*?)["']?$/gmu);
    return Object.fromEntries(Array.from(lines, ([, name, value]) => [name, value]));
  }
}

/** A note without its front matter, whose fields describe it. */
export async function noteText(given: string): Promise<Extracted> {
  const whole = given.replace(/\r\n?/g, "\n");
  CLOSING.lastIndex = 3;
  const end = CLOSING.exec(whole.slice(0, LONGEST));
  if (!end) return { text: whole };
  const value = await parse(whole.slice(whole.indexOf("\n"), end.index), whole.startsWith("+"));
  if (!isObject(value)) return { text: whole };
  const listed = Object.entries(value).map(([name, one]) => [
    /^title$/i.test(name) ? "title" : name,
    Array.isArray(one) && !one.some(isObject) ? one.join("; ") : one,
  ]);
  const fields: Fields = flatten(Object.fromEntries(listed));
  return { text: whole.slice(end.index + end[0].length), fields };
}
