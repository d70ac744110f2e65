import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import { holdsDates } from "../../base/dates.ts";
import type { Context, Texts } from "../context.ts";
import { ID_NAME, RECORD_ID_NAME } from "../table/names.ts";
import { isBriefAnswer, openQuestions } from "../table/questions.ts";
import {
  chooseColumn,
  findColumns,
  key,
  label,
  type Profile,
  profile,
  type Sheet,
} from "../table/table.ts";
import { isProse, textColumns, titleColumn, wordsPerCell } from "../table/text-columns.ts";

/** Every column's cells. Rows may end early. */
export async function readColumns(sheet: Sheet): Promise<Map<Profile, string[]>> {
  const { columns, file } = sheet;
  const all = columns.map((): string[] => []);
  const place = { file };
  let [rows, characters] = [0, 0];
  await sheet.each(({ cells }) => {
    for (let i = 0; i < columns.length; i++) {
      const cell = cells[columns[i].index]?.trim() ?? "";
      characters += cell.length + 1;
      all[i].push(cell);
    }
    checkLimit("documents", ++rows, place);
    checkLimit("characters of text", characters, place);
  });
  return new Map(columns.map((column, i) => [column, all[i]]));
}

/** Without a header, a column is named for what it seems to hold. */
export function columnName(column: Profile, sheet: Sheet): string {
  if (sheet.header) return label(column);
  const kind = ({ values, distinct, meanLength }: Profile): string => {
    if (values.every((value) => /^(1[0-9]|20)\d\d$/.test(value))) return "year";
    if (values.every((value) => /^(train|test|val|valid|dev)$/.test(value))) return "split";
    return distinct < values.length && meanLength < 40 && !holdsDates({ name: "", values })
      ? "label"
      : "";
  };
  const first = sheet.columns.find((other) => kind(other) === kind(column));
  return (first === column && kind(column)) || label(column);
}

function chooseTexts(
  sheet: Sheet,
  context: Context,
  title: Profile | undefined,
): { texts: Profile[]; apart: boolean } {
  const { textColumn, usualColumns, titlesCount = true } = context.options;
  const ranked = textColumns(sheet);
  const usual = sheet.header
    ? sheet.columns.filter((column) => usualColumns?.includes(column.name))
    : [];
  const questions = openQuestions(sheet);
  let guess = ranked.slice(0, 1);
  let why = "It has the most running text.";
  if (usual.length > 0 && usual.length === usualColumns?.length)
    [guess, why] = [usual, "As in the other texts."];
  else if (questions.length > 0)
    [guess, why] = [questions, "They hold answers in people's own words."];
  // A title that many rows share, such as a book's, says nothing of each.
  else if (title && title !== ranked[0] && titlesCount && isProse(title, sheet))
    [guess, why] = [[title, ranked[0]], "The column with the most running text, and its title."];

  const chosen = textColumn === null ? guess : findColumns(sheet, textColumn);
  const offered = sheet.columns.filter(
    (column) => chosen.includes(column) || (!column.numeric && ranked.indexOf(column) < 12),
  );
  // A code such as Q2 says little without its question.
  const choices = offered.map((column) => {
    const [value, { wording = "" }] = [label(column), column];
    const adds = key(wording) !== "" && key(wording) !== key(value);
    return { value, label: adds ? `${value}: ${wording}` : value };
  });
  context.decide("textColumn", guess.map(label).join(), choices, why, chosen.map(label));
  if (chosen.length === 0)
    throw new InputError("No column holds text. Choose another file or format.", {
      file: sheet.file,
    });

  const least = Math.max(5, wordsPerCell(chosen.at(-1) as Profile) / 3);
  const more = ranked
    .filter(
      (column) =>
        !chosen.includes(column) &&
        column !== title &&
        (isProse(column, sheet, least) || (sheet.header && isBriefAnswer(column))),
    )
    .slice(0, 20);
  if (textColumn === null && more.length > 0 && usual.length === 0)
    context.leaveOut(
      "text-columns",
      { file: sheet.file, names: more.map(label) },
      { option: "textColumn", value: [...chosen, ...more].map(label).join() },
    );
  const titled = title !== undefined && chosen.includes(title) && guess !== questions;
  const survey = textColumn === null && guess === questions;
  const apart =
    chosen.length > 1 &&
    (!titled || context.options.questions !== null) &&
    context.decide(
      "questions",
      survey ? "apart" : "together",
      [
        { value: "apart", label: "A document for each answer" },
        { value: "together", label: "A document for each row" },
      ],
      survey ? "The question becomes a column to compare by." : "The columns are joined.",
    ) === "apart";
  return { texts: chosen, apart };
}

function likelyId(sheet: Sheet, free: Profile[]): Profile | undefined {
  const unique = free.filter(
    (column) =>
      column.distinct === sheet.sampled &&
      column.meanLength < 200 &&
      (key(column.name) === "id" || !holdsDates(column)),
  );
  const named = (pattern: RegExp): Profile | undefined =>
    unique.find((column) => pattern.test(key(column.name)) && !/\w\.\w/.test(column.name));
  return (
    named(/^id$/) ??
    named(RECORD_ID_NAME) ??
    unique.find(
      (column) =>
        (ID_NAME.test(key(column.name)) || /[_. -]id$/i.test(column.name)) &&
        !/author|user/i.test(column.name),
    ) ??
    unique.find(
      (column) =>
        column === sheet.columns[0] &&
        (column.name === "" || !column.numeric) &&
        (wordsPerCell(column) < 5 || column.name === "") &&
        !/author/i.test(column.name),
    ) ??
    unique.find(
      (column) =>
        !sheet.header &&
        !column.numeric &&
        column.values.every((value) => /^\S*\d\S*$/.test(value)),
    )
  );
}

/** Several cells as one text. A text that begins with its title has it once. */
function joinCells(columns: string[][]): string[] {
  if (columns.length === 1) return columns[0];
  return columns[0].map((_, row) => {
    const cells = columns.map((values) => values[row]).filter(Boolean);
    return cells
      .filter(
        (cell, i) =>
          !cells[i + 1]?.startsWith(cell) ||
          /^[\p{L}\p{N}]/u.test(cells[i + 1].slice(cell.length, cell.length + 1)),
      )
      .join("\n\n");
  });
}

const SPREADSHEET_ERROR = /^#(NULL!|DIV\/0!|VALUE!|REF!|NAME\?|NUM!|N\/A|SPILL!|CALC!|ERROR!)$/;

/** What a spreadsheet shows for a failed formula is no word, and no value to compare by. */
function blankErrors(columns: string[][], file: string, context: Context): void {
  for (const values of columns)
    for (let row = 0; row < values.length; row++) {
      if (values[row][0] !== "#" || !SPREADSHEET_ERROR.test(values[row])) continue;
      if (!context.takesIn("error-cells", { file, names: [values[row]] })) values[row] = "";
    }
}

/** The question as it was asked, if that tells it from the others. */
function wordingOf(column: Profile, all: Profile[]): string {
  const named = (one: Profile): string => one.wording || label(one);
  return all.some((other) => other !== column && named(other) === named(column))
    ? `${named(column)} (${all.indexOf(column) + 1})`
    : named(column);
}

/** So many cells show what a column holds. */
const TELLING = 20;

/** A question that was added later, or that few answered, is blank in a table's first rows. */
function withLateCells(column: Profile, all: string[]): Profile {
  if (column.values.length >= TELLING) return column;
  const rows = all
    .filter(Boolean)
    .slice(0, TELLING)
    .map((cell) => ({ cells: [cell], line: 0 }));
  if (rows.length <= column.values.length) return column;
  return { ...column, ...profile(rows, 0, column.name), index: column.index, rowNumbers: false };
}

/** Text columns, and others for the id, the title and the metadata. */
export async function readTextTable(first: Sheet, context: Context): Promise<Texts> {
  const cells = [...(await readColumns(first))];
  const sheet = { ...first, columns: cells.map(([column, all]) => withLateCells(column, all)) };
  const byIndex = new Map(cells.map(([{ index }, all]) => [index, all]));
  const of = ({ index }: Profile): string[] => byIndex.get(index) as string[];
  const asked = context.options.titleColumn !== null;
  const choose = (guess: Profile | undefined): Profile | undefined =>
    sheet.header || asked
      ? chooseColumn(sheet, context, "titleColumn", guess, {
          why: "By the columns' names.",
          optional: true,
        })
      : undefined;
  const likelyTitle = titleColumn(sheet);
  const { texts, apart } = chooseTexts(sheet, context, asked ? choose(undefined) : likelyTitle);
  const others = sheet.columns.filter((column) => !texts.includes(column));
  const guess = likelyId(
    sheet,
    others.filter((column) => column !== likelyTitle),
  );
  const id = chooseColumn(sheet, context, "idColumn", guess, {
    why: guess ? "It is different in every row." : "No column looks like an id.",
    optional: true,
  });
  const title = choose(texts.length === 1 && texts[0] === likelyTitle ? undefined : likelyTitle);

  blankErrors([...byIndex.values()], sheet.file, context);
  const numbering = (column: Profile): boolean =>
    column.rowNumbers && column.name === "" && sheet.header;
  return {
    texts: joinCells(texts.map(of)),
    ids: id ? of(id) : null,
    titles: title ? of(title) : null,
    metadata: others
      .filter(
        (column) => (column !== id || holdsDates(column)) && column !== title && !numbering(column),
      )
      .map((column) => ({ name: columnName(column, sheet), values: of(column) })),
    ...(apart
      ? { answers: texts.map((column) => ({ name: wordingOf(column, texts), values: of(column) })) }
      : sheet.header && { columns: texts.map(label) }),
  };
}
