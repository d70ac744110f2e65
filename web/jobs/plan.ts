import { type Category, covers, flagsOf } from "../../shared/changes.ts";
import type { Corpus } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import type { FitRequest } from "../../shared/fit.ts";
import { FIT_OPTIONS, type FitOptions, learnerFor } from "../../shared/fit-options.ts";
import type { Project } from "../../shared/project.ts";
import { nameFor, type Reading } from "../../shared/reading.ts";
import { VOCABULARY_OPTIONS, type WordSelection } from "../../shared/vocabulary-options.ts";
import { themesAfter } from "../editing/assign.ts";
import type { Descent, Entry } from "../editing/inherit.ts";
import { addedWords, descentOf } from "./again.ts";
import { estimate, jobOf } from "./estimate.ts";
import { positionsOf, seedNotices, seedsFor } from "./seeds.ts";

/** All that is needed to learn a project, or to start on it again. */
export interface Plan extends Pick<Project, "name" | "tokenizing" | "choice"> {
  request: FitRequest;
  /** The estimate of its cost, in seconds. */
  expected: number;
  /** Its entry in the log. A run that version 1 stored has none, nor what follows. */
  step?: Entry;
  /** For each list of seeds, the position of its theme among `themesAfter`. */
  seeded?: number[];
  /** The project that it is learned again from. */
  past?: { from: Project; descent: Descent };
}

/** What the user has settled on. */
export interface Settled extends Pick<Project, "name" | "choice"> {
  reading: Reading;
  selection: WordSelection;
  options: FitOptions;
  validation: Corpus | null;
  /** The file that those documents are from. */
  validationFile?: string | null;
  threads: number;
  from?: Project | null;
  codebook?: Category[];
  cover?: boolean;
}

function stepOf(settled: Settled): Entry {
  const { reading, options, choice, validation, validationFile, from, codebook = [] } = settled;
  const { dropped } = choice;
  const own = Boolean(from) && reading.corpus === from?.corpus;
  const inherited = own ? from?.validationSet : undefined;
  const known =
    (own || reading.origin) && (validationFile || validation?.counts === inherited?.counts);
  return {
    fit: {
      files: reading.origin?.files ?? [],
      again: Boolean(from),
      ...(reading.files.length > 0 && { name: nameFor(reading) }),
      flags: {
        ...reading.origin?.flags,
        ...(validation && validationFile && { validation: validationFile }),
        ...flagsOf(VOCABULARY_OPTIONS, choice.options),
        ...flagsOf(FIT_OPTIONS, options),
      },
    },
    change: {
      ...(dropped.length > 0 && { drop: dropped }),
      ...(codebook.length > 0 && { codebook }),
      ...(settled.cover && { cover: true }),
    },
    ...(!known && { unrepeatable: true }),
  };
}

/** What the seeds and the project before add to a request. */
function steered({ reading, selection, choice, options, from, codebook = [] }: Settled) {
  const { corpus } = reading;
  const descent = from ? descentOf(from, corpus, options) : "fresh";
  // With the same documents, the topics are already where the old seeds put them.
  const themes = descent === "same" && codebook.length === 0 ? [] : themesAfter(from, { codebook });
  const { seeds, seeded } = seedsFor(reading, themes, choice.dropped);
  const wanted = [
    ...seedsFor(reading, themesAfter(from, { codebook }), choice.dropped).seeds.flat(),
    ...(from ? addedWords(from) : [])
      .map(({ word }) => word)
      .filter((word) => !choice.dropped.includes(word)),
  ];
  const forced = positionsOf(corpus, wanted).filter((word) => selection.totals[word] > 0);
  return {
    words: Uint32Array.from(new Set([...selection.words, ...forced])).sort(),
    seeds,
    seeded,
    notices: seedNotices(reading, themes, choice.dropped),
    past: from ? { from, descent } : undefined,
  };
}

/** Refuses what cannot be learned, before any work is done. Also gives the memory that it will take. */
export function plan(settled: Settled): Plan & { bytes: number; notices: string[] } {
  const { name, choice, reading, selection, options, validation, threads } = settled;
  if (options.units !== null && (options.model === "sbm" || options.model === "rs-sfc")) {
    throw new InputError(
      `--units is for --model rs and rs-pruned; ${options.model} finds its own number. Use --topics for more or fewer.`,
    );
  }
  if (options.topics !== null && learnerFor(options) === "latent-tree") {
    throw new InputError(
      "The paper's latent tree finds its own number of topics. Leave out the number, or else the paper's effort, baselines, levels and island size.",
    );
  }
  const { corpus, tokenizing } = reading;
  const { seconds, bytes, advice } = estimate(
    jobOf(corpus.counts.documents, selection, options, threads),
  );
  if (advice) throw new InputError(advice);
  const { words, seeds, ...rest } = steered(settled);
  const step = stepOf(settled);
  const cover = covers([...(settled.from?.log ?? []), step]);
  const request = { corpus, words, validation, options, seeds, cover };
  return {
    name,
    tokenizing,
    choice,
    request,
    expected: seconds,
    bytes,
    step,
    ...rest,
  };
}
