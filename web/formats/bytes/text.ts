import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import { type Input, startsWith } from "./input.ts";

const LEGACY = "windows-1252";

/** A file that began as UTF-8 turned out not to be. Its encoding is now set: read it again. */
export class Reread extends Error {}

/** By byte-order mark; else as asked; else UTF-8 if it is valid, and Windows-1252 if not. */
export function chooseEncoding(input: Input, asked: string | null): void {
  const { head } = input;
  if (startsWith(head, "\xff\xfe")) input.encoding = "utf-16le";
  else if (startsWith(head, "\xfe\xff")) input.encoding = "utf-16be";
  else if (startsWith(head, "\xef\xbb\xbf")) input.encoding = "utf-8";
  else if (head.length > 3 && head[0] && !head[1] && !head[3]) input.encoding = "utf-16le";
  else if (head.length > 3 && head[1] && !head[0] && !head[2]) input.encoding = "utf-16be";
  else if (asked) {
    try {
      input.encoding = new TextDecoder(asked).encoding;
    } catch {
      throw new InputError(`"${asked}" is not an encoding. Try utf-8, windows-1252 or shift_jis.`);
    }
  } else {
    try {
      new TextDecoder("utf-8", { fatal: true }).decode(head, { stream: !input.whole });
    } catch {
      input.encoding = LEGACY;
    }
  }
}

export function headText(input: Input): string {
  // Streaming also avoids Node's shortcut for Windows-1252, which reads it as Latin-1.
  return new TextDecoder(input.encoding).decode(input.head, { stream: true });
}

export function splitLines(text: string): string[] {
  return text.includes("\r") ? text.split(/\r\r\n|\r\n|\r|\n/) : text.split("\n");
}

/** The first complete lines. */
export function headLines(input: Input): string[] {
  const lines = splitLines(headText(input));
  if (lines.length > 1 && (!input.whole || lines.at(-1) === "")) lines.pop();
  return lines.slice(0, 2000);
}

export async function* textChunks(
  input: Pick<Input, "chunks" | "encoding">,
): AsyncIterable<string> {
  const decoder = new TextDecoder(input.encoding, { fatal: !input.encoding });
  const decode = (chunk?: Uint8Array): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      input.encoding = LEGACY;
      throw new Reread();
    }
  };
  for await (const chunk of input.chunks()) yield decode(chunk);
  yield decode();
}

export async function wholeText(input: Input): Promise<string> {
  let text = "";
  for await (const chunk of textChunks(input)) {
    text += chunk;
    // A string can hold only about half of the limit for all texts together.
    checkLimit("characters of text", text.length * 2, { file: input.name });
  }
  return text;
}

/** Runs of whole lines, each ending in "\n" whatever the file's line ends are. */
export async function* lineBlocks(input: Input): AsyncIterable<string> {
  const unify = (text: string): string =>
    text.includes("\r") ? text.replace(/\r\r\n|\r\n?/g, "\n") : text;
  let rest = "";
  for await (const chunk of textChunks(input)) {
    // A carriage return near the end may belong with a line feed in the next chunk.
    const end = Math.max(chunk.lastIndexOf("\n"), chunk.search(/\r(?=[^\r\n]+$)/)) + 1;
    if (end > 0) yield unify(rest + chunk.slice(0, end));
    rest = end > 0 ? chunk.slice(end) : rest + chunk;
    checkLimit("characters in a line", rest.length, { file: input.name });
  }
  // Old editors end a file with Ctrl-Z.
  if (rest.endsWith("\x1a")) rest = rest.slice(0, -1);
  if (rest) yield unify(rest.endsWith("\r") ? rest : `${rest}\n`);
}

export async function eachLine(
  input: Input,
  visit: (text: string, line: number) => void,
): Promise<void> {
  let line = 0;
  for await (const block of lineBlocks(input)) {
    for (const text of block.slice(0, -1).split("\n")) visit(text, ++line);
  }
}

/** A short piece of the user's text, for a message. */
export function quote(text: string): string {
  return `"${text.length > 40 ? `${text.slice(0, 40)}…` : text}"`;
}
