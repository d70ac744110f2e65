import { greatest } from "d3";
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
  /** It nearly always opens a sentence, as "Amends" and "Please" do. */
  opens: boolean;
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
/** One of these may come between two words of a phrase: "flight was delayed", "reset my passcode". */
const ARTICLES = ["a", "an", "the", "my"];
const BETWEEN = new Set([...ARTICLES, "is", "are", "was", "were"]);
const CLAUSE_ENDS = ".,;!?)\n";
/** These join only the words of a proper name: "Truth in Lending". */
const NAME_JOINERS = new Set(["in", "for", "on"]);

interface Token {
  word: string;
  start: number;
  end: number;
  kind: "modelled" | "stop" | "other";
  capital: boolean;
  /** The word of BETWEEN that came before it, and is no token; or "". */
  bridge: string;
  /** What parts it from the token before. The dot of "asp.net" counts as a hyphen. */
  gap: "space" | "hyphen" | "comma" | "break";
}

/** A run of a text's tokens, and its length in words. */
interface Use {
  read: { document: number; text: string; tokens: Token[] };
  from: number;
  to: number;
  length: number;
}

interface Tally {
  tokens: Token[];
  documents: number[];
  spellings: string[];
  /** Those that open a sentence, whose capital says nothing. */
  openings: string[];
  /** How many of its uses are part of something longer that is not counted. */
  cut: number;
  /** How many end a clause or have a hyphen, which "games in" and "order a new" never do. */
  closed: number;
}

function gapBetween(text: string, end: number, start: number): Token["gap"] {
  if (start - end > 1) return start - end === 2 && text[end] === "," ? "comma" : "break";
  if (start === end || text[end] === " ") return "space";
  const dotted = text[end] === "." && !/^\p{Lu}(?!\p{Lu})/u.test(text.slice(start, start + 2));
  return dotted || text[end] === "-" || text[end] === "_" ? "hyphen" : "break";
}

const opensSentence = (text: string, { start, gap, capital }: Token): boolean =>
  capital && gap === "break" && /(^|[.!?:\n]\s*)$/.test(text.slice(Math.max(0, start - 3), start));

/** Whether a proper name goes on after a comma, as "Federal Food" does. */
const listsOn = (tokens: Token[], from: number, to: number): boolean =>
  to > from && tokens[to].capital && tokens[to + 1]?.gap === "comma" && tokens[to + 1].capital;

/** Whether the token at `beside` is a word in its own right, with only a space at `gap`. */
const runsOn = (tokens: Token[], gap: number, beside: number): boolean =>
  tokens[gap]?.gap === "space" && !tokens[gap].bridge && tokens[beside].kind !== "stop";

/** Whether these tokens can stand alone, which the halves of "check-in" cannot. */
function isWhole(tokens: Token[], from: number, to: number): boolean {
  if (tokens[from].gap === "hyphen" || tokens[to + 1]?.gap === "hyphen") return false;
  for (let at = from; at <= to; at++) {
    const { kind, word, gap } = tokens[at];
    if (kind === "modelled" || gap === "hyphen" || tokens[at + 1]?.gap === "hyphen") continue;
    const inName = at > from && at < to && tokens[at - 1].capital && tokens[at + 1].capital;
    if (inName && NAME_JOINERS.has(word)) continue;
    if (!(at === from ? OPENERS : at === to ? CLOSERS : JOINERS).has(word)) return false;
  }
  return true;
}

function commonest(values: string[]): string {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return greatest(counts, ([, count]) => count)?.[0] as string;
}

/** In lower case, unless it is hardly ever written so. */
function spelled({ tokens, spellings: within, openings }: Tally): string {
  const spellings =
    within.length > 0
      ? within
      : openings.map((one) =>
          one.replace(/^\p{Lu}(?=\p{Ll}+(?: \p{Ll}|$))/u, (first) => first.toLowerCase()),
        );
  const lower = spellings.filter((one) => one === one.toLowerCase());
  // A lone word often has its capital from a longer name.
  const enough = tokens.length === 1 ? 1 : spellings.length / 8;
  return commonest(lower.length >= enough ? lower : spellings);
}

/** Its very words are in enough documents, and not only its variants together. */
function recurs({ tokens, spellings, openings }: Tally, text: string): boolean {
  const plain = (one: string): string => one.toLowerCase().replaceAll("-", " ");
  const same = [...spellings, ...openings].filter((one) => plain(one) === plain(text));
  return tokens.length === 1 || same.length >= FEWEST_DOCUMENTS;
}

/** Adds a text's first use of each run of words that holds a wanted one. */
function noteUses(uses: Map<string, Use[]>, read: Use["read"], wanted: Set<string>): void {
  const { tokens } = read;
  for (let from = 0; from < tokens.length; from++) {
    const first = tokens[from];
    if (first.kind === "stop" && !OPENERS.has(first.word) && tokens[from + 1]?.gap !== "hyphen")
      continue;
    let key = "";
    let holds = false;
    for (let to = from, length = 0; to < tokens.length; to++) {
      const { kind, gap, bridge, word } = tokens[to];
      if (kind === "other" || (to > from && (gap === "break" || gap === "comma"))) break;
      length += to > from && bridge ? 2 : 1;
      if (length > LONGEST) break;
      key += ` ${word}`;
      holds ||= wanted.has(word);
      if (!holds || !isWhole(tokens, from, to)) continue;
      const known = uses.get(key);
      if (!known) uses.set(key, [{ read, from, to, length }]);
      else if (known[known.length - 1].read !== read) known.push({ read, from, to, length });
    }
  }
}

function tallyOf(uses: Use[]): Tally {
  const [{ read: first, from: opening, to: last }] = uses;
  const tally: Tally = {
    tokens: first.tokens.slice(opening, last + 1),
    documents: [],
    spellings: [],
    openings: [],
    cut: 0,
    closed: 0,
  };
  for (const { read, from, to, length } of uses) {
    const { text, tokens } = read;
    const [{ start }, { end, gap }] = [tokens[from], tokens[to]];
    const longer =
      length === LONGEST && (runsOn(tokens, to + 1, to + 1) || runsOn(tokens, from, from - 1));
    // "hour flight" is what is left of "a 2 hour flight".
    const counted = to > from && /\d[ -]/.test(text.slice(Math.max(0, start - 2), start));
    if (longer || counted || listsOn(tokens, from, to)) tally.cut++;
    if (gap === "hyphen" || CLAUSE_ENDS.includes(text.charAt(end))) tally.closed++;
    tally.documents.push(read.document);
    tally[opensSentence(text, tokens[from]) ? "openings" : "spellings"].push(
      text.slice(start, end),
    );
  }
  return tally;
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
        const capital = text[start] !== text[start].toLowerCase();
        const [gap, before] = [gapBetween(text, last, start), tokens[tokens.length - 1]];
        const bridged =
          kind === "modelled" &&
          gap === "space" &&
          before.gap === "space" &&
          BETWEEN.has(before.word) &&
          tokens[tokens.length - 2].kind === "modelled";
        if (bridged) tokens.pop();
        tokens.push({ word, start, end, kind, capital, gap, bridge: bridged ? before.word : "" });
        last = end;
      },
      spelling,
    );
    return tokens;
  };

  return (texts, wanted) => {
    const uses = new Map<string, Use[]>();
    for (const [document, original] of texts.entries()) {
      const text = clean(original);
      noteUses(uses, { document, text, tokens: tokensOf(text) }, wanted);
    }
    const common = [...uses].flatMap(([key, all]) =>
      all.length >= FEWEST_DOCUMENTS ? [[key, tallyOf(all)] as const] : [],
    );
    const unfit = new Set<string>();
    for (const [key, { tokens, documents, cut, closed }] of common) {
      const { word, bridge } = tokens[tokens.length - 1];
      const open = word === "in" || (ARTICLES.includes(bridge) && tokens.length > 1);
      if (open && closed < documents.length / 6) unfit.add(key);
      if (tokens[0].word === "on" && tokens[1]?.capital) unfit.add(key);
      if (cut >= NEARLY_ALWAYS * documents.length) unfit.add(key);
      // What stands on either side of "the" is whole without it.
      if (tokens.some((token, at) => at > 0 && token.bridge)) continue;
      const words = key.split(" ").slice(1);
      for (let size = 1; size < words.length; size++)
        for (let from = 0; from + size <= words.length; from++) {
          const part = ` ${words.slice(from, from + size).join(" ")}`;
          const usual = documents.length / (uses.get(part)?.length ?? 0);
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
    return common.flatMap(([key, tally]) => {
      const text = unfit.has(key) ? "" : spelled(tally);
      if (!text || !recurs(tally, text)) return [];
      return {
        text: text.replaceAll(FILL, ""),
        words: tally.tokens.filter(({ kind }) => kind === "modelled").map(({ word }) => word),
        documents: tally.documents,
        opens: tally.openings.length >= NEARLY_ALWAYS * tally.documents.length,
      };
    });
  };
}
