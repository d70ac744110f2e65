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
  within: number;
  capitals: number;
  impersonal: number;
}

function namesAmong(texts: string[], words: string[]): string[] {
  const uses = new Map<string, Uses>(
    words.map((word) => [word, { within: 0, capitals: 0, impersonal: 0 }]),
  );
  for (const text of texts) {
    let before = "";
    for (const [, stop, word] of text.matchAll(WORD)) {
      const tally = uses.get(word.toLowerCase());
      if (tally && before && !stop) {
        tally.within++;
        if (/^\p{Lu}\p{Ll}/u.test(word)) tally.capitals++;
        if (IMPERSONAL.test(before)) tally.impersonal++;
      }
      before = word;
    }
  }
  return words.filter((word) => {
    const { within, capitals, impersonal } = uses.get(word) as Uses;
    return within > 0 && capitals >= CAPITALISED * within && impersonal <= MOST_IMPERSONAL * within;
  });
}

type Texts = { corpus: Corpus | null; tokenizing: Tokenizing | null };

const showsNames = ({ corpus, tokenizing }: Texts): boolean =>
  Boolean(corpus?.texts && tokenizing && !CAPITAL_NOUNS.includes(tokenizing.language));

/** Those of a corpus's words that are people's names, and the phrases that have one. */
export function peopleIn(read: Texts): string[] {
  if (!showsNames(read)) return [];
  const { texts, vocabulary } = read.corpus as Corpus;
  const parts = (word: string): string[] => word.replace(/'s$/, "").split(" ");
  const names = new Set(namesAmong(texts ?? [], [...new Set(vocabulary.flatMap(parts))]));
  return vocabulary.filter((word) => parts(word).some((part) => names.has(part)));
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
