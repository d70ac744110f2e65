import type { Flags, Origin } from "../../shared/changes.ts";
import type { Corpus, Tokenizing, Unsigned } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import { type Filter, filterIn, PICKING_OPTIONS } from "../../shared/filter-options.ts";
import type { Exploration, Project } from "../../shared/project.ts";
import { READ_OPTIONS } from "../../shared/read-options.ts";
import type { Reading } from "../../shared/reading.ts";
import { rowsOf, vectorsAmong } from "../../shared/vectors.ts";
import { topicsOf } from "../topics/sources.ts";
import { codingWith } from "./coded-rows.ts";
import { describeFilter, passing, passingUnlearned } from "./filter.ts";
import { sortedCorpus } from "./vocabulary.ts";

// A corpus or a project that holds only some of its documents.

export const rowsIn = (passes: Uint8Array): number[] => [...passes.keys()].filter((d) => passes[d]);

/** Some rows of a sparse matrix whose entries are in two arrays. */
function sparseRows<A extends Unsigned, B extends Unsigned>(
  offsets: Uint32Array,
  first: A,
  second: B,
  rows: number[],
): [Uint32Array, A, B] {
  const kept = new Uint32Array(rows.length + 1);
  for (const [i, d] of rows.entries()) kept[i + 1] = kept[i] + offsets[d + 1] - offsets[d];
  const pick = <Entries extends Unsigned>(entries: Entries): Entries => {
    const copy = entries.slice(0, kept[rows.length]) as Entries;
    for (const [i, d] of rows.entries())
      copy.set(entries.subarray(offsets[d], offsets[d + 1]), kept[i]);
    return copy;
  };
  return [kept, pick(first), pick(second)];
}

export function corpusWith(corpus: Corpus, rows: number[]): Corpus {
  const { counts, documentIds, titles, texts, metadata } = corpus;
  const [offsets, ids, values] = sparseRows(counts.offsets, counts.ids, counts.values, rows);
  const pick = (all: string[]): string[] => rows.map((d) => all[d]);
  return {
    ...corpus,
    subset: true,
    ...(corpus.embeddings && { embeddings: rowsOf(corpus.embeddings, rows) }),
    counts: { documents: rows.length, words: counts.words, offsets, ids, values },
    documentIds: pick(documentIds),
    titles: titles && pick(titles),
    texts: texts && pick(texts),
    metadata: metadata.map((column) => ({ ...column, values: pick(column.values) })),
  };
}

/** The model, its words and its themes stay as they are. */
export function projectWith(project: Project, rows: number[]): Project {
  const { corpus, shares, posteriors, fit } = project;
  const lengthsOf = (all: Uint32Array): Uint32Array => Uint32Array.from(rows, (d) => all[d]);
  const heldOut = new Set(fit.heldOut);
  const divided = shares && sparseRows(shares.offsets, shares.units, shares.values, rows);
  return {
    ...project,
    fit: { ...fit, heldOut: Uint32Array.from(rows.keys()).filter((i) => heldOut.has(rows[i])) },
    corpus: corpus && corpusWith(corpus, rows),
    coding: project.coding && codingWith(project.coding, rows),
    shares: shares &&
      divided && {
        offsets: divided[0],
        units: divided[1],
        values: divided[2],
        lengths: lengthsOf(shares.lengths),
      },
    posteriors: posteriors && {
      ...posteriors,
      documents: rows.length,
      lengths: lengthsOf(posteriors.lengths),
      codes: new Int16Array(posteriors.topics * rows.length).map(
        (_, at) =>
          posteriors.codes[
            Math.floor(at / rows.length) * posteriors.documents + rows[at % rows.length]
          ],
      ),
    },
  };
}

/** The documents that pass the filter among some options, or null if those hold none. */
export function rowsPassing(explored: Exploration, options: Filter): number[] | null {
  const filter = filterIn(options);
  if (!filter) return null;
  const rows = rowsIn(passing(explored, filter));
  if (rows.length === 0) throw new InputError("No document passes the filter.");
  return rows;
}

export function filtered<Explored extends Exploration>(
  explored: Explored,
  options: Filter,
): Explored {
  const rows = rowsPassing(explored, options);
  return rows ? (projectWith(explored as Project, rows) as Explored) : explored;
}

/** Some documents as a corpus of their own, which has no word of the others. A matrix keeps its columns. */
function alone(
  some: Corpus,
  tokenizing: Tokenizing | null,
): { corpus: Corpus; tokenizing: Tokenizing | null } {
  const { subset: _, ...corpus } = tokenizing ? sortedCorpus(some) : some;
  if (corpus.vectors) corpus.vectors = vectorsAmong(corpus.vectors, corpus.vocabulary);
  if (!tokenizing) return { corpus, tokenizing };
  const used = new Set(corpus.vocabulary);
  const { phrases, forms } = tokenizing;
  return {
    corpus,
    tokenizing: {
      ...tokenizing,
      phrases: phrases.filter((phrase) => used.has(phrase)),
      ...(forms && { forms: forms.filter((group) => used.has(group.split(" ")[0])) }),
    },
  };
}

/** Only the documents that pass any filter among the options, to learn from. */
export function picked(reading: Reading, options: Filter): Reading {
  const filter = filterIn(options);
  if (!filter) return reading;
  const rows = rowsIn(passingUnlearned(reading.corpus, reading.tokenizing, filter));
  if (rows.length === 0) throw new InputError("No document passes the filter.");
  return {
    ...reading,
    ...alone(corpusWith(reading.corpus, rows), reading.tokenizing),
    origin: originWith(reading.origin, filter),
  };
}

/** Flags can pick these documents again, unless it takes a model or two filters. */
function originWith(origin: Origin | undefined, filter: Filter): Origin | undefined {
  if (!origin || filter.main || filter.coded || filterIn(origin.flags)) return undefined;
  return { files: origin.files, flags: { ...origin.flags, ...(filter as Flags) } };
}

/** What a new project starts from: these documents, and the settings. */
export function startFrom(
  project: Project,
  rows: number[],
  filter: Filter,
): Project & { origin?: Origin } {
  const { files = [], flags = {} } =
    project.log.findLast(({ fit }) => fit?.files.length)?.fit ?? {};
  const known = [...Object.values(READ_OPTIONS), ...Object.values(PICKING_OPTIONS)].map(
    ({ flag }): string => flag,
  );
  const read = {
    files,
    flags: Object.fromEntries(Object.entries(flags).filter(([flag]) => known.includes(flag))),
  };
  const some = projectWith(project, rows);
  return {
    ...some,
    ...(some.corpus && alone(some.corpus, some.tokenizing)),
    name: `${project.name}: ${describeFilter(filter, topicsOf(project))}`,
    origin: originWith(files.length > 0 ? read : undefined, filter),
  };
}
