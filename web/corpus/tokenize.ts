import type { Tokenizing } from "../../shared/corpus.ts";
import { textCleaner } from "./clean/clean.ts";
import { GERSHAYIM } from "./clean/scripts.ts";

export type Visit = (word: string, start: number, end: number) => void;

export type Reader = (text: string, visit: Visit) => void;

/** How a text is cut into words, and how each is spelled. */
export interface Spelling {
  run: RegExp;
  normalize(word: string): string;
}

/** Letters, marks and digits, with apostrophes, soft hyphens and joiners inside. */
const FIRST_RUN =
  /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['’\u00ad\u200c\u200d][\p{L}\p{M}][\p{L}\p{M}\p{N}]*)*/gu;
/** The same, with Catalan's l·l and what cleaning leaves inside a word. */
const RUN =
  /[\p{L}\p{N}][\p{L}\p{M}\p{N}\uffff]*(?:(?:['’\ufffe\u00ad\u200c\u200d]|(?<=[lL])[·•‧∙](?=[lL]))\uffff*[\p{L}\p{M}][\p{L}\p{M}\p{N}\uffff]*)*/gu;
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

let segmenter: Intl.Segmenter | undefined;

function plain(word: string): string {
  if (/^\w*$/.test(word)) return word.toLowerCase();
  return word.normalize("NFKC").toLowerCase().replace(/[’ʼ]/g, "'").replaceAll("\u00ad", "");
}

function general(word: string): string {
  if (/^\w*$/.test(word)) return word.toLowerCase();
  return plain(word.replaceAll("\uffff", ""))
    .replaceAll("i\u0307", "i")
    .replace(/[•‧∙]/g, "·")
    .replaceAll(GERSHAYIM, '"');
}

const arabicScript = (word: string): string =>
  general(word).replace(/[يى]/g, "ی").replaceAll("ك", "ک");

/** Where one language has letters of its own, or two ways to write the same one. */
const NORMALIZERS: Record<string, (word: string) => string> = {
  // An apostrophe parts a name from its ending: Ankara'da.
  tr: (word) => general(word.normalize().replaceAll("I", "ı")).replace(/'.*/, ""),
  ro: (word) => general(word).replaceAll("ş", "ș").replaceAll("ţ", "ț"),
  fa: arabicScript,
  ur: arabicScript,
};

export function spellingOf(language: string): Spelling {
  return {
    run: RUN,
    normalize: Object.hasOwn(NORMALIZERS, language) ? NORMALIZERS[language] : general,
  };
}

const ANY_LANGUAGE = spellingOf("");
const VERSION_1: Spelling = { run: FIRST_RUN, normalize: plain };

/** Visits a text's words, normalised, in any script. Numbers are not words. */
export function eachWord(
  text: string,
  visit: Visit,
  { run: pattern, normalize } = ANY_LANGUAGE,
): void {
  for (const { 0: run, index } of text.matchAll(pattern)) {
    if (/^[a-z]+$/.test(run)) visit(run, index, index + run.length);
    else if (UNSPACED.test(run)) {
      segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
      for (const { segment, index: at } of segmenter.segment(run)) {
        if (/\p{L}/u.test(segment))
          visit(normalize(segment), index + at, index + at + segment.length);
      }
    } else if (/\p{L}/u.test(run)) visit(normalize(run), index, index + run.length);
  }
}

/** French and Italian run short words into the next: l'état, dell'arte. */
const ELISION = /^(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|un|dell|all|dall|nell|sull|quest)'/;

/** Whether nothing but a space or a hyphen parts two words. */
export function adjacent(text: string, end: number, start: number): boolean {
  return start - end <= 2 && /^(\s*|-)$/.test(text.slice(end, start));
}

function readerOf(tokenizing: Tokenizing, language: string, stops: Set<string>): Reader {
  const joined = new Set(tokenizing.phrases);
  const elides = ["fr", "it", "ca"].includes(language);
  const spelling = tokenizing.cleaning ? spellingOf(language) : VERSION_1;
  return (text, visit) => {
    let [held, from, to] = ["", 0, 0];
    const take: Visit = (whole, start, end) => {
      const word = elides ? whole.replace(ELISION, "") : whole;
      if (stops.has(word) || stops.has(whole)) return;
      if (held && joined.size > 0 && joined.has(`${held} ${word}`) && adjacent(text, to, start)) {
        [held, to] = [`${held} ${word}`, end];
        return;
      }
      if (held) visit(held, from, to);
      [held, from, to] = [word, start, end];
    };
    eachWord(text, take, spelling);
    if (held) visit(held, from, to);
  };
}

/** So many stop words of another language show that a part of a text is in it. */
const SURE_HITS = 5;
/** The characters at each end of a text that are enough to tell its language. */
const GLIMPSE = 500;

/** A reader for each language of a corpus, and a function that says which one a clean text needs. */
export function readersOf(tokenizing: Tokenizing): {
  readers: Reader[];
  choose(text: string): number;
} {
  const { language, stopWords, others = [] } = tokenizing;
  const first = new Set(stopWords);
  const lists = [first, ...others.map((other) => new Set(other.stopWords))];
  const readers = [
    readerOf(tokenizing, language, first),
    ...others.map((other) =>
      readerOf(tokenizing, other.language, new Set([...stopWords, ...other.stopWords])),
    ),
  ];
  // Spanish "son" and German "war" must stay words in the English texts.
  const choose = (text: string): number => {
    if (others.length === 0) return 0;
    const words = new Set<string>();
    const glimpse =
      text.length > 2 * GLIMPSE ? `${text.slice(0, GLIMPSE)} ${text.slice(-GLIMPSE)}` : text;
    eachWord(glimpse, (word) => words.add(word));
    const hits = lists.map(
      (list, i) =>
        [...words].filter(
          (word) =>
            list.has(word) &&
            (i === 0 ? !lists.some((other, j) => j > 0 && other.has(word)) : !first.has(word)),
        ).length,
    );
    const most = Math.max(...hits.slice(1));
    return most > hits[0] || most >= SURE_HITS ? hits.indexOf(most, 1) : 0;
  };
  return { readers, choose };
}

/** For each grouped form, the one that is shown. */
export function shownForms({ forms = [] }: Pick<Tokenizing, "forms">): Map<string, string> {
  return new Map(
    forms.flatMap((group) => {
      const [shown, ...rest] = group.split(" ");
      return rest.map((form) => [form, shown] as const);
    }),
  );
}

/**
 * Gives a function that visits the terms of an original text, with their places in it: its words
 * after cleaning, less the stop words, with phrases joined and forms grouped.
 */
export function termReader(tokenizing: Tokenizing): Reader {
  const clean = textCleaner(tokenizing);
  const { readers, choose } = readersOf(tokenizing);
  const shown = shownForms(tokenizing);
  return (original, visit) => {
    const text = clean(original);
    readers[choose(text)](text, (term, start, end) => visit(shown.get(term) ?? term, start, end));
  };
}
