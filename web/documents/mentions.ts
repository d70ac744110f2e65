import type { Corpus, Tokenizing } from "../../shared/corpus.ts";
import { slicer } from "../base/pace.ts";
import { readable } from "../base/readable.ts";

// Finds a word or a phrase in the documents, whether or not the model knows it.

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;
const LETTER = "[\\p{L}\\p{M}\\p{N}]";

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** A part of a term with no star. Spaces and hyphens stand for each other, and Arabic and Hebrew letters may have their vowel marks. */
function spelledOut(part: string): string {
  return literal(part)
    .replace(/-*\s[\s-]*|(?<=[^-])-+(?=[^\s-])/g, "[\\s-]+(?![\\s-])")
    .replace(/['’]/g, "['’]")
    .replace(/[א-תء-ي]/g, "$&[\\p{Mn}\u0640]*");
}

/** Every star but the last stops where the next part first matches, so there is one way to try. */
function wildcard(term: string): string {
  const [first, ...rest] = term.trim().split(/\*+/).map(spelledOut);
  const starred = rest.map((part, i) =>
    i < rest.length - 1 ? `(?:(?!${part})${LETTER})*${part}` : `${LETTER}*${part}`,
  );
  return first + starred.join("");
}

/** The spellings in what was typed: "|" parts them, and quotation marks round one are no part of it. */
export const termsOf = (typed: string): string[] =>
  typed
    .split("|")
    .map((term) => term.replace(/^[\s"“”„«»]+|[\s"“”„«»]+$/g, ""))
    .filter(Boolean);

/** Matches any of these even within a word, as a search does while it is typed. */
export const looseMatcher = (terms: string[], before = "", after = ""): RegExp =>
  new RegExp(`${before}(?:${terms.map(spelledOut).join("|")})${after}`, "iu");

/** Matches any of these as whole words, in either case. A star stands for any letters. */
export function patternOf(terms: string[], flags = ""): RegExp {
  const spelled = terms.map(wildcard);
  const any = `(?:${spelled.join("|") || "(?!)"})`;
  return new RegExp(
    terms.some((term) => UNSPACED.test(term)) ? any : `(?<!${LETTER})${any}(?!${LETTER})`,
    `iu${flags}`,
  );
}

/** The terms, and the other forms that were counted as one of them. */
export function withForms(terms: string[], tokenizing: Tokenizing | null): string[] {
  const wanted = new Set(terms.map((term) => term.toLowerCase()));
  const groups = (tokenizing?.forms ?? []).map((group) => group.split(" "));
  return [...terms, ...groups.filter(([shown]) => wanted.has(shown)).flat()];
}

/** Gives a test of whether a document has any of the terms: in its title or text, or else in its counts. */
export function mentioner(corpus: Corpus, terms: string[]): (d: number) => boolean {
  const { texts, titles, vocabulary, counts } = corpus;
  const pattern = patternOf(terms);
  if (texts) return (d) => pattern.test(texts[d]) || (titles !== null && pattern.test(titles[d]));
  const whole = new RegExp(`^${pattern.source}$`, "iu");
  const wanted = Uint8Array.from(vocabulary, (word) => Number(whole.test(word)));
  return (d) => {
    for (let at = counts.offsets[d]; at < counts.offsets[d + 1]; at++)
      if (wanted[counts.ids[at]]) return true;
    return false;
  };
}

/** The documents that have any of the terms, among any that pass. The page is not held up meanwhile. */
export async function documentsWith(
  corpus: Corpus,
  terms: string[],
  passes?: Uint8Array | null,
  signal?: AbortSignal,
): Promise<number[]> {
  const [has, pause] = [mentioner(corpus, terms), slicer(signal)];
  const found: number[] = [];
  for (let d = 0; d < corpus.counts.documents; d++) {
    if ((passes?.[d] ?? 1) && has(d)) found.push(d);
    if (d % 64 === 0) await pause();
  }
  return found;
}

/** A use of a word, with what stands on each side of it. */
export interface Context {
  document: number;
  before: string;
  match: string;
  after: string;
}

const REACH = 90;

/** The first use in a document's text or title. */
export function contextIn({ texts, titles }: Corpus, d: number, pattern: RegExp): Context | null {
  const found =
    pattern.exec(readable(texts?.[d] ?? "")) ??
    pattern.exec(texts?.[d] ?? "") ??
    pattern.exec(titles?.[d] ?? "");
  if (!found) return null;
  const { input, index, 0: match } = found;
  const end = index + match.length;
  const [before, after] = [
    input.slice(Math.max(0, index - REACH), index),
    input.slice(end, end + REACH),
  ];
  const line = (text: string): string => text.replace(/\s+/g, " ");
  return {
    document: d,
    before: line(index > REACH ? `…${before.replace(/^\S{0,20}\s+/, "")}` : before),
    match,
    after: line(end + REACH < input.length ? `${after.replace(/\s+\S{0,20}$/, "")}…` : after),
  };
}

/** So many of a list, evenly spread, so that the first documents do not speak for all. */
export function spread<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  return Array.from(
    { length: count },
    (_, i) => items[Math.floor(((i + 0.5) * items.length) / count)],
  );
}
