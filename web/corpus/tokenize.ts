import type { Tokenizing } from "../../shared/corpus.ts";

export type Visit = (word: string, start: number, end: number) => void;

/** Letters, marks and digits, with apostrophes, soft hyphens and joiners inside. */
const RUN =
  /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['’\u00ad\u200c\u200d][\p{L}\p{M}][\p{L}\p{M}\p{N}]*)*/gu;
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

let segmenter: Intl.Segmenter | undefined;

export function normalize(word: string): string {
  if (/^\w*$/.test(word)) return word.toLowerCase();
  return word.normalize("NFKC").toLowerCase().replace(/[’ʼ]/g, "'").replaceAll("\u00ad", "");
}

/** Visits a text's words, normalised, in any script. Numbers are not words. */
export function eachWord(text: string, visit: Visit): void {
  for (const { 0: run, index } of text.matchAll(RUN)) {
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

/** Gives a function that visits a text's terms: its words less the stop words, with phrases joined. */
export function termReader({
  language,
  stopWords,
  phrases,
}: Tokenizing): (text: string, visit: Visit) => void {
  const stops = new Set(stopWords);
  const joined = new Set(phrases);
  const elides = ["fr", "it", "ca"].includes(language);
  return (text, visit) => {
    let [held, from, to] = ["", 0, 0];
    eachWord(text, (whole, start, end) => {
      const word = elides ? whole.replace(ELISION, "") : whole;
      if (stops.has(word) || stops.has(whole)) return;
      if (held && joined.size > 0 && joined.has(`${held} ${word}`) && adjacent(text, to, start)) {
        [held, to] = [`${held} ${word}`, end];
        return;
      }
      if (held) visit(held, from, to);
      [held, from, to] = [word, start, end];
    });
    if (held) visit(held, from, to);
  };
}
