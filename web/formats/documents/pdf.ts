import type { getDocumentProxy } from "unpdf";
import { InputError, isInputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import { type Input, wholeBytes } from "../bytes/input.ts";
import type { Extracted } from "./extracted.ts";
import { lineOf, type Piece, pageText, withHyphensClosed } from "./pdf-lines.ts";

type Page = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>["getPage"]>>;

export function isPdf({ head }: Input): boolean {
  return /^[\s\S]{0,8}?\s*%PDF-\d/.test(String.fromCharCode(...head.subarray(0, 40)));
}

/** What PDF.js asks for, in place of a request over the network. */
class BinaryDataFactory {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    if (!filename.endsWith(".bcmap")) throw new Error("Only character maps are needed for text.");
    return (await import("./character-maps.ts")).characterMap(filename);
  }
}

/** A page's lines, with what was typed into a form after its question, and the comments on it. */
async function readPage(page: Page): Promise<{ lines: Piece[]; comments: string[] }> {
  const runs: Piece[][] = [[]];
  for (const item of (await page.getTextContent()).items) {
    if (!("str" in item)) continue;
    const [x, y] = item.transform.slice(4);
    runs[runs.length - 1].push({ text: item.str, x, y, height: item.height });
    if (item.hasEOL) runs.push([]);
  }
  const lines = runs.flatMap((pieces) => lineOf(pieces) ?? []);
  const comments: string[] = [];
  for (const note of await page.getAnnotations()) {
    const typed = note.subtype === "FreeText" ? note.contentsObj?.str : note.fieldValue;
    const text = [typed ?? []].flat().join(", ").replace(/\r\n?/g, "\n").trim();
    if (text && note.fieldType !== "Btn" && !note.hidden && !note.password) {
      const [x, y] = note.rect;
      const below = lines.findIndex((line) => line.y < y);
      lines.splice(below < 0 ? lines.length : below, 0, { text, x, y, height: 10 });
    } else if (note.contentsObj?.str && !/^(Link|Popup|Widget)$/.test(note.subtype))
      comments.push(note.contentsObj.str);
  }
  return { lines, comments };
}

/** The text layer, with a form feed between pages. `breathe` is called after each. */
export async function pdfText(input: Input, breathe: () => Promise<void>): Promise<Extracted> {
  const file = input.name;
  const data = (await wholeBytes(input, "bytes in a document")).slice();
  const { getDocumentProxy, getResolvedPDFJS } = await import("unpdf");
  await getResolvedPDFJS();
  const pages: string[] = [];
  const comments: string[][] = [];
  try {
    const pdf = await getDocumentProxy(data, {
      verbosity: 0,
      useWasm: false,
      useWorkerFetch: false,
      disableFontFace: true,
      cMapPacked: true,
      BinaryDataFactory,
    });
    try {
      checkLimit("pages in a PDF", pdf.numPages, { file });
      for (let number = 1; number <= pdf.numPages; number++) {
        const page = await pdf.getPage(number);
        const found = await readPage(page);
        pages.push(pageText(found.lines));
        comments.push(found.comments);
        page.cleanup();
        await breathe();
      }
    } finally {
      await pdf.loadingTask.destroy();
    }
  } catch (error) {
    const { name } = error as Error;
    if (isInputError(error) || name === "AbortError") throw error;
    const cause =
      name === "PasswordException"
        ? "This PDF needs a password. Save a copy without one."
        : "This PDF is damaged or cut short. Download or export it again.";
    throw new InputError(cause, { file });
  }
  const scanned = pages.filter((page) => !/\p{L}/u.test(page)).length;
  if (scanned === pages.length)
    throw new InputError(
      "This PDF has no text layer, as with scanned pages. Put it through text recognition (OCR) first.",
      { file },
    );
  return {
    text: withHyphensClosed(pages.join("\n\f")),
    asides: { comments: comments.flat() },
    scanned,
  };
}
