import type { Corpus } from "../shared/corpus.ts";
import type { FitEvent } from "../shared/fit.ts";
import { EVALUATE_OPTIONS, type EvaluateOptions, type FitOptions } from "../shared/fit-options.ts";
import type { Evaluation } from "../shared/model.ts";
import { resolveOptions } from "../shared/option.ts";
import type { Hooks } from "../shared/pace.ts";
import { probabilitiesOf } from "../shared/posteriors.ts";
import type { Project } from "../shared/project.ts";
import type { ReadOptions } from "../shared/read-options.ts";
import { knownTo, type Reading } from "../shared/reading.ts";
import { THEMES_OPTION, type Themes } from "../shared/theme-options.ts";
import { openPaths, writeAtomically } from "./cli/disk.ts";
import { openModel } from "./cli/inputs.ts";
import { evaluate as score } from "./engine/evaluate.ts";
import type { FullEngine } from "./engine/load.ts";
import { loadEngine, threadsFor } from "./engine/node.ts";
import {
  type ShareRecords,
  shareRecords,
  type TopicRecord,
  topicRecords,
} from "./exports/records.ts";
import { gaugeOn } from "./jobs/gauge.ts";
import { type LearnOptions, learn, settle } from "./jobs/learn.ts";
import { divisionFor, type Gauge, measured, posteriorsFor } from "./jobs/measure.ts";
import { plan } from "./jobs/plan.ts";
import { readNamed } from "./jobs/read.ts";
import { packSaved } from "./saved/file.ts";
import { topicsOf } from "./topics/sources.ts";

export { InputError } from "../shared/errors.ts";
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
  ShareRecords,
  TopicRecord,
};

interface Threads {
  /** By default, one for each core. */
  threads?: number;
}

interface Level extends Threads {
  /** Speak of this many themes, or of the user's own, and not of the topics. */
  themes?: Themes;
}

const engines = new Map<number | undefined, Promise<FullEngine>>();

function engineFor({ threads }: Threads): Promise<FullEngine> {
  if (!engines.has(threads)) engines.set(threads, loadEngine({ threads }));
  return engines.get(threads) as Promise<FullEngine>;
}

const gaugeFor = (options: Threads): Gauge => gaugeOn(() => engineFor(options));

const themesIn = (options: Level): Themes | null =>
  resolveOptions({ themes: THEMES_OPTION }, options).themes;

/** Opens a saved model of any version. */
export async function open(path: string): Promise<Project> {
  return measured(gaugeFor({}), await openModel(path));
}

/** Reads paths, or files in memory, as the page does. With `model`, as that model's own files were read. */
export async function read(
  files: (string | { name: string; blob: Blob })[],
  options: Partial<ReadOptions> & { model?: Project } = {},
): Promise<Reading> {
  return readNamed(openPaths, files, options, options.model && knownTo(options.model));
}

/** Learns topics. If `signal` stops it once there is a model, it gives the best so far. */
export async function fit(
  reading: Reading,
  options: LearnOptions & Threads & Hooks<FitEvent> & { validation?: Reading } = {},
): Promise<Project> {
  const planned = plan(
    settle(reading, options.validation?.corpus ?? null, options, threadsFor(options)),
  );
  return learn(await engineFor(options), planned, options);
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

/** For each document, each topic's probability (in the order of the model's units); null if it has no word of the model. */
export async function infer(
  model: Project,
  { corpus }: Reading,
  options: Threads = {},
): Promise<(Float32Array | null)[]> {
  const posteriors = await posteriorsFor(gaugeFor(options), model, corpus);
  return Array.from(posteriors.lengths, (_, d) => {
    const row = probabilitiesOf(posteriors, d);
    return row && Float32Array.from(row);
  });
}

/** The model's topics, or its themes. */
export async function topics(model: Project, options: Level = {}): Promise<TopicRecord[]> {
  const all = topicsOf(await measured(gaugeFor(options), model));
  return topicRecords(all, all.cut(themesIn(options)));
}

/** Each document's shares of the topics or the themes, and its main one. */
export async function shares(
  model: Project,
  { corpus }: Reading,
  options: Level = {},
): Promise<ShareRecords> {
  const gauge = gaugeFor(options);
  const level = topicsOf(await measured(gauge, model)).cut(themesIn(options));
  return shareRecords(await divisionFor(gauge, model, corpus), level);
}

export async function save(model: Project, path: string): Promise<void> {
  await writeAtomically(path, await packSaved(model));
}
