import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import { type Input, inputOf, startsWith, wholeBytes } from "../bytes/input.ts";
import { chooseEncoding, wholeText } from "../bytes/text.ts";
import type { Context } from "../context.ts";
import { NPY_MAGIC } from "../matrix/npy.ts";
import { isR } from "../r/magic.ts";
import { xmlRecord } from "../records/xml.ts";
import { isParquet } from "../table/parquet.ts";
import { htmlText, looksLikeHtml } from "./html.ts";
import { officeText } from "./office.ts";
import { isPdf, pdfText } from "./pdf.ts";
import { rtfText } from "./rtf.ts";
import { looksLikeSubtitles, subtitleText } from "./subtitles.ts";

const PICTURES = ["\x89PNG", "\xff\xd8\xff", "GIF8", "RIFF", "II*\0", "MM\0*"];

function byteString(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192)
    text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return text;
}

/** Null for what is not a document. */
async function textOf(
  input: Input,
  context: Context,
  breathe: () => Promise<void>,
): Promise<string | null> {
  const { head, members, name: file } = input;
  if (members)
    return members.has("xl/workbook.xml") || members.has("format.npy") ? null : officeText(input);
  if (startsWith(head, NPY_MAGIC) || isParquet(input) || isR(input)) return null;
  if (isPdf(input)) return pdfText(input, breathe);
  if (PICTURES.some((magic) => startsWith(head, magic)) && head.subarray(0, 100).includes(0))
    throw new InputError("This is a picture or a recording, with no text to read.", { file });

  await chooseEncoding(input, context.options.encoding);
  const start = new TextDecoder(input.encoding).decode(head.subarray(0, 1024));
  if (/^\s*\{\\rtf/.test(start))
    return rtfText(byteString(await wholeBytes(input, "bytes in a document")));
  const html = looksLikeHtml(start, file) && !xmlRecord(input);
  if (!html && !looksLikeSubtitles(start)) return null;
  checkLimit("bytes in a document", input.blob?.size ?? 0, { file });
  const text = await wholeText(input);
  return html ? htmlText(text) : subtitleText(text);
}

/**
 * A PDF, an office text, a web page or subtitles become plain text, with a blank line between
 * paragraphs. Any other file stays as it is, with its encoding found.
 */
export async function convert(
  input: Input,
  context: Context,
  breathe: () => Promise<void>,
): Promise<Input> {
  const text = await textOf(input, context, breathe);
  if (text === null) return input;
  const tidy = text
    .replace(/[^\P{Cc}\n\t\f]/gu, "")
    .replace(/\n(?:[ \t\u00a0]*\n)+/g, "\n\n")
    .trim();
  return {
    ...inputOf(input.name, new TextEncoder().encode(tidy)),
    encoding: "utf-8",
    document: true,
  };
}
