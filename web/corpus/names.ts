import type { Corpus, Tokenizing } from "../../shared/corpus.ts";

// The names of people, told from how the texts write them. No list would know a novel's characters.

/** A name has a capital in this share of its uses within a sentence. */
const CAPITALISED = 0.9;
/** Places, bodies and dates follow these words. People do in less than this share of their uses. */
const IMPERSONAL =
  /^(the|a|an|in|at|on|into|across|near|since|during|last|next|le|la|el|en|à|il)$/i;
const MOST_IMPERSONAL = 0.12;
/** Such languages give every noun a capital. */
const CAPITAL_NOUNS = ["de"];
/** So much text tells whether a few common words are names. */
const GLANCE = 80_000;

const WORD = /([.!?:\n"“«]?)[^\p{L}.!?:\n"“«]*(\p{L}[\p{L}\p{M}]*)/gu;

interface Uses {
  /** Anywhere, also where a sentence begins. */
  all: number;
  small: number;
  within: number;
  capitals: number;
  impersonal: number;
}

const isPerson = ({ within, capitals, impersonal }: Uses): boolean =>
  within > 0 && capitals >= CAPITALISED * within && impersonal <= MOST_IMPERSONAL * within;

/** Also places, and names that only begin a message or sign it. For a reader to check, too many beat too few. */
const mayBeName = (uses: Uses): boolean =>
  isPerson(uses) || (uses.all > 0 && uses.small <= (1 - CAPITALISED) * uses.all);

function namesAmong(texts: string[], words: string[], isName = isPerson): string[] {
  const uses = new Map<string, Uses>(
    words.map((word) => [word, { all: 0, small: 0, within: 0, capitals: 0, impersonal: 0 }]),
  );
  for (const text of texts) {
    let before = "";
    for (const [, stop, word] of text.matchAll(WORD)) {
      const tally = uses.get(word.toLowerCase());
      if (tally) {
        tally.all++;
        if (!/^\p{Lu}\p{Ll}/u.test(word)) tally.small++;
      }
      if (tally && before && !stop) {
        tally.within++;
        if (/^\p{Lu}\p{Ll}/u.test(word)) tally.capitals++;
        if (IMPERSONAL.test(before)) tally.impersonal++;
      }
      before = word;
    }
  }
  return words.filter((word) => isName(uses.get(word) as Uses));
}

type Texts = { corpus: Corpus | null; tokenizing: Tokenizing | null };

export const showsNames = ({ corpus, tokenizing }: Texts): boolean =>
  Boolean(corpus?.texts && tokenizing && !CAPITAL_NOUNS.includes(tokenizing.language));

export const partsOf = (term: string): string[] => term.replace(/'s$/, "").split(" ");

/** What may be names among some words, and within some phrases. */
export function namesIn(read: Texts, terms: string[], isName = mayBeName): string[] {
  return showsNames(read)
    ? namesAmong(read.corpus?.texts ?? [], [...new Set(terms.flatMap(partsOf))], isName)
    : [];
}

/** Those of a corpus's words that are people's names, and the phrases that have one. */
export function peopleIn(read: Texts): string[] {
  const vocabulary = read.corpus?.vocabulary ?? [];
  const names = new Set(namesIn(read, vocabulary, isPerson));
  return vocabulary.filter((word) => partsOf(word).some((part) => names.has(part)));
}

/** A topic is a cast if this many of its first words are names. */
const CAST = 3;

/** How many of the topics, each given by its first words, are casts of people. */
export function castsAmong(read: Texts, topics: string[][]): number {
  if (!showsNames(read)) return 0;
  const texts = read.corpus?.texts ?? [];
  const step = Math.ceil(texts.reduce((sum, text) => sum + text.length, 1) / GLANCE);
  const some = texts.filter((_, d) => d % step === 0).map((text) => text.slice(0, GLANCE));
  const names = new Set(namesAmong(some, topics.flat()));
  return topics.filter((words) => words.filter((word) => names.has(word)).length >= CAST).length;
}
