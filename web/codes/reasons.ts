import type { Code } from "../../shared/codes.ts";
import type { Corpus } from "../../shared/corpus.ts";
import { memo } from "../base/memo.ts";
import { contentOf } from "./carry.ts";
import { exclusionsOf, locator, overlap, type Span, termsOf } from "./terms.ts";

// Why a document has a code, from what a project holds: no engine, vectors or stemmer.

export interface Reason {
  /** The code's own words, or else one that was learned to speak for it, or else the whole. */
  by: "words" | "cue" | "likeness";
  /** As they are written. */
  words: string[];
  /** Where they stand in the text. A matrix has none. */
  spans: Span[];
  sentence: Span | null;
}

/** Gives a function that finds where a code's forms stand in a text. */
export const marker = memo((forms: string[]): ((text: string) => Span[]) => {
  const [locate, cancelled] = [locator(termsOf(forms)), locator(exclusionsOf(forms))];
  return (text) => {
    const masks = cancelled(text);
    return locate(text).filter((span) => !masks.some((mask) => overlap(span, mask)));
  };
});

const cueLocator = memo(locator);

/** A sentence is cut only where it runs on for more characters than this on one side of its word. */
const REACH = 280;
const STOP = /[.!?…]["”’)]?\s+|\p{Ll}[.!?](?=\p{Lu}\p{Ll})|[。！？।\n]\s*/gu;

/** The sentence in which a word stands. */
export function sentenceAround(text: string, [from, to]: Span): Span {
  const first = Math.max(0, from - REACH);
  const before = text.slice(first, from + 2);
  const stop = [...before.matchAll(STOP)].findLast(
    (end) => first + end.index + end[0].length <= from,
  );
  const start = stop
    ? first + stop.index + stop[0].length
    : first + (first > 0 ? before.search(/(?<=\s)|..$/su) : 0);
  const after = text.slice(to - 1, to + REACH);
  const [next] = after.matchAll(STOP);
  const kept = next
    ? after.slice(0, next.index + next[0].length)
    : after.replace(to + REACH < text.length ? /\s\S*$/ : /$/, "");
  return [start, Math.max(to, to - 1 + kept.trimEnd().length)];
}

/** A part of a text, with an ellipsis at each end that falls inside a sentence. */
export function elided(text: string, [from, to]: Span): string {
  const part = text.slice(from, to);
  const start = to - part.trimStart().length;
  const end = from + part.trimEnd().length;
  const isBreak = (at: number): boolean => {
    const first = Math.max(0, at - REACH);
    return [...text.slice(first, at + 4).matchAll(STOP)].some(
      ({ index, 0: stop }) =>
        // Where the space is missing, the stop is matched with the letter before it.
        first + index + Number(/^\p{Ll}/u.test(stop)) <= at && at <= first + index + stop.length,
    );
  };
  const opens = !text.slice(0, start).trim() || isBreak(start);
  const closes = /^[\s.!?]*$/.test(text.slice(end)) || isBreak(end);
  return `${opens ? "" : "…"}${part.trim()}${closes ? "" : "…"}`;
}

export function reasonFor(corpus: Corpus, code: Pick<Code, "forms" | "cues">, d: number): Reason {
  const text = contentOf(corpus, d);
  const own = marker(code.forms)(corpus.texts ? text : text.replaceAll("_", " "));
  const rank = (span: Span): number => code.cues.indexOf(text.slice(...span).toLowerCase()) >>> 0;
  const spans =
    own.length > 0
      ? own
      : cueLocator(code.cues)(text)
          .sort((a, b) => rank(a) - rank(b))
          .slice(0, 1);
  const sentences = corpus.texts
    ? spans.slice(0, 20).map((span) => sentenceAround(text, span))
    : [];
  const held = (sentence: Span): number => spans.filter((span) => overlap(span, sentence)).length;
  return {
    by: own.length > 0 ? "words" : spans.length > 0 ? "cue" : "likeness",
    words: [...new Set(spans.map((span) => text.slice(...span).toLowerCase()))],
    spans: corpus.texts ? spans : [],
    sentence: sentences.sort((a, b) => held(b) - held(a))[0] ?? null,
  };
}
