import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import { detectEncoding } from "./encoding.ts";
import { type Input, joinBytes, startsWith } from "./input.ts";

/** A file that began as UTF-8 turned out not to be. Its encoding is now set: read it again. */
export class Reread extends Error {}

/** As asked, unless a byte-order mark says otherwise; or else as detected. */
export async function chooseEncoding(input: Input, asked: string | null): Promise<void> {
  const { head, whole } = input;
  if (startsWith(head, "\xef\xbb\xbf")) input.encoding = "utf-8";
  else if (asked && !["\xff\xfe", "\xfe\xff"].some((mark) => startsWith(head, mark))) {
    try {
      input.encoding = new TextDecoder(asked).encoding;
    } catch {
      throw new InputError(`"${asked}" is not an encoding. Try utf-8, windows-1252 or shift_jis.`);
    }
  } else input.encoding = (await detectEncoding(head, "content", whole)) ?? undefined;
}

export function headText(input: Input, bytes = input.head.length): string {
  // Streaming also avoids Node's shortcut for Windows-1252, which reads it as Latin-1.
  return new TextDecoder(input.encoding).decode(input.head.subarray(0, bytes), { stream: true });
}

export function splitLines(text: string): string[] {
  return text.includes("\r") ? text.split(/\r\r\n|\r\n|\r|\n/) : text.split("\n");
}

const GLANCE = 1 << 16;

/** The first complete lines. */
export function headLines(input: Input, most = 2000): string[] {
  // Short lines, such as a matrix's, need only a small part of the head.
  const few = most < GLANCE ? splitLines(headText(input, GLANCE)) : [];
  // The cut may fall within a line's end, which then looks like two.
  if (few.length > most + 2) return few.slice(0, most);
  const lines = splitLines(headText(input));
  if (lines.length > 1 && (!input.whole || lines.at(-1) === "")) lines.pop();
  return lines.slice(0, most);
}

/** The length of the bytes without a last character of UTF-8 that they may hold only in part. */
function wholeCharacters(bytes: Uint8Array): number {
  let end = bytes.length;
  while (end > 0 && end > bytes.length - 3 && bytes[end - 1] >> 6 === 2) end--;
  return bytes[end - 1] >= 0xc0 ? end - 1 : bytes.length;
}

async function* textChunks(input: Input): AsyncIterable<string> {
  if (input.encoding && input.encoding !== "utf-8") {
    const decoder = new TextDecoder(input.encoding);
    for await (const chunk of input.chunks()) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
    return;
  }
  // Node decodes whole pieces of UTF-8 several times faster than a stream of them.
  const decoder = new TextDecoder("utf-8", { fatal: !input.encoding, ignoreBOM: true });
  const decode = async (bytes: Uint8Array): Promise<string> => {
    try {
      return decoder.decode(bytes);
    } catch {
      input.encoding = (await detectEncoding(bytes, "content")) ?? "utf-8";
      throw new Reread();
    }
  };
  let rest: Uint8Array | undefined;
  for await (const chunk of input.chunks()) {
    const bytes = !rest
      ? chunk.subarray(startsWith(chunk, "\xef\xbb\xbf") ? 3 : 0)
      : rest.length > 0
        ? joinBytes([rest, chunk])
        : chunk;
    const end = wholeCharacters(bytes);
    rest = bytes.subarray(end);
    yield await decode(bytes.subarray(0, end));
  }
  if (rest?.length) yield await decode(rest);
}

export async function wholeText(input: Input): Promise<string> {
  let text = "";
  try {
    for await (const piece of textChunks(input)) {
      text += piece;
      // A string can hold only about half of the limit for all texts together.
      checkLimit("characters of text", text.length * 2, { file: input.name });
    }
  } catch (error) {
    if (error instanceof Reread) return wholeText(input);
    throw error;
  }
  return text;
}

/** Visits runs of whole lines, each ending in "\n" whatever the file's line ends are. */
export async function eachBlock(input: Input, visit: (block: string) => void): Promise<void> {
  const unified = (text: string): void =>
    visit(text.includes("\r") ? text.replace(/\r\r\n|\r\n?/g, "\n") : text);
  let rest = "";
  const take = (piece: string): void => {
    // A carriage return near the end may belong with a line feed in the next piece.
    const feed = piece.lastIndexOf("\n") + 1;
    const end = feed + piece.slice(feed).search(/\r(?=[^\r\n]+$)/) + 1;
    // Joining only the first line to what was left saves copying the others.
    const first = rest ? piece.indexOf("\n") + 1 || end : 0;
    if (first > 0) unified(rest + piece.slice(0, first));
    if (end > first) unified(piece.slice(first, end));
    rest = end > 0 ? piece.slice(end) : rest + piece;
    checkLimit("characters in a line", rest.length, { file: input.name });
  };
  for await (const piece of textChunks(input)) take(piece);
  // Old editors end a file with Ctrl-Z.
  if (rest.endsWith("\x1a")) rest = rest.slice(0, -1);
  if (rest) unified(rest.endsWith("\r") ? rest : `${rest}\n`);
}

export function eachLine(input: Input, visit: (text: string, line: number) => void): Promise<void> {
  let line = 0;
  return eachBlock(input, (block) => {
    for (let from = 0; from < block.length; ) {
      const to = block.indexOf("\n", from);
      visit(block.slice(from, to), ++line);
      from = to + 1;
    }
  });
}

/** A short piece of the user's text, for a message. */
export function quote(text: string): string {
  return `"${text.length > 40 ? `${text.slice(0, 40)}…` : text}"`;
}
