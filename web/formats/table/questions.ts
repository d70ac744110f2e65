import { holdsDates } from "../../base/dates.ts";
import { ASIDE_NAME } from "./names.ts";
import type { Profile, Sheet } from "./table.ts";
import { wordsIn } from "./text-columns.ts";

/** A question's code, or a name that says what was asked. */
const ASKING =
  /^(q|qid|qn|oe|v|frage|pregunta)[\s_.-]?\d|(^|[^a-z])(open|why|what|how|best|worst|(dis)?like[ds]?|pros|cons|improve\w*|suggest\w*|reasons?|strengths?|weakness\w*|positives?|negatives?)($|[^a-z])/i;
/** The names of a text, or of another form of one, which no question has. */
const TEXT_FORM =
  /te?xt|body|abstract|summar|content|transl|clean|descr|title|head|subject|review$|answer$|response$|reply|message|prompt|lemma|token|stem|process|norm|snippet|excerpt|origin|raw|note|\w\.\w|^(column \d+)?$/i;
const ABOUT_PERSON = /^.{0,25}\b(name|address|e-?mail|phone|job title)\b.{0,12}$/i;

const asks = ({ name, wording }: Profile): boolean =>
  [name, wording ?? ""].some(
    (text) => /[?？؟]/.test(text) || ASKING.test(text) || wordsIn(text) >= 4,
  );

/** Whether people wrote a column's cells themselves: ticked choices recur, alone or in lists. */
function isOpen({ name, wording, values, numeric }: Profile): boolean {
  if (numeric || ABOUT_PERSON.test(wording || name)) return false;
  const long = values.filter((value) => wordsIn(value) >= 3);
  if (long.length < Math.max(2, 0.15 * values.length)) return false;
  const pieces = long.map((value) => value.split(/\s*[,;|]\s*/));
  const uses = new Map<string, number>();
  for (const piece of pieces.flat()) uses.set(piece, (uses.get(piece) ?? 0) + 1);
  const own = pieces.filter((some) => some.some((piece) => uses.get(piece) === 1));
  return own.length > 0.4 * long.length;
}

/** A survey's open questions, if the table has several. */
export function openQuestions({ header, columns }: Sheet): Profile[] {
  if (!header) return [];
  const open = columns.filter((column) => isOpen(column));
  const asked = open.filter(
    (column) => asks(column) && (column.wording || !ASIDE_NAME.test(column.name)),
  );
  // Beside a question, "Comments" is one too. Without any, it takes columns of sentences that are named for nothing else.
  const others = open.filter(
    (column) =>
      !asked.includes(column) &&
      !ASIDE_NAME.test(column.name) &&
      !TEXT_FORM.test(column.name) &&
      column.meanLength >= (asked.length > 0 ? 25 : 40),
  );
  const rivals = open.some(
    (column) => !asked.includes(column) && TEXT_FORM.test(column.name) && column.meanLength >= 40,
  );
  const questions = open.filter((column) => asked.includes(column) || others.includes(column));
  return questions.length > 1 && (asked.length > 1 || !rivals) ? questions : [];
}

/** Whether a column answers a question in a word or two of people's own, too few to be sure of. */
export const isBriefAnswer = (column: Profile): boolean =>
  asks(column) &&
  !column.numeric &&
  column.distinct > column.values.length / 3 &&
  !ABOUT_PERSON.test(column.wording || column.name) &&
  !holdsDates(column);
