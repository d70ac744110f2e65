import type { Category } from "../../shared/changes.ts";
import type { Corpus, Tokenizing } from "../../shared/corpus.ts";
import type { Project } from "../../shared/project.ts";
import { memo } from "../base/memo.ts";
import { exclusionsOf, termsOf } from "../codes/terms.ts";
import { tallyWords } from "../corpus/match.ts";
import { termReader } from "../corpus/tokenize.ts";

// Finds the words that a user types among those of the corpus.

export interface Texts {
  corpus: Corpus;
  tokenizing: Tokenizing | null;
}

/** By spelling, and by lower case where that is free. A matrix may list words that it never uses. */
const usedWords = memo(({ counts, vocabulary }: Corpus) => {
  const { totals } = tallyWords(counts);
  const used = vocabulary.filter((_, word) => totals[word] > 0);
  return new Map([
    ...used.map((word) => [word.toLowerCase(), word] as const),
    ...used.map((word) => [word, word] as const),
  ]);
});

const readerFor = memo(termReader);

/** What was typed, as the corpus has it: one word, the several of a phrase, or none. */
export function spell({ corpus, tokenizing }: Texts, typed: string): string[] {
  const used = usedWords(corpus);
  const whole = used.get(typed) ?? used.get(typed.toLowerCase());
  if (whole !== undefined) return [whole];
  if (/^[^\s*]+\*$/.test(typed)) {
    const start = typed.slice(0, -1).toLowerCase();
    return [...new Set(used.values())].filter((word) => word.toLowerCase().startsWith(start));
  }
  const terms: string[] = tokenizing ? [] : typed.toLowerCase().split(/\s+/);
  if (tokenizing) readerFor(tokenizing)(typed, (term) => terms.push(term));
  return terms.flatMap((term) => used.get(term) ?? []);
}

/** The lists of seeds for the engine, as the corpus spells them, and the category that each is of. */
export function seedsFor(
  texts: Texts,
  categories: Category[],
  dropped: string[],
): { seeds: string[][]; seeded: number[] } {
  const lists = categories.map(({ seeds }) => {
    const excluded = exclusionsOf(seeds).map((seed) => seed.toLowerCase());
    return [...new Set(termsOf(seeds).flatMap((seed) => spell(texts, seed)))].filter(
      (word) => !dropped.includes(word) && !excluded.includes(word),
    );
  });
  const seeded = [...lists.keys()].filter((i) => lists[i].length > 0);
  return { seeds: seeded.map((i) => lists[i]), seeded };
}

/** A sentence for each category that has seeds which can gather nothing. */
export function seedNotices(texts: Texts, categories: Category[], dropped: string[]): string[] {
  const stops = new Set(texts.tokenizing?.stopWords);
  const faultOf = (seed: string): string | null => {
    const words = spell(texts, seed);
    if (words.length > 0) return words.every((word) => dropped.includes(word)) ? "dropped" : null;
    return stops.has(seed.toLowerCase()) ? "on the stop list" : "not in the texts";
  };
  return categories.flatMap(({ name, seeds: all }) => {
    const seeds = termsOf(all);
    const faults = seeds.map(faultOf);
    const clauses = [...new Set(faults)].flatMap((fault) => {
      const words = seeds.filter((_, i) => faults[i] === fault).map((seed) => `“${seed}”`);
      return fault ? [`${words.join(", ")} ${words.length > 1 ? "are" : "is"} ${fault}`] : [];
    });
    const left = faults.includes(null) ? "" : ", so it has no seed left";
    return clauses.length > 0 ? [`${name}: ${clauses.join("; ")}${left}.`] : [];
  });
}

/** The seeds of all codebooks so far that the texts lack. A copy without its texts cannot tell. */
export function absentSeeds({ corpus, tokenizing, log }: Project): string[] {
  if (!corpus || corpus.counts.words === 0 || (tokenizing && !corpus.texts)) return [];
  return log
    .flatMap(({ change }) => change.codebook ?? [])
    .flatMap(({ seeds }) => seeds)
    .filter((seed) => spell({ corpus, tokenizing }, seed).length === 0);
}

/** The positions in a corpus of some words, rising. */
export function positionsOf({ vocabulary }: Corpus, words: Iterable<string>): Uint32Array {
  const wanted = new Set(words);
  return Uint32Array.from(vocabulary.keys()).filter((word) => wanted.has(vocabulary[word]));
}
