import { greatest, sort, sum } from "d3";
import type { FoundNames, Project } from "../../shared/project.ts";
import type { WordVectors } from "../../shared/vectors.ts";
import { tallyWords } from "../corpus/match.ts";
import { scoresOf, topDocuments } from "../documents/documents.ts";
import { topicsOf } from "../topics/sources.ts";
import { NAME_WORDS, type Node, type Topics } from "../topics/topics.ts";
import { connection } from "../topics/words.ts";
import { type Candidate, chooseNames, type Nominee, nearness } from "./choose.ts";
import { FEWEST_DOCUMENTS, type Phrase, phraseFinder } from "./phrases.ts";

// Names topics and themes by what is typical of their texts and rare elsewhere.

/** A name is about one of this many leading words. */
const ANCHORS = 14;
/** Characters searched: in all, for one topic, and of one text. More is slower, and hardly changes a name. */
const [IN_ALL, FOR_A_TOPIC, OF_A_TEXT] = [200_000, [5_000, 24_000], 320] as const;
const MOST_DOCUMENTS = 400;
/** Among many phrases some recur by chance, so each is credited with this many documents fewer. */
const BY_CHANCE = 1.5;
/** A phrase that opens sentences is more often a turn of speech than a subject. */
const FORMULA = 0.3;
/** A theme of a matrix is named from the first words of so many of its topics. */
const LARGEST = 4;
const GOLDEN = (Math.sqrt(5) - 1) / 2;
/** A theme in which one topic has this part of the share takes that topic's name. */
const MOSTLY = 0.6;
/** What is left of "doesn't" or "we'll" where apostrophes were taken for spaces. */
const FRAGMENT =
  /^(?:(?:doe|did|is|was|were|are|has|have|had|could|would|should)s?n|n['’]t|ll|ve|\p{sc=Latin})$/u;

type Found = Pick<Candidate, "text" | "words" | "typical">;

/** The part of a long text that begins a little before the topic first comes up. */
function stretchOf(text: string, words: string[]): string {
  if (text.length <= OF_A_TEXT) return text;
  const first = words.map((word) => text.indexOf(word)).find((at) => at >= 0) ?? 0;
  const from = text.lastIndexOf(" ", first - OF_A_TEXT / 3) + 1;
  return text.slice(from, from + OF_A_TEXT).replace(/ \S{0,40}$/, "");
}

/** Gives a function from a topic to its phrases, or its words where there are no texts. */
function finderFor(project: Project, topics: Topics): (node: Node, words: string[]) => Found[] {
  const { corpus, tokenizing, fit } = project;
  const texts = corpus?.texts;
  const find = texts && tokenizing && phraseFinder(tokenizing, fit.model.vocabulary);
  const room = Math.min(Math.max(IN_ALL / topics.all.length, FOR_A_TOPIC[0]), FOR_A_TOPIC[1]);
  let common: Set<string> | undefined;
  const isCommon = (word: string): boolean => {
    if (!corpus) return true;
    if (!common) {
      const { documents } = tallyWords(corpus.counts);
      common = new Set(corpus.vocabulary.filter((_, at) => documents[at] >= FEWEST_DOCUMENTS));
    }
    return common.has(word);
  };
  return (node, words) => {
    const scores = scoresOf(topics.documentShares, null, node) as Float32Array;
    // Copies of a text count once.
    const read = new Map<string, number>();
    let left = room;
    const best = find
      ? topDocuments(
          scores,
          Math.min(MOST_DOCUMENTS, Math.max(10, topics.cut().documents(node) ?? 0)),
        )
      : [];
    // The very best are often of one narrow kind, so they are drawn evenly from all that are the topic's.
    for (const d of sort(best, (one) => (best.indexOf(one) * GOLDEN) % 1)) {
      const stretch = stretchOf((texts as string[])[d], words);
      if (!read.has(stretch)) left -= stretch.length;
      read.set(stretch, scores[d]);
      if (left < 0) break;
    }
    const weights = [...read.values()];
    const wanted = new Set(words.flatMap((term) => term.split(" ")));
    const phrases: Phrase[] = find ? find([...read.keys()], wanted) : [];
    const total = sum(weights);
    const found = phrases.map(({ documents, opens, ...phrase }) => ({
      ...phrase,
      typical:
        (sum(documents, (d) => weights[d]) / total) *
        (1 - BY_CHANCE / documents.length) *
        (opens ? FORMULA : 1),
    }));
    if (found.length >= 2) return found;
    const common = words.filter(isCommon);
    return (common.length > 0 ? common : words).map((word, rank) => ({
      text: word,
      words: [word],
      typical: 1 / (2 + rank) ** 1.5,
    }));
  };
}

/** Gives a function from some words to the part of their uses together that a node accounts for. */
function distinctiveness({
  fit: { model },
  survey,
}: Project): (node: Node) => (words: string[]) => number {
  const positions = new Map(model.vocabulary.map((word, position) => [word, position]));
  const partOf = (node: Node, word: string): number => {
    const position = positions.get(word);
    if (position === undefined || !survey) return 0.3;
    const account = sum(node.units, (unit) => survey.accounts[connection(model, unit, position)]);
    return Math.min(1, account / (survey.reach[position] || 1));
  };
  return (node) => {
    const parts = new Map<string, number>();
    const known = (word: string): number =>
      parts.get(word) ?? (parts.set(word, partOf(node, word)).get(word) as number);
    return (words) => 1 - words.reduce((elsewhere, word) => elsewhere * (1 - known(word)), 1);
  };
}

/** A theme's candidates are its topics', each as typical as their shares make it. */
function pooled(parts: { found: Found[]; weight: number }[], wanted: Set<string>): Found[] {
  const all = new Map<string, Found>();
  for (const { found, weight } of parts)
    for (const one of found) {
      if (!one.words.some((word) => wanted.has(word))) continue;
      const before = all.get(one.text.toLowerCase());
      all.set(one.text.toLowerCase(), {
        ...(before ?? one),
        typical: (before?.typical ?? 0) + weight * one.typical,
      });
    }
  return [...all.values()];
}

/** A name outlives an edit while each of its phrases has a leading word, and none that was dropped. */
function stillFits(name: string, words: string[], { choice }: Project): boolean {
  const has = (phrase: string, word: string): boolean =>
    ` ${phrase.toLowerCase().replaceAll("-", " ")} `.includes(` ${word.toLowerCase()} `);
  return (
    name.split(", ").every((phrase) => words.some((word) => has(phrase, word))) &&
    !choice.dropped.some((word) => has(name.replaceAll(",", ""), word))
  );
}

/**
 * The project with a name for every topic and found theme, if it is measured. `vectors` are those of
 * the model's words, and `before` the names that it had before an edit.
 */
export function named(
  project: Project,
  vectors?: WordVectors | null,
  before: FoundNames = {},
): Project {
  if (!project.shares) return project;
  const topics = topicsOf(project);
  const [find, distinct] = [finderFor(project, topics), distinctiveness(project)];
  const wordsOf = (node: Node): string[] =>
    topics.words(node, ANCHORS).flatMap(({ word }) => (FRAGMENT.test(word) ? [] : word));
  const found: Found[][] = [];
  const foundIn = (unit: number): Found[] =>
    (found[unit] ??= find(topics.all[unit], wordsOf(topics.all[unit])).filter(
      ({ words }) => !words.some((word) => FRAGMENT.test(word)),
    ));
  const names: FoundNames = {};
  const nominees: Nominee[] = [];
  for (const node of topics.everyNode()) {
    if (node.own) continue;
    const { id, kind, units } = node;
    const weightOf = (unit: number): number => (topics.all[unit].share ?? 0) / (node.share || 1);
    const largest = greatest(units, weightOf) as number;
    if (kind === "theme" && weightOf(largest) >= MOSTLY) {
      names[id] = topics.all[largest].id;
      continue;
    }
    // Without phrases, what a theme's topics share is often only "people" and "year".
    const words =
      kind === "theme" && !project.corpus?.texts
        ? sort(units, (unit) => -weightOf(unit))
            .slice(0, LARGEST)
            .flatMap((unit) =>
              topics.all[unit].leading.filter((word) => !FRAGMENT.test(word)).slice(0, NAME_WORDS),
            )
        : wordsOf(node);
    const distinctive = distinct(node);
    const old = before[id];
    if (typeof old === "string" && stillFits(old, words, project)) {
      names[id] = old;
      continue;
    }
    const own =
      kind === "topic"
        ? foundIn(units[0])
        : pooled(
            units.map((unit) => ({ found: foundIn(unit), weight: weightOf(unit) })),
            new Set(words.flatMap((term) => term.split(" "))),
          );
    const candidates = own.map((one) => ({ ...one, distinctive: distinctive(one.words) }));
    nominees.push({ id, kind, words, candidates });
  }
  const near = vectors ? nearness(project.fit.model.vocabulary, vectors) : () => () => 0;
  const kept = Object.values(names).filter((name) => typeof name === "string");
  return { ...project, foundNames: { ...names, ...chooseNames(nominees, near, kept) } };
}
