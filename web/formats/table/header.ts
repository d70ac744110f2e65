import { holdsDates } from "../../base/dates.ts";
import { COUNT_NAME, ID_NAME, OTHER_NAME, TEXT_NAME, TITLE_NAME, WORD_NAME } from "./names.ts";
import { isBoolean, isNumber, key, type Profile, profile, type Row } from "./table.ts";

const NAMES = [ID_NAME, WORD_NAME, COUNT_NAME, TEXT_NAME, TITLE_NAME, OTHER_NAME];

const MISSING = /^(#?n\/?a|nan|inf|null|none|true|false|unknown|-)$/i;

/** What stands for a figure that a respondent did not give. */
const NO_ANSWER =
  /^(refus|declin|skip|missing|prefer not|rather not|(did )?not (ask|answer|appl|sure|known|given|stated)|no (answer|response|opinion)|do(n['’]?| no)t know|unsure)/i;

/** A code's form, such as "r0" for "r17". */
const formOf = (cell: string): string => cell.replace(/\d+/g, "0");

export function isUsualName(name: string): boolean {
  return name.length < 40 && NAMES.some((pattern) => pattern.test(key(name)));
}

export function namesTexts(cell: string): boolean {
  return cell.length < 40 && TEXT_NAME.test(key(cell));
}

/** Whether a column's cells are numbers or dates, which its name would not be. */
function isTyped(column: Profile): boolean {
  return (
    column.values.length > 0 &&
    (column.numeric ||
      isBoolean(column) ||
      (column.meanLength < 45 && holdsDates({ name: "", values: column.values.slice(0, 10) })))
  );
}

const isValue = (cell: string): boolean =>
  isNumber(cell) || holdsDates({ name: "", values: [cell] });

export function looksLikeHeader(first: string[], body: Row[]): boolean {
  if (body.length === 0) return !first.every(isNumber);
  const columns = first.slice(0, 200).map((cell, i) => profile(body.slice(0, 100), i, cell.trim()));
  const typed = columns.filter(isTyped);
  const named = typed.filter((column) => column.name !== "" && !isValue(column.name));
  // A form's questions may be long.
  if (columns.some((column) => column.name.length > 100))
    return named.some((column) => !MISSING.test(column.name)) && named.length > typed.length / 2;
  // pandas numbers the columns that have no names.
  const numbered = first.slice(first[0].trim() === "" ? 1 : 0);
  if (numbered.length > 3 && numbered.every((cell, i) => cell === String(i))) return true;
  const known = columns.filter((column) => isUsualName(column.name));
  const recurs = columns.some(
    (column) => column.name !== "" && column.values.includes(column.name),
  );
  // A first text among texts is no name, even if its figure is missing.
  const amongTexts = columns.some(
    ({ name, meanLength }) =>
      meanLength > 20 &&
      name.length > meanLength / 2 &&
      /\S \S+ \S/.test(name) &&
      !/[?:]$/.test(name),
  );
  const worded = named.some(({ name }) => /^\p{L}{2}/u.test(name) && !MISSING.test(name));
  if (amongTexts && known.length === 0 && (recurs || !worded)) return false;
  if (named.length > 0 && named.length >= typed.length / 4) return true;
  if (!recurs && known.some((column) => !/\d/.test(column.name))) return true;
  if (
    recurs ||
    columns.some(
      (column) => /\d/.test(column.name) && column.meanLength < 30 && !/^Q\d/.test(column.name),
    )
  )
    return false;
  const asks = (column: Profile): boolean =>
    column.name.endsWith("?") && !column.values.some((value) => value.endsWith("?"));
  return columns.some(
    (column) =>
      (column.meanLength > 30 && column.name.length < column.meanLength / 3) ||
      (body.length > 5 && asks(column)),
  );
}

/** How many rows under the header also describe the columns, as survey tools write them. */
export function extraHeaderRows(names: string[], body: Row[]): number {
  const imported = body
    .slice(0, 3)
    .findIndex(({ cells }) => cells.some((cell) => /^\{["']ImportId["']/.test(cell)));
  if (imported >= 0) return imported + 1;
  if (body[0]?.cells[0] === "#q2:types") return 1;
  if (body.length < 3) return 0;
  const cells = body[0].cells.map((cell) => cell.trim());
  if (cells.includes("Open-Ended Response")) return 1;
  const columns = cells.slice(0, 200).map((cell, i) => profile(body.slice(1, 100), i, cell));
  const echoes = cells.filter(
    (cell, i) => key(cell).length > 3 && key(cell) === key(names[i] ?? ""),
  ).length;
  const typed = columns.filter(isTyped);
  const worded = typed.filter(
    ({ name }) =>
      /\p{L}{3}/u.test(name) && !isValue(name) && !MISSING.test(name) && !NO_ANSWER.test(name),
  );
  const hasId = columns.some(
    ({ name, values, distinct }) =>
      /\d/.test(name) &&
      distinct === values.length &&
      distinct > 1 &&
      values.every((value) => formOf(value) === formOf(name)),
  );
  if (hasId) return 0;
  const prose = columns.some((column) => !column.numeric && column.meanLength > 25);
  return prose && worded.length === typed.length && worded.length + echoes >= 2 ? 1 : 0;
}

/** Whether a header that is one cell short lacks its first, as R writes it above the row names, or its last. */
export function lacksFirstCell(names: string[], body: Row[]): boolean {
  const fit = (shift: number): number =>
    names.slice(0, 50).reduce((sum, name, i) => {
      const column = profile(body, i + shift, name);
      const word = key(name);
      if (/^(year|date)$/.test(word)) return sum + +isTyped(column);
      if (TEXT_NAME.test(word) || TITLE_NAME.test(word))
        return sum + +(!column.numeric && column.meanLength > 20);
      return word === "id"
        ? sum + +(column.distinct === body.length && column.meanLength < 40)
        : sum;
    }, 0);
  return fit(1) >= fit(0);
}
