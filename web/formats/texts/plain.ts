import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import type { Input } from "../bytes/input.ts";
import { eachLine, wholeText } from "../bytes/text.ts";
import type { Context, Texts } from "../context.ts";

const MALLET_LINE = /^\s*(\S+)\s+(\S+)\s*(.*)$/s;

async function allLines(input: Input): Promise<string[]> {
  const lines: string[] = [];
  let characters = 0;
  await eachLine(input, (text) => {
    characters += text.length;
    checkLimit("documents", lines.push(text.trim()) / 4, { file: input.name });
    checkLimit("characters of text", characters, { file: input.name });
  });
  return lines;
}

function anonymous(texts: string[]): Texts {
  return { texts, ids: null, titles: null, metadata: [] };
}

/** Unique ids that are not plain words, and labels that repeat. */
export function looksLikeMallet(lines: string[]): boolean {
  const rows = lines
    .filter((line) => line.trim())
    .map((line) => MALLET_LINE.exec(line.slice(0, 500)));
  if (rows.length < 3 || rows.includes(null)) return false;
  const [ids, labels] = [1, 2].map((field) => new Set(rows.map((row) => row?.[field] as string)));
  const coded = [...ids].filter((id) => /[\d_/]|\w[.-]\w/.test(id)).length > ids.size / 2;
  return (
    ids.size === rows.length &&
    labels.size < rows.length &&
    labels.size <= rows.length * (coded ? 0.7 : 0.1)
  );
}

/** Prose wrapped at a fixed width, with blank lines between its paragraphs. */
export function looksLikeParagraphs(lines: string[]): boolean {
  const full = lines.filter((line) => line.trim());
  const breaks = lines.filter((line, i) => i > 0 && !line.trim() && lines[i - 1].trim()).length;
  const wrapped = full.filter(
    (line) => line.length > 50 && line.length < 100 && !/[.!?]\s*$/.test(line),
  );
  return (
    breaks >= 3 &&
    full.length > breaks * 2.5 &&
    full.length < breaks * 30 &&
    wrapped.length > full.length / 2
  );
}

export async function readMallet(input: Input): Promise<Texts> {
  const rows = (await allLines(input)).flatMap((text, i) => {
    const row = MALLET_LINE.exec(text);
    if (row || !text) return row ? [row] : [];
    throw new InputError(
      "Expected an id, a label and a text. Mend the line, or read one text a line (--format lines).",
      {
        cures: [{ option: "format", value: "lines" }],
        file: input.name,
        line: i + 1,
      },
    );
  });
  const [ids, values, texts] = [1, 2, 3].map((field) => rows.map((row) => row[field]));
  return { texts, ids, titles: null, metadata: [{ name: "label", values }] };
}

export async function readLines(input: Input, context: Context): Promise<Texts> {
  const lines = await allLines(input);
  while (lines.at(-1) === "") lines.pop();
  const blank = lines.filter((line) => !line).length;
  if (blank === 0) return anonymous(lines);
  const spaced = blank > lines.length * 0.4;
  const why = spaced
    ? "They seem only to space the texts out."
    : "Each document then keeps its line's number.";
  const choice = context.decide("blankLines", spaced ? "skip" : "keep", ["keep", "skip"], why);
  return anonymous(choice === "skip" ? lines.filter(Boolean) : lines);
}

export async function readParagraphs(input: Input): Promise<Texts> {
  const paragraphs = (await allLines(input)).join("\n").split(/\n{2,}/);
  return anonymous(paragraphs.map((text) => text.trim().replaceAll("\n", " ")).filter(Boolean));
}

/** A document a file, named by its path below the folder that they share. */
export async function readFiles(inputs: Input[]): Promise<Texts> {
  const order = new Intl.Collator("en", { numeric: true });
  const sorted = inputs.toSorted((a, b) => order.compare(a.name, b.name));
  const texts: string[] = [];
  let characters = 0;
  for (const input of sorted) {
    const text = (await wholeText(input)).replace(/\r\n?/g, "\n").trim();
    characters += text.length;
    checkLimit("characters of text", characters, { file: input.name });
    texts.push(text);
  }
  let shared = sorted[0].name.replace(/[^/]*$/, "");
  for (const { name } of sorted)
    while (!name.startsWith(shared)) shared = shared.replace(/[^/]*\/$/, "");
  const ids = sorted.map(({ name }) => name.slice(shared.length));
  const folders = ids.map((id) => id.replace(/\/?[^/]*$/, ""));
  return {
    texts,
    ids,
    titles: null,
    metadata: folders.some(Boolean) ? [{ name: "folder", values: folders }] : [],
  };
}
