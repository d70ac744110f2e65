import type { Tokenizing } from "../../shared/corpus.ts";
import { type Counted, Rows } from "./count.ts";
import { tallyWords } from "./match.ts";
import { shownForms } from "./tokenize.ts";

const STEMMERS: Record<string, string> = {
  ar: "arabic",
  ca: "catalan",
  cs: "czech",
  da: "danish",
  de: "german",
  en: "english",
  es: "spanish",
  fi: "finnish",
  fr: "french",
  hu: "hungarian",
  it: "italian",
  nl: "dutch",
  no: "norwegian",
  pt: "portuguese",
  ro: "romanian",
  ru: "russian",
  sv: "swedish",
  tr: "turkish",
};

export const hasStemmer = (language: string): boolean => Object.hasOwn(STEMMERS, language);

export async function stemmerOf(language: string): Promise<(word: string) => string> {
  const { default: snowball } = await import("snowball-stemmers");
  const stemmer = snowball.newStemmer(STEMMERS[language]);
  return (word) => (word.includes(" ") ? word : stemmer.stem(word));
}

/** The words that share a stem, commonest first, as `Tokenizing.forms` has them. */
export async function findForms(
  { counts, vocabulary }: Counted,
  language: string,
): Promise<string[]> {
  const stem = await stemmerOf(language);
  const { totals } = tallyWords(counts);
  const groups = new Map<string, string[]>();
  const order = [...vocabulary.keys()].sort(
    (a, b) => totals[b] - totals[a] || vocabulary[a].length - vocabulary[b].length,
  );
  for (const word of order.map((at) => vocabulary[at])) {
    const root = stem(word);
    groups.get(root)?.push(word) ?? groups.set(root, [word]);
  }
  return [...groups.values()].filter((group) => group.length > 1).map((group) => group.join(" "));
}

/** Adds up each word's forms. A form that a model never saw joins the one of its `known` words with that stem. */
export async function groupForms(
  { counts, vocabulary }: Counted,
  tokenizing: Tokenizing,
  known: string[],
  presence: boolean,
): Promise<Counted> {
  const shown = shownForms(tokenizing);
  // A shared page carries no stemmer, and groups only the forms that it was given.
  const stem = known.length > 0 && (await stemmerOf(tokenizing.language).catch(() => null));
  if (stem) {
    const byStem = new Map(known.map((word) => [stem(word), word]));
    for (const word of vocabulary)
      if (!shown.has(word)) shown.set(word, byStem.get(stem(word)) ?? word);
  }
  const numbers = new Map<string, number>();
  const target = vocabulary
    .map((word) => shown.get(word) ?? word)
    .map((word) => numbers.get(word) ?? numbers.set(word, numbers.size).size - 1);
  const { documents, offsets, values } = counts;
  const ids = Int32Array.from(counts.ids, (id) => target[id]);
  const rows = new Rows(documents);
  for (let d = 0; d < documents; d++) {
    const [from, to] = [offsets[d], offsets[d + 1]];
    rows.add(ids.subarray(from, to), to - from, numbers.size, values.subarray(from, to));
  }
  return { counts: rows.finish(numbers.size, presence), vocabulary: [...numbers.keys()] };
}
