import { groupSort } from "d3";
import type { Tokenizing } from "../../shared/corpus.ts";
import { textCleaner } from "../corpus/clean/clean.ts";
import { FILL } from "../corpus/clean/edit.ts";
import { eachWord, shownForms, spellingOf } from "../corpus/tokenize.ts";

// The runs of words in a topic's own texts that could name it.

export interface Phrase {
  /** As it is most often written. */
  text: string;
  /** Those of its words that are modelled. */
  words: string[];
  /** The documents that have it, as positions among those that were searched. */
  documents: number[];
}

/** A name goes with every copy, so it must not be one or two people's words. */
export const FEWEST_DOCUMENTS = 3;
const LONGEST = 4;
/** A phrase that nearly always goes on in one way is a fragment of the longer one. */
const NEARLY_ALWAYS = 0.7;
/** English stop words that can open or close a name: "on time", "not working", "check in". */
const OPENERS = new Set(["no", "not", "on"]);
const CLOSERS = new Set(["in", "out", "up", "off"]);
const JOINERS = new Set(["of", "and", "de", "del", "di", "der", "des", "und", "et", "y", "e"]);

interface Token {
  word: string;
  start: number;
  end: number;
  kind: "modelled" | "stop" | "other";
  /** What parts it from the token before. */
  gap: "space" | "hyphen" | "break";
}

interface Tally {
  tokens: Token[];
  documents: number[];
  spellings: string[];
  /** How many of its uses go on beyond the longest phrase that is counted. */
  cut: number;
}

function gapBetween(text: string, end: number, start: number): Token["gap"] {
  if (start - end > 1) return "break";
  return start === end || text[end] === " " ? "space" : text[end] === "-" ? "hyphen" : "break";
}

/** Whether the token at `beside` is a word in its own right, with only a space at `gap`. */
const runsOn = (tokens: Token[], gap: number, beside: number): boolean =>
  tokens[gap]?.gap === "space" && tokens[beside].kind !== "stop";

/** Whether these tokens can stand alone, which the halves of "check-in" cannot. */
function isWhole(tokens: Token[], from: number, to: number): boolean {
  if (tokens[from].gap === "hyphen" || tokens[to + 1]?.gap === "hyphen") return false;
  for (let at = from; at <= to; at++) {
    const { kind, word, gap } = tokens[at];
    if (kind === "modelled" || gap === "hyphen" || tokens[at + 1]?.gap === "hyphen") continue;
    if (!(at === from ? OPENERS : at === to ? CLOSERS : JOINERS).has(word)) return false;
  }
  return true;
}

const commonest = (values: string[]): string =>
  groupSort(
    values,
    (same) => -same.length,
    (value) => value,
  )[0];

/** In lower case, unless it is hardly ever written so. */
function spelled(spellings: string[]): string {
  const lower = spellings.filter((one) => one === one.toLowerCase());
  return commonest(lower.length >= spellings.length / 8 ? lower : spellings);
}

/** Gives a function from texts to their phrases that hold one of some words. */
export function phraseFinder(
  tokenizing: Tokenizing,
  vocabulary: string[],
): (texts: string[], wanted: Set<string>) => Phrase[] {
  const clean = textCleaner(tokenizing);
  const spelling = spellingOf(tokenizing.language);
  const shown = shownForms(tokenizing);
  const stops = new Set(tokenizing.stopWords);
  // A word that is not modelled may have been dropped on purpose.
  const modelled = new Set(vocabulary.flatMap((term) => term.split(" ")));

  const tokensOf = (text: string): Token[] => {
    const tokens: Token[] = [];
    let last = -2;
    eachWord(
      text,
      (found, start, end) => {
        const word = shown.get(found) ?? found;
        const kind = modelled.has(word) ? "modelled" : stops.has(word) ? "stop" : "other";
        tokens.push({ word, start, end, kind, gap: gapBetween(text, last, start) });
        last = end;
      },
      spelling,
    );
    return tokens;
  };

  return (texts, wanted) => {
    const tallies = new Map<string, Tally>();
    for (const [d, original] of texts.entries()) {
      const text = clean(original);
      const tokens = tokensOf(text);
      for (let from = 0; from < tokens.length; from++) {
        let [key, holds] = ["", false];
        if (
          tokens[from].kind === "stop" &&
          !OPENERS.has(tokens[from].word) &&
          tokens[from + 1]?.gap !== "hyphen"
        )
          continue;
        for (let to = from; to < Math.min(tokens.length, from + LONGEST); to++) {
          if (tokens[to].kind === "other" || (to > from && tokens[to].gap === "break")) break;
          key += ` ${tokens[to].word}`;
          holds ||= wanted.has(tokens[to].word);
          if (!holds || !isWhole(tokens, from, to)) continue;
          let tally = tallies.get(key);
          if (!tally) {
            tally = { tokens: tokens.slice(from, to + 1), documents: [], spellings: [], cut: 0 };
            tallies.set(key, tally);
          }
          if (tally.documents.at(-1) === d) continue;
          tally.documents.push(d);
          if (
            to - from + 1 === LONGEST &&
            (runsOn(tokens, to + 1, to + 1) || runsOn(tokens, from, from - 1))
          )
            tally.cut++;
          tally.spellings.push(text.slice(tokens[from].start, tokens[to].end));
        }
      }
    }
    const common = [...tallies].filter(([, one]) => one.documents.length >= FEWEST_DOCUMENTS);
    const unfit = new Set<string>();
    for (const [key, { tokens, documents, cut }] of common) {
      if (cut >= NEARLY_ALWAYS * documents.length) unfit.add(key);
      const words = key.split(" ").slice(1);
      for (let size = 1; size < words.length; size++)
        for (let from = 0; from + size <= words.length; from++) {
          const part = ` ${words.slice(from, from + size).join(" ")}`;
          const usual = documents.length / (tallies.get(part)?.documents.length ?? 0);
          const edge = size === words.length - 1 && tokens[from === 0 ? size : 0];
          // "on time" is a phrase where "time" mostly comes so, and "on seats" is none.
          if (
            edge &&
            edge.kind === "stop" &&
            usual < 0.4 &&
            tokens[from === 0 ? size : 1].gap !== "hyphen"
          )
            unfit.add(key);
          if (usual >= NEARLY_ALWAYS && Number.isFinite(usual)) unfit.add(part);
        }
    }
    return common
      .filter(([key]) => !unfit.has(key))
      .map(([, { tokens, documents, spellings }]) => ({
        text: spelled(spellings).replaceAll(FILL, ""),
        words: tokens.filter(({ kind }) => kind === "modelled").map(({ word }) => word),
        documents,
      }));
  };
}
