import type { Column } from "../../../shared/corpus.ts";
import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import type { Input } from "../bytes/input.ts";
import { eachLine, splitLines, wholeText } from "../bytes/text.ts";
import type { Context, Texts } from "../context.ts";
import { flowed, joinPages, runningLines } from "./pages.ts";
import { looksWrapped, paragraphsOf } from "./wrapped.ts";

const MALLET_LINE = /^\s*(\S+)\s+(\S+)\s*(.*)$/s;

async function allLines(input: Input): Promise<string[]> {
  const lines: string[] = [];
  let characters = 0;
  await eachLine(input, (text) => {
    characters += text.length;
    checkLimit("lines", lines.push(text), { file: input.name });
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

export async function readMallet(input: Input): Promise<Texts> {
  const rows = (await allLines(input)).flatMap((line, i) => {
    const text = line.trim();
    const row = MALLET_LINE.exec(text);
    if (row || !text) return row ? [row] : [];
    throw new InputError(
      "Expected an id, a label and a text. Mend the line, or read one text a line.",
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
  const lines = (await allLines(input)).map((line) => line.trim());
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

/** A book from Project Gutenberg, without the paragraphs of its licence. */
function withoutLicence(paragraphs: string[], context: Context): string[] {
  const mark = (which: string): number =>
    paragraphs.findIndex((text) =>
      new RegExp(`\\*\\*\\* ?${which} OF (THE|THIS) PROJECT GUTENBERG`).test(text),
    );
  const [start, end] = [mark("START"), mark("END")];
  if (start < 0) return paragraphs;
  const book = paragraphs.slice(start + 1, end < 0 ? undefined : end);
  const on = !context.options.keepBoilerplate;
  context.report({
    kind: "boilerplate",
    on,
    texts: paragraphs.length - book.length,
    example: paragraphs[start].slice(0, 90),
  });
  return on ? book : paragraphs;
}

/** A file's text. That of a PDF runs on over its lines and pages. */
async function proseOf(input: Input, context: Context): Promise<string> {
  const text = (await wholeText(input)).replace(/\r\r\n|\r\n?/g, "\n").trim();
  if (!input.paged) return text;
  const [keepBoilerplate, keepWrapping] = [
    context.heed("keepBoilerplate"),
    context.heed("keepWrapping"),
  ];
  const running = runningLines(text);
  const head = running.find(({ from, to }) => /\p{L}/u.test(text.slice(from, to)));
  if (head) {
    const example = text.slice(head.from, head.to).slice(0, 90);
    context.report({ kind: "boilerplate", on: !keepBoilerplate, texts: 1, example });
  }
  const joined = joinPages(text, keepBoilerplate ? [] : running);
  return keepWrapping ? joined : flowed(joined);
}

export async function readParagraphs(input: Input, context: Context): Promise<Texts> {
  const lines = input.paged ? splitLines(await proseOf(input, context)) : await allLines(input);
  const { format, keepWrapping } = context.options;
  const asked = format === "paragraphs" && !looksWrapped(lines.slice(0, 2000));
  const paragraphs = paragraphsOf(lines, asked || input.document === true);
  const wrapped = paragraphs.filter((paragraph) => paragraph.length > 1);
  if (wrapped.length > 0 && format === null) {
    const example = `${wrapped[0][0].slice(-40)} ↵ ${wrapped[0][1].slice(0, 40)}`;
    context.report({ kind: "wrapping", on: !keepWrapping, texts: wrapped.length, example });
    if (keepWrapping) return anonymous(paragraphs.flat());
  }
  // A break after a hyphen stays, for cleaning to judge.
  return anonymous(
    withoutLicence(
      paragraphs.map((paragraph) => paragraph.join("\n").replace(/(?<![-‐\u00ad¬])\n/g, " ")),
      context,
    ),
  );
}

/** Notes may each have fields of their own, and a column for every one would not be linear. */
const MOST_FIELDS = 60;

/** What documents say of themselves, as columns. */
function commonFields(inputs: Input[], context: Context): Column[] {
  const users = new Map<string, string[]>();
  for (const { name: file, fields } of inputs)
    for (const name of fields?.keys() ?? []) users.get(name)?.push(file) ?? users.set(name, [file]);
  const ranked = [...users].sort((a, b) => b[1].length - a[1].length);
  for (const [name, [file]] of ranked.slice(MOST_FIELDS))
    context.leaveOut("rare-front-matter", { file, names: [name] });
  return ranked
    .slice(0, MOST_FIELDS)
    .map(([name]) => ({ name, values: inputs.map(({ fields }) => fields?.get(name) ?? "") }));
}

/** A document a file, named by its path below the folder that they share. */
export async function readFiles(inputs: Input[], context: Context): Promise<Texts> {
  const order = new Intl.Collator("en", { numeric: true });
  const sorted = inputs.toSorted((a, b) => order.compare(a.name, b.name));
  const texts: string[] = [];
  let characters = 0;
  for (const input of sorted) {
    const text = await proseOf(input, context);
    characters += text.length;
    checkLimit("characters of text", characters, { file: input.name });
    texts.push(text);
  }
  let shared = sorted[0].name.replace(/[^/]*$/, "");
  for (const { name } of sorted)
    while (!name.startsWith(shared)) shared = shared.replace(/[^/]*\/$/, "");
  const ids = sorted.map(({ name }) => name.slice(shared.length));
  const folders = ids.map((id) => id.replace(/\/?[^/]*$/, ""));
  const fields = commonFields(sorted, context);
  return {
    texts,
    ids,
    titles: fields.find(({ name }) => name === "title")?.values ?? null,
    metadata: [
      ...fields.filter(({ name }) => name !== "title" && name !== "folder"),
      ...(folders.some(Boolean) ? [{ name: "folder", values: folders }] : []),
    ],
  };
}
