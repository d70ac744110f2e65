import { range } from "d3";
import type { TopicWord } from "../../shared/changes.ts";
import type { Corpus } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import type { FitOptions } from "../../shared/fit-options.ts";
import { ORIGIN } from "../../shared/model.ts";
import { hasCounts, type Project } from "../../shared/project.ts";
import { COMPANION_OPTIONS, READ_OPTIONS, type ReadOptions } from "../../shared/read-options.ts";
import { type Reading, readingOf } from "../../shared/reading.ts";
import { vectorsAmong } from "../../shared/vectors.ts";
import type { Descent } from "../editing/inherit.ts";
import { lenientOptions } from "../saved/fields.ts";
import { connection } from "../topics/words.ts";

// What learning again takes over from the project before.

/** Each says how many topics there are, so to give one is to overrule them all. */
const SIZES = ["topics", "levels", "islandSize", "units"] as const;

/** The project's own settings, except where others are given. */
export function settingsFrom({ fit, choice }: Project, given: object): object {
  const set = Object.entries(given).filter(([, value]) => value !== null && value !== undefined);
  const resized = set.some(
    ([key, value]) =>
      SIZES.some((size) => size === key && value !== fit.options[size]) ||
      (key === "model" && value !== fit.options.model) ||
      (key === "preset" && value === "paper" && fit.options.topics !== null),
  );
  const cleared = resized ? SIZES.map((key) => [key, null]) : [];
  return { ...choice.options, ...fit.options, ...Object.fromEntries([...cleared, ...set]) };
}

/** The same settings, but for about so many topics. */
export function aboutSoMany({ model, preset }: FitOptions, topics: number): Partial<FitOptions> {
  const dense = model === "rs" || model === "rs-pruned";
  if (dense) return { units: topics };
  // The paper's latent tree cannot be asked for a number.
  return {
    topics,
    model: "sbm",
    preset: preset === "paper" ? "fast" : preset,
    levels: null,
    islandSize: null,
  };
}

/** How the project's files were read, except where that is given. Its companions are not looked for. */
export function readingFrom(
  { log, tokenizing }: Project,
  given: Partial<ReadOptions> = {},
): ReadOptions {
  const flags = log.findLast(({ fit }) => fit?.files.length)?.fit?.flags ?? {};
  const before = Object.entries(READ_OPTIONS).flatMap(([key, { flag }]) =>
    key in COMPANION_OPTIONS ? [] : [[key, flags[flag]]],
  );
  const ownList = flags[READ_OPTIONS.stopList.flag] && !given.stopList;
  return lenientOptions(READ_OPTIONS, {
    ...Object.fromEntries(before),
    ...(ownList && { stopWords: tokenizing?.stopWords.join(" ") }),
    ...Object.fromEntries(Object.entries(given).filter(([, value]) => value)),
  });
}

/** The project's own documents, which cannot be read in another way. */
export function ownReading(project: Project, given: Partial<ReadOptions> = {}): Reading {
  if (!hasCounts(project))
    throw new InputError("This model lacks its documents' word counts. Give the files too.");
  const asked = Object.entries(READ_OPTIONS).find(([key]) => given[key as keyof ReadOptions]);
  if (asked) throw new InputError(`To change “${asked[1].label}”, give the files too.`);
  return readingOf(project);
}

/** New documents take over a project's word vectors, unless they come with their own. */
export function withVectorsOf(project: Project | null | undefined, reading: Reading): Reading {
  const vectors = project?.corpus?.vectors;
  if (!vectors || reading.corpus.vectors) return reading;
  return {
    ...reading,
    corpus: { ...reading.corpus, vectors: vectorsAmong(vectors, reading.corpus.vocabulary) },
  };
}

function sameDocuments(a: Corpus, b: Corpus): boolean {
  const same = <Item>(x: ArrayLike<Item>, y: ArrayLike<Item>): boolean => {
    if (x === y || x.length !== y.length) return x === y;
    for (let i = 0; i < x.length; i++) if (x[i] !== y[i]) return false;
    return true;
  };
  return (
    same(a.vocabulary, b.vocabulary) &&
    (["offsets", "ids", "values"] as const).every((key) => same(a.counts[key], b.counts[key]))
  );
}

/** With another seed, or another setting of the structure, the topics are found afresh. */
export function descentOf(from: Project, corpus: Corpus, options: FitOptions): Descent {
  const keys = Object.keys(options) as (keyof FitOptions)[];
  const other = keys.some((key) => key !== "epochs" && options[key] !== from.fit.options[key]);
  const informed = (["vectors", "embeddings"] as const).some(
    (key) => corpus[key] && !from.corpus?.[key],
  );
  if (other || informed || options.model !== "sbm") return "fresh";
  return from.corpus && sameDocuments(from.corpus, corpus) ? "same" : "renewed";
}

/** The words that the user added to topics. */
export function addedWords({ fit: { model } }: Project): TopicWord[] {
  const { ids, offsets, origin, words, vocabulary } = model;
  return Array.from(ids).flatMap((id, unit) =>
    range(offsets[unit], offsets[unit + 1]).flatMap((at) =>
      origin[at] === ORIGIN.user ? { id, word: vocabulary[words[at]] } : [],
    ),
  );
}

export function hasWord({ fit: { model } }: Project, { id, word }: TopicWord): boolean {
  return connection(model, model.ids.indexOf(id), model.vocabulary.indexOf(word)) >= 0;
}

/** The words that the user took out of a topic, or out of one that it came from, and that it still lacks. */
export function takenOutWords(project: Project): TopicWord[] {
  let out: TopicWord[] = [];
  for (const { change, came } of project.log) {
    const reshaped = [...(change.merge ?? []).flat(), ...(change.split ?? [])];
    out = [...out, ...(change.takeOut ?? [])].flatMap((one) =>
      reshaped.includes(one.id) ? came.map((id) => ({ ...one, id })) : one,
    );
  }
  return out.filter((one) => project.fit.model.ids.includes(one.id) && !hasWord(project, one));
}
