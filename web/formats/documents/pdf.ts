import { InputError, isInputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import { type Input, wholeBytes } from "../bytes/input.ts";

interface Line {
  text: string;
  x: number;
  y: number;
  height: number;
}

export function isPdf({ head }: Input): boolean {
  return /^[\s\S]{0,8}?\s*%PDF-\d/.test(String.fromCharCode(...head.subarray(0, 40)));
}

/** A page's lines, with a blank one where a gap or an indent begins a paragraph. */
function pageText(lines: Line[]): string {
  const drops = lines.slice(1).map((line, i) => lines[i].y - line.y);
  const usual = drops.filter((drop) => drop > 0).sort((a, b) => a - b)[drops.length >> 2] ?? 0;
  return lines
    .map((line, i) => {
      if (i === 0) return line.text;
      const indent = line.x - lines[i - 1].x;
      const indented =
        indent > 0.7 * line.height &&
        indent < 5 * line.height &&
        /[.!?:”"]$/.test(lines[i - 1].text);
      const apart = drops[i - 1] > 1.35 * usual || indented;
      return `${apart && !lines[i - 1].text.endsWith("-") ? "\n\n" : "\n"}${line.text}`;
    })
    .join("");
}

/** The text layer, with a form feed between pages. `breathe` is called after each. */
export async function pdfText(input: Input, breathe: () => Promise<void>): Promise<string> {
  const file = input.name;
  const data = (await wholeBytes(input, "bytes in a document")).slice();
  const { getDocumentProxy, getResolvedPDFJS } = await import("unpdf");
  await getResolvedPDFJS();
  const pages: string[] = [];
  try {
    const pdf = await getDocumentProxy(data, {
      verbosity: 0,
      useWasm: false,
      useWorkerFetch: false,
      disableFontFace: true,
    });
    try {
      checkLimit("pages in a PDF", pdf.numPages, { file });
      for (let number = 1; number <= pdf.numPages; number++) {
        const page = await pdf.getPage(number);
        const lines: Line[] = [];
        let open: Line | undefined;
        for (const item of (await page.getTextContent()).items) {
          if (!("str" in item)) continue;
          if (open) open.text += item.str;
          else if (item.str.trim()) {
            open = {
              text: item.str,
              x: item.transform[4],
              y: item.transform[5],
              height: item.height,
            };
            lines.push(open);
          }
          if (item.hasEOL) open = undefined;
        }
        pages.push(pageText(lines));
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
  const text = pages.join("\n\f");
  if (/\p{L}/u.test(text)) return text;
  throw new InputError(
    "This PDF has no text layer, as with scanned pages. Put it through text recognition (OCR) first.",
    { file },
  );
}
