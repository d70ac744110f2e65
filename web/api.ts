import type { Corpus } from "../shared/corpus.ts";
import type { FitEvent } from "../shared/fit.ts";
import {
  EVALUATE_OPTIONS,
  type EvaluateOptions,
  FIT_OPTIONS,
  type FitOptions,
} from "../shared/fit-options.ts";
import type { Evaluation } from "../shared/model.ts";
import { resolveOptions } from "../shared/option.ts";
import type { Hooks } from "../shared/pace.ts";
import { probability } from "../shared/posteriors.ts";
import { createProject, type Project } from "../shared/project.ts";
import { READ_OPTIONS, type ReadOptions } from "../shared/read-options.ts";
import { knownTo, nameFor, type Reading } from "../shared/reading.ts";
import { VOCABULARY_OPTIONS, type VocabularyOptions } from "../shared/vocabulary-options.ts";
import { openPaths, writeAtomically } from "./cli/disk.ts";
import { readCorpus } from "./corpus/read.ts";
import { selectWords } from "./corpus/select.ts";
import { evaluate as score } from "./engine/evaluate.ts";
import { fit as learn } from "./engine/fit.ts";
import { infer as posteriorsOf } from "./engine/infer.ts";
import type { FullEngine } from "./engine/load.ts";
import { loadEngine } from "./engine/node.ts";
import { packSaved } from "./saved/file.ts";

export { InputError } from "../shared/errors.ts";
export { openModel as open } from "./cli/inputs.ts";
export { type Parameters, parametersOf } from "./exports/parameters.ts";
export type {
  Corpus,
  EvaluateOptions,
  Evaluation,
  FitEvent,
  FitOptions,
  Project,
  Reading,
  ReadOptions,
};

interface Threads {
  /** By default, one for each core. */
  threads?: number;
}

const engines = new Map<number | undefined, Promise<FullEngine>>();

function engineFor({ threads }: Threads): Promise<FullEngine> {
  if (!engines.has(threads)) engines.set(threads, loadEngine({ threads }));
  return engines.get(threads) as Promise<FullEngine>;
}

/** Reads paths, or files in memory, as the page does. With `model`, as that model's own files were read. */
export async function read(
  files: (string | { name: string; blob: Blob })[],
  options: Partial<ReadOptions> & { model?: Project } = {},
): Promise<Reading> {
  const sources = await Promise.all(
    files.map((file) => (typeof file === "string" ? openPaths([file]) : [file])),
  );
  return readCorpus({
    ...(options.model && knownTo(options.model)),
    sources: sources.flat(),
    options: resolveOptions(READ_OPTIONS, options),
  });
}

/** Learns topics. If `signal` stops it once there is a model, it gives the best so far. */
export async function fit(
  reading: Reading,
  options: Partial<FitOptions & VocabularyOptions> &
    Threads &
    Hooks<FitEvent> & { validation?: Reading } = {},
): Promise<Project> {
  const { corpus, tokenizing } = reading;
  const choice = { options: resolveOptions(VOCABULARY_OPTIONS, options), dropped: [] };
  const request = {
    corpus,
    words: selectWords({ corpus, ...choice }).words,
    validation: options.validation?.corpus ?? null,
    options: resolveOptions(FIT_OPTIONS, options),
  };
  return createProject({
    ...(await learn(await engineFor(options), request, options)),
    name: nameFor(reading),
    corpus,
    tokenizing,
    choice,
  });
}

export async function evaluate(
  model: Project,
  { corpus }: Reading,
  options: Partial<EvaluateOptions> & Threads = {},
): Promise<Evaluation> {
  return score(await engineFor(options), {
    fit: model.fit,
    corpus,
    options: resolveOptions(EVALUATE_OPTIONS, options),
  });
}

/** For each document, each topic's probability (topic n is at n - 1); null if it has no word of the model. */
export async function infer(
  model: Project,
  { corpus }: Reading,
  options: Threads = {},
): Promise<(Float32Array | null)[]> {
  const { documents, topics, codes, lengths } = await posteriorsOf(await engineFor(options), {
    model: model.fit.model,
    corpus,
  });
  return Array.from(lengths, (length, d) =>
    length > 0
      ? Float32Array.from({ length: topics }, (_, topic) =>
          probability(codes[topic * documents + d]),
        )
      : null,
  );
}

export async function save(model: Project, path: string): Promise<void> {
  await writeAtomically(path, await packSaved(model));
}
