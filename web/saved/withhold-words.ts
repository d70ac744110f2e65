import type { Corpus, Tokenizing } from "../../shared/corpus.ts";
import { hasCounts, type Project } from "../../shared/project.ts";
import { bySpelling, isWithheld, withheldWord } from "../../shared/withheld.ts";
import { tallyWords } from "../corpus/match.ts";
import { namesIn, partsOf } from "../corpus/names.ts";
import { eachWord, type Reader, readersOf, termReader } from "../corpus/tokenize.ts";
import { sortedCorpus, withSortedModel } from "../documents/vocabulary.ts";

// Which of the documents' words a copy may spell out.

/** Without the texts, a word must be used this often. A rarer one may point to a person. */
export const FEWEST_USES = 3;

const everyWord = ({ language, cleaning }: Tokenizing): Tokenizing => ({
  language,
  cleaning,
  stopWords: [],
  phrases: [],
});

export class Words {
  private readonly barred: Set<string>;

  /** Finds the words of what was typed, and spells them as the corpus does. */
  private readonly read: Reader;

  /** Those that the sender picked to keep out. */
  private readonly picked: Set<string>;

  constructor(
    barred: Iterable<string> = [],
    tokenizing?: Tokenizing | null,
    picked = new Set<string>(),
  ) {
    this.picked = picked;
    this.barred = new Set(barred);
    this.read = tokenizing ? readersOf(everyWord(tokenizing)).readers[0] : eachWord;
  }

  /** Of a word as the corpus has it. */
  allows = (word: string): boolean => !this.barred.has(word);

  /** What the user typed, with a mark in the place of each word that may not go. */
  masked = (typed: string): string => {
    if (!this.allows(typed) || !this.allows(typed.toLowerCase())) return withheldWord();
    let [result, done] = ["", 0];
    this.read(typed, (word, start, end) => {
      if (!this.allows(word))
        [result, done] = [result + typed.slice(done, start) + withheldWord(), end];
    });
    return result + typed.slice(done);
  };

  /** Those of the user's words and phrases that may go. */
  only = (typed: string[]): string[] => typed.filter((one) => this.masked(one) === one);

  /** Those phrases of a name that Espalier found that may go. */
  phrases = (name: string): string => this.only(name.split(", ")).join(", ");

  private lacksPicked = (phrase: string): boolean => {
    let lacks = true;
    this.read(phrase, (word) => {
      lacks &&= !partsOf(word).some((part) => this.picked.has(part));
    });
    return lacks;
  };

  /** A name that Espalier made is a list of words. Any other is the user's own, and stays unless a picked word is in it. */
  name = (name: string): string => {
    const phrases = name.split(", ");
    return (phrases.length > 1 ? phrases.filter(this.allows) : phrases)
      .filter(this.lacksPicked)
      .join(", ");
  };
}

/** How often the texts have each of some words that were not counted by themselves. */
function written(texts: string[], tokenizing: Tokenizing, words: string[]) {
  const uses = new Map(words.map((word) => [word, 0]));
  const read = termReader(everyWord(tokenizing));
  for (const text of words.length > 0 ? texts : [])
    read(text, (word) => uses.has(word) && uses.set(word, (uses.get(word) as number) + 1));
  return uses;
}

/** The words that a project knows, and that its documents use less than so many times, and all that hold one of `names`. */
export function wordsUsed(
  project: Project,
  least: number,
  stock: Set<string>,
  names: readonly string[] = [],
): Words {
  const { fit, tokenizing } = project;
  const [vocabulary, totals] = hasCounts(project)
    ? [project.corpus.vocabulary, tallyWords(project.corpus.counts).totals]
    : [fit.model.vocabulary, fit.statistics.wordTotals];
  const uses = new Map<string, number>([
    ...[...fit.model.vocabulary, ...(tokenizing?.phrases ?? [])].map((word) => [word, 0] as const),
    ...vocabulary.map((word, at) => [word, totals[at]] as const),
  ]);
  if (tokenizing) {
    const texts = project.corpus?.texts;
    const groups = (tokenizing.forms ?? []).map((group) => group.split(" "));
    const uncounted = [
      // A name may be counted only as a whole.
      ...tokenizing.phrases
        .flatMap((phrase) => ((uses.get(phrase) as number) < least ? phrase.split(" ") : []))
        .filter((word) => !uses.has(word)),
      ...groups.flatMap((forms) => (texts ? forms : forms.slice(1))),
      ...tokenizing.stopWords.filter((word) => !stock.has(word)),
    ];
    for (const [word, count] of written(texts ?? [], tokenizing, uncounted)) uses.set(word, count);
  }
  const named = new Set(names);
  const barred = (word: string): boolean =>
    (uses.get(word) as number) < least || partsOf(word).some((part) => named.has(part));
  return new Words(
    [...[...uses.keys()].filter(barred), ...names.flatMap((name) => [name, `${name}'s`])],
    tokenizing,
    named,
  );
}

/** The words that a copy without the texts would spell out, and that the texts write as names. */
export function namesLeft(project: Project): string[] {
  const words = wordsUsed(project, FEWEST_USES, new Set(project.tokenizing?.stopWords));
  const found = Object.values(project.foundNames ?? {}).flatMap((name) =>
    typeof name === "string" ? words.phrases(name).toLowerCase().split(/,? /) : [],
  );
  const spelled = [...project.fit.model.vocabulary.filter(words.allows), ...found];
  return namesIn(project, spelled).sort();
}

/** Whether documents were left out, as by a filter. Earlier releases left the words of those behind. */
export function lacksDocuments(project: Project): boolean {
  if (!hasCounts(project)) return false;
  const { counts, vocabulary, subset } = project.corpus;
  const { totals } = tallyWords(counts);
  // A matrix may list words that it never uses, but those are not modelled.
  const modelled = new Set(project.fit.model.vocabulary);
  return (
    Boolean(subset) ||
    vocabulary.some((word, at) => totals[at] === 0 && (project.tokenizing || modelled.has(word)))
  );
}

/** The barred words keep their weights and counts under numbers, so that every figure stays. */
export function anonymous(project: Project, words: Words, sorting: boolean): Project {
  const { fit, corpus, comparisons } = project;
  const { vocabulary, wordBias } = fit.model;
  const goes = (word: string): boolean => words.allows(word) && !isWithheld(word);
  const commonestFirst = [...vocabulary.keys()].sort(
    (a, b) => wordBias[b] - wordBias[a] || bySpelling(vocabulary[a], vocabulary[b]),
  );
  const hidden = new Set(
    [...commonestFirst.map((at) => vocabulary[at]), ...(corpus?.vocabulary ?? [])].filter(
      (word) => !goes(word),
    ),
  );
  const numbers = new Map([...hidden].map((word, i) => [word, withheldWord(i + 1)]));
  const renamed = (list: string[]): string[] => list.map((word) => numbers.get(word) ?? word);
  const documents: Corpus | null = corpus && { ...corpus, vocabulary: renamed(corpus.vocabulary) };
  const result = {
    ...project,
    fit: { ...fit, model: { ...fit.model, vocabulary: renamed(vocabulary) } },
    corpus: documents,
    comparisons: comparisons.map((row) => ({
      ...row,
      topics: row.topics.map((topic) => topic.filter(goes)),
    })),
  };
  if (!sorting) return result;
  return {
    ...withSortedModel(result),
    corpus: documents && sortedCorpus(documents),
    ...(!project.tokenizing && { reordered: true }),
  };
}
