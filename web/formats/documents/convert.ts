import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import { type Input, inputOf, startsWith, wholeBytes } from "../bytes/input.ts";
import { chooseEncoding, wholeText } from "../bytes/text.ts";
import type { Context } from "../context.ts";
import { chatPage } from "../conversations/chat-page.ts";
import { NPY_MAGIC } from "../matrix/npy.ts";
import { isR } from "../r/magic.ts";
import { xmlRecord } from "../records/xml.ts";
import { isParquet } from "../table/parquet.ts";
import { EPUB_CONTAINER, epubText } from "./epub.ts";
import { ASIDES, type Extracted } from "./extracted.ts";
import { hasFrontMatter, noteText } from "./front-matter.ts";
import { htmlText, looksLikeHtml } from "./html.ts";
import { openDocumentText } from "./open-document.ts";
import { Parts } from "./parts.ts";
import { isPdf, pdfText } from "./pdf.ts";
import { rtfText } from "./rtf.ts";
import { looksLikeSubtitles, subtitleText } from "./subtitles.ts";
import { WORD_BODY, wordText } from "./word.ts";

const RECORDING =
  /^(RIFF.{4}(WAVE|AVI )|ID3|OggS|fLaC|#!AMR|\xff[\xf1-\xfb]|.Eß£|.{4}ftyp(?!hei|avif|mif))/s;
const PICTURE = /^(\x89PNG|\xff\xd8\xff|GIF8|RIFF|II\*\0|MM\0\*|.{4}ftyp)/s;

function byteString(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192)
    text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return text;
}

function zippedText(parts: Parts): Promise<Extracted> {
  const { names, file } = parts;
  if (names.some((name) => WORD_BODY.test(name))) return wordText(parts);
  if (names.includes("content.xml")) return openDocumentText(parts);
  if (names.includes(EPUB_CONTAINER)) return epubText(parts);
  throw new InputError(
    names.includes("ppt/presentation.xml")
      ? "This is a PowerPoint file. Export it as PDF."
      : "This kind of office file cannot be read. Save it as .docx, .xlsx, PDF, CSV or .txt.",
    { file },
  );
}

/** Null for what is not a document. */
async function textOf(
  input: Input,
  context: Context,
  breathe: () => Promise<void>,
): Promise<Extracted | null> {
  const { head, members, name: file } = input;
  if (members)
    return members.has("xl/workbook.xml") || members.has("format.npy")
      ? null
      : zippedText(new Parts(input));
  if (startsWith(head, NPY_MAGIC) || isParquet(input) || isR(input)) return null;
  if (isPdf(input)) return pdfText(input, breathe);
  const magic = head.subarray(0, 100).includes(0) ? byteString(head.subarray(0, 12)) : "";
  if (RECORDING.test(magic))
    throw new InputError("This is a recording. Give its transcript or its captions.", { file });
  if (PICTURE.test(magic))
    throw new InputError("This is a picture. Any text in it needs text recognition (OCR) first.", {
      file,
    });

  await chooseEncoding(input, context.options.encoding);
  const start = new TextDecoder(input.encoding).decode(head.subarray(0, 1024));
  if (/^\s*\{\\rtf/.test(start))
    return rtfText(byteString(await wholeBytes(input, "bytes in a document")));
  const html = looksLikeHtml(start, file) && !xmlRecord(input) && !chatPage(input);
  const note = hasFrontMatter(start, file);
  if (!html && !note && !looksLikeSubtitles(start)) return null;
  checkLimit("bytes in a document", input.blob?.size ?? 0, { file });
  const text = await wholeText(input);
  if (note) return noteText(text);
  return html ? htmlText(text, file) : { text: subtitleText(text) };
}

/**
 * A PDF, an office text, a book, a web page, a note or subtitles become plain text, with a blank line between
 * paragraphs. Any other file stays as it is, with its encoding found.
 */
export async function convert(
  input: Input,
  context: Context,
  breathe: () => Promise<void>,
): Promise<Input> {
  const found = await textOf(input, context, breathe);
  if (found === null) return input;
  const { text, asides = {}, fields, scanned } = found;
  const file = input.name;
  if (scanned) context.leaveOut("pages-without-text", { file, count: scanned });
  const taken = ASIDES.flatMap((aside) => {
    const texts = asides[aside]?.filter((one) => /\p{L}/u.test(one)) ?? [];
    return texts.length > 0 && context.takesIn(aside, { file, count: texts.length }) ? texts : [];
  });
  const tidy = [text, ...taken]
    .join("\n\n")
    .replace(/[^\P{Cc}\n\t\f]/gu, "")
    .replace(/\n(?:[ \t\u00a0]*\n)+/g, "\n\n")
    .trim();
  return {
    ...inputOf(input.name, new TextEncoder().encode(tidy)),
    encoding: "utf-8",
    document: true,
    paged: isPdf(input),
    fields,
  };
}
