import type { Answer, Coding } from "../../shared/codes.ts";
import type { Corpus } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import { verdicts } from "./coding.ts";

// A sheet of answers: `id`, and a column of 1, 0 or nothing for each code. It may be the coded sheet.

export const [ID, TEXT, REVIEWED] = ["id", "text", "reviewed"];
/** What the machine had said, so that a sheet that comes back late still shows which cells were changed. */
export const EXPORTED = "codes at export";

/** A code's name, unless a column that is always there has it. */
export const headingOf = (name: string): string =>
  [ID, TEXT, REVIEWED, EXPORTED].includes(name) ? `${name} (code)` : name;

const escaped = (name: string): string => name.replace(/[\\;]/g, "\\$&");

export const listOf = (names: string[]): string => names.map(escaped).join("; ");

export interface SheetRows {
  file: string;
  /** The first names the columns. */
  rows: { cells: string[]; line: number }[];
}

/** Less the apostrophe that keeps a spreadsheet from taking it for a formula. */
const plain = (cell = ""): string =>
  cell
    .trim()
    .replace(/^'(?=\s*[=+\-@])/, "")
    .normalize("NFC");

export const isIdHeading = (cell: string): boolean => plain(cell).toLowerCase() === ID;

/** Null if it is blank, and undefined if it is no answer. */
function truthOf(cell = ""): boolean | null | undefined {
  const value = cell.trim().toLowerCase();
  if (/^(1([.,]0+)?|true|yes|y|x)$/.test(value)) return true;
  if (/^(0([.,]0+)?|false|no|n)$/.test(value)) return false;
  return /^(|na|nan)$/.test(value) ? null : undefined;
}

/** Gives a function from an id to its rows. A spreadsheet turns 007 into 7. */
function rowFinder({ documentIds }: Corpus): (id: string) => number[] {
  const [exact, numeric] = [new Map<string, number[]>(), new Map<number, number[]>()];
  for (const [d, whole] of documentIds.entries()) {
    const id = plain(whole);
    exact.get(id)?.push(d) ?? exact.set(id, [d]);
    if (/^[\d.]+$/.test(id)) numeric.get(+id)?.push(d) ?? numeric.set(+id, [d]);
  }
  return (id) => exact.get(id) ?? (id ? numeric.get(Number(id)) : undefined) ?? [];
}

/** What survives any encoding and any spreadsheet. */
const opening = (text = ""): string =>
  text
    .slice(0, 400)
    .replace(/[^a-z]/gi, "")
    .slice(0, 12);

export interface SheetAnswers {
  answers: Answer[];
  /** Every document that has a row. */
  listed: number[];
  /** It shows the machine's codes. */
  coded: boolean;
  /** Columns of 0 and 1 that are neither a code's nor the metadata's. */
  strays: string[];
}

/** In the coded sheet, only a changed cell counts, or a row that is marked as reviewed. */
export function answersIn({ file, rows }: SheetRows, corpus: Corpus, coding: Coding): SheetAnswers {
  const [{ cells: top, line: first }, ...body] = rows;
  const headings = top.map(plain);
  const refuse = (cause: string, line?: number): never => {
    throw new InputError(cause, { file, line });
  };
  const names = coding.codes.map(({ name }) => headingOf(name));
  const columnOf = (name: string): number => {
    if (headings.indexOf(name) !== headings.lastIndexOf(name))
      refuse(`Two columns are headed “${name}”. Keep one.`, first);
    const foreign = (heading: string): boolean =>
      [ID, TEXT, REVIEWED, ...names, ...corpus.metadata.map((c) => c.name)].includes(heading);
    return headings.includes(name)
      ? headings.indexOf(name)
      : headings.findIndex((one) => one.toLowerCase() === name.toLowerCase() && !foreign(one));
  };
  const [id, text, reviewed, exported] = [ID, TEXT, REVIEWED, EXPORTED].map(columnOf);
  const columns = coding.codes
    .map((code, i) => ({
      code,
      column: columnOf(names[i]),
      answered: verdicts(coding.answers, code.name),
    }))
    .filter(({ column }) => column >= 0);
  if (id < 0) refuse(`There is no column “${ID}”, which says which document each row is.`, first);
  if (columns.length === 0)
    refuse(`No column is headed by a code's name. The codes are ${names.join(", ")}.`, first);

  const rowsOf = rowFinder(corpus);
  const coded = reviewed >= 0 || exported >= 0;
  const found = new Map<number, Answer>();
  let strangers = 0;
  for (const { cells, line } of body) {
    const truth = (column: number): boolean | null => {
      const value = truthOf(cells[column]);
      return value !== undefined
        ? value
        : refuse(`${headings[column]} is “${cells[column]}”. Write 1, 0 or nothing.`, line);
    };
    const name = plain(cells[id]);
    const [document, twin] = rowsOf(name);
    if (document === undefined)
      refuse(`No document has the id “${name}”. Use a sheet of this project's documents.`, line);
    if (twin !== undefined) refuse(`More than one document has the id “${name}”.`, line);
    if (cells[text] && corpus.texts && opening(cells[text]) !== opening(corpus.texts[document]))
      strangers++;
    const confirmed = coded && truth(reviewed);
    const before =
      plain(cells[exported])
        .match(/(?:\\.|[^;])+/g)
        ?.map(plain) ?? [];
    const answer = found.get(document) ?? { document, yes: [], no: [] };
    for (const { code, column, answered } of columns) {
      // An old sheet must not overrule an answer that was given since.
      const whole = !coded || (confirmed && !answered.has(document));
      const said = truth(column);
      const was = exported >= 0 ? before.includes(escaped(code.name)) : code.has[document] > 0;
      if (said === null || (!whole && said === was)) continue;
      const [same, other] = said ? [answer.yes, answer.no] : [answer.no, answer.yes];
      if (other.includes(code.name))
        refuse(`“${name}” is there twice, with different answers for ${code.name}.`, line);
      if (!same.includes(code.name)) same.push(code.name);
    }
    found.set(document, answer);
  }
  if (2 * strangers > body.length)
    refuse(
      "Its texts are not those that have these ids here. Use a sheet of this project's documents.",
    );

  const known = [id, reviewed, ...columns.map(({ column }) => column)];
  const strays = headings.filter(
    (heading, column) =>
      !known.includes(column) &&
      !corpus.metadata.some(({ name }) => heading.startsWith(name)) &&
      body.every(({ cells }) => truthOf(cells[column]) !== undefined) &&
      body.some(({ cells }) => truthOf(cells[column]) !== null),
  );
  return {
    answers: [...found.values()].filter(({ yes, no }) => yes.length + no.length > 0),
    listed: [...found.keys()],
    coded,
    strays,
  };
}

/** Whether a table holds answers, and not documents. A column of ratings may be named like a code. */
export function isSheetFor({ rows: [top, ...body] }: SheetRows, { codes }: Coding): boolean {
  const headings = top.cells.map((cell) => plain(cell).toLowerCase());
  const columns = codes
    .map(({ name }) => headings.indexOf(headingOf(name).toLowerCase()))
    .filter((column) => column >= 0);
  const judges = (column: number): boolean =>
    2 * body.filter(({ cells }) => truthOf(cells[column]) !== undefined).length > body.length;
  return headings.includes(ID) && columns.some(judges);
}
