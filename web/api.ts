import type { Category } from "../shared/changes.ts";
import type { Corpus } from "../shared/corpus.ts";
import { InputError } from "../shared/errors.ts";
import { FILTER_OPTIONS, type Filter } from "../shared/filter-options.ts";
import type { FitEvent } from "../shared/fit.ts";
import {
  EVALUATE_OPTIONS,
  type EvaluateOptions,
  type FitOptions,
  THREADS_OPTION,
} from "../shared/fit-options.ts";
import type { Evaluation } from "../shared/model.ts";
import { type OptionTable, resolveOptions, type Values } from "../shared/option.ts";
import { probabilitiesOf } from "../shared/posteriors.ts";
import type { Project } from "../shared/project.ts";
import { READ_OPTIONS, type ReadOptions } from "../shared/read-options.ts";
import { alikeTo, knownTo, type Reading } from "../shared/reading.ts";
import { THEMES_OPTION, type Themes } from "../shared/theme-options.ts";
import type { Hooks } from "./base/pace.ts";
import { printable } from "./base/printable.ts";
import { filtered, picked } from "./documents/subset.ts";
import { checkCodebook } from "./editing/codebook.ts";
import { evaluate as score } from "./engine/evaluate.ts";
import type { FullEngine } from "./engine/load.ts";
import { loadEngine, threadsFor } from "./engine/node.ts";
import { trialRecord } from "./exports/analyses.ts";
import { type CodesRecord, codedFile, codesRecord, wholeCodebook } from "./exports/coded.ts";
import { commandsFor } from "./exports/commands.ts";
import {
  type ShareRecords,
  shareRecords,
  type TopicRecord,
  topicRecords,
} from "./exports/records.ts";
import { reportPage } from "./exports/report/html.ts";
import { workbookFor } from "./exports/workbook.ts";
import { ownReading } from "./jobs/again.ts";
import { code, upToDate } from "./jobs/code.ts";
import { type LearnOptions, learn, settle } from "./jobs/learn.ts";
import {
  copyWithout,
  documentSharesFor,
  type Measurer,
  measured,
  posteriorsFor,
} from "./jobs/measure.ts";
import { fitterOn, measurerOn } from "./jobs/measurer.ts";
import { plan } from "./jobs/plan.ts";
import * as questions from "./jobs/questions.ts";
import { readNamed } from "./jobs/read.ts";
import { type ReportOptions, reportFor } from "./jobs/report.ts";
import { RERUNS_OPTION, withReruns } from "./jobs/reruns.ts";
import { numbersAround, numbersTyped, trials } from "./jobs/search.ts";
import { type Edit, type Edited, steer } from "./jobs/steer.ts";
import * as studies from "./jobs/studies.ts";
import { withNamedVectors } from "./jobs/vectors.ts";
import {
  checkedEdit,
  checkedModel,
  checkedReading,
  checkOptions,
  checkPath,
  checkSources,
} from "./node/arguments.ts";
import { type CodingFiles, codingEditFrom, REVIEW_OPTIONS, toReview } from "./node/coding.ts";
import { checkTarget, openFile, openPaths } from "./node/disk.ts";
import { openModel, readCodebook } from "./node/open.ts";
import {
  GROUPED_OPTIONS,
  LEARNING_OPTIONS,
  QUESTION_OPTIONS,
  QUOTING_OPTIONS,
  REPORTING_OPTIONS,
  SEARCH_OPTIONS,
  SUBJECT_OPTIONS,
} from "./node/options.ts";
import { writeSaved } from "./node/save.ts";
import { wordCodeNotice } from "./notices/codes.ts";
import { validate } from "./saved/schema.ts";
import { topicsOf } from "./topics/sources.ts";

export { type Parameters, parametersOf } from "./exports/parameters.ts";
export type {
  Category,
  CodesRecord,
  Corpus,
  Edit,
  Edited,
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
export { InputError };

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

const measurerFor = (options: Threads): Measurer => measurerOn(() => engineFor(options));

const THREADS = { threads: THREADS_OPTION };
const LEVEL = { ...THREADS, themes: THEMES_OPTION };

const themesIn = (options: Level): Themes | null => resolveOptions(LEVEL, options).themes;

type Files = (string | { name: string; blob: Blob })[];
type HowToRead = Partial<ReadOptions> & { model?: Project };

/** What each reading was made from, so that `fit` can obey the options that are about reading. */
const origins = new WeakMap<Reading, { files: Files; options: HowToRead }>();

/** Opens a saved model of any version. */
export async function open(path: string): Promise<Project> {
  return measured(measurerFor({}), await openModel(checkPath("open", path)));
}

/** Reads paths, or files in memory, as the page does. With `model`, as that model's own files were read. */
export async function read(files: Files, options: HowToRead = {}): Promise<Reading> {
  checkOptions("read", options, READ_OPTIONS, ["model"]);
  const known = options.model && knownTo(checkedModel("read", options.model));
  const reading = await readNamed(openPaths, checkSources(files), options, known);
  origins.set(reading, { files, options });
  return reading;
}

/** The reading, made again if it was not read as these options ask. */
async function readAsAsked(reading: Reading, given: Partial<ReadOptions>): Promise<Reading> {
  const origin = origins.get(reading);
  const other = (Object.keys(READ_OPTIONS) as (keyof ReadOptions)[]).filter(
    (key) => given[key] !== undefined && given[key] !== origin?.options[key],
  );
  if (other.length === 0) return reading;
  if (!origin) throw new InputError(`Give ${other.join(", ")} to read, and not to fit.`);
  const changes = Object.fromEntries(other.map((key) => [key, given[key]]));
  return read(origin.files, { ...origin.options, ...changes });
}

async function validationFor(first: Reading, given?: Reading | string): Promise<Corpus | null> {
  if (typeof given !== "string") return given ? checkedReading("fit", given).corpus : null;
  const alike = alikeTo(first, resolveOptions(READ_OPTIONS, origins.get(first)?.options));
  return (await readNamed(openPaths, [given], alike.options, alike)).corpus;
}

/** A codebook, or the path of one. */
type Seeds = { seeds?: string | Category[] };

async function codebookIn(caller: string, { seeds = [] }: Seeds): Promise<Category[]> {
  if (typeof seeds === "string") return readCodebook(seeds);
  checkedEdit(caller, { codebook: seeds });
  return checkCodebook(seeds);
}

/**
 * Learns topics. With `from` it learns on from that model, and from its documents if the reading is
 * null. If `signal` stops it once there is a model, it gives the best so far.
 */
export async function fit(
  given: Reading | null,
  options: Omit<LearnOptions, "codebook"> &
    Partial<ReadOptions> &
    Omit<Filter, "coded" | "main" | "among"> &
    Seeds &
    Pick<CodingFiles, "codebook"> &
    Threads &
    Hooks<FitEvent> & { validation?: Reading | string; reruns?: number } = {},
): Promise<Project> {
  const others = ["name", "from", "reset", "seeds", "cover", "codebook", "signal", "onEvent"];
  checkOptions("fit", options, { ...LEARNING_OPTIONS, reruns: RERUNS_OPTION }, others);
  const { validation: held, reruns, signal } = options;
  const from =
    options.from && (await measured(measurerFor(options), checkedModel("fit", options.from)));
  const reading =
    from && given === null
      ? ownReading(from, options)
      : await readAsAsked(checkedReading("fit", given as Reading), options);
  const asked = { ...options, from, codebook: await codebookIn("fit", options) };
  const coding = {
    ...(await codingEditFrom({ codebook: options.codebook })),
    seeds: asked.codebook,
  };
  const settled = await settle(
    picked(await withNamedVectors(openFile, reading, options), options),
    await validationFor(reading, held),
    asked,
    threadsFor(options),
  );
  const [file, ...more] = typeof held === "string" ? [held] : (held?.origin?.files ?? []);
  const planned = plan({ ...settled, validationFile: more.length === 0 ? file : null });
  for (const notice of planned.notices) process.emitWarning(printable(notice), "EspalierWarning");
  const learned = await learn(
    fitterOn(() => engineFor(options), options),
    planned,
  );
  const fitter = fitterOn(() => engineFor(options), { signal });
  const rerun = reruns ? await withReruns(fitter, learned, reruns) : learned;
  const { model, notices } = await code(() => engineFor(options), rerun, coding);
  for (const notice of notices) process.emitWarning(wordCodeNotice(notice), "EspalierWarning");
  return model;
}

/** Makes the edits of `espalier edit`, and gives a new model. The one given stays as it was. */
export async function edit(
  model: Project,
  edits: Omit<Edit, "codebook"> & Seeds & CodingFiles,
  options: Threads & Hooks<FitEvent> = {},
): Promise<Edited> {
  checkOptions("edit", options, THREADS, ["signal", "onEvent"]);
  const { seeds, codebook: book, answers, checks, second, ...rest } = edits ?? {};
  const coding = await codingEditFrom({ codebook: book, answers, checks, second });
  const asked = checkedEdit("edit", { ...rest, codebook: await codebookIn("edit", { seeds }) });
  const project = await measured(measurerFor(options), checkedModel("edit", model));
  const edited = await steer(
    fitterOn(() => engineFor(options), options),
    project,
    asked,
  );
  const { model: coded, notices } = await code(() => engineFor(options), edited.model, {
    ...coding,
    seeds: asked.codebook,
  });
  return { ...edited, model: coded, notices: [...edited.notices, ...notices.map(wordCodeNotice)] };
}

/** The model's codes and its own themes, for another corpus. */
export function codebook(model: Project): Category[] {
  return wholeCodebook(topicsOf(checkedModel("codebook", model)), model);
}

/** Each document's codes, and each code's figures. With `of`, for other documents, coded as the model's are. */
export async function codes(
  model: Project,
  options: Filter & Threads & { of?: Reading } = {},
): Promise<CodesRecord> {
  checkOptions("codes", options, { ...FILTER_OPTIONS, ...THREADS }, ["of"]);
  const project = await measured(measurerFor(options), checkedModel("codes", model));
  const others = options.of && checkedReading("codes", options.of).corpus;
  return codesRecord(filtered(await upToDate(() => engineFor(options), project, others), options));
}

/** The ids of the `next` so many documents to answer, or of a `sample` of so many to check. */
export async function review(
  model: Project,
  options: { next?: number; sample?: number } & Threads,
): Promise<string[]> {
  const [project, asked] = await checked("review", model, options, {
    ...REVIEW_OPTIONS,
    ...THREADS,
  });
  const documents = toReview(await upToDate(() => engineFor(options), project), asked);
  return documents.map((d) => (project.corpus as Corpus).documentIds[d]);
}

/** A row for each document with its codes, as a CSV or a workbook. */
export async function coded(model: Project, format: "csv" | "xlsx" = "csv"): Promise<Blob> {
  return codedFile(
    await upToDate(() => engineFor({}), checkedModel("coded", model)),
    workbookFor(`.${format}`),
  );
}

/** The shell commands that repeat a model, edits included; null if that cannot be done. */
export function commands(model: Project): string[] | null {
  return commandsFor(checkedModel("commands", model));
}

export async function evaluate(
  model: Project,
  reading: Reading,
  options: Partial<EvaluateOptions> & Threads = {},
): Promise<Evaluation> {
  checkOptions("evaluate", options, { ...EVALUATE_OPTIONS, ...THREADS });
  const [{ fit }, { corpus }] = [
    checkedModel("evaluate", model),
    checkedReading("evaluate", reading),
  ];
  return score(await engineFor(options), {
    fit,
    corpus,
    options: resolveOptions(EVALUATE_OPTIONS, options),
  });
}

/** For each document, each topic's probability (in the order of the model's units); null if it has no word of the model. */
export async function infer(
  model: Project,
  reading: Reading,
  options: Threads = {},
): Promise<(Float32Array | null)[]> {
  checkOptions("infer", options, THREADS);
  const [project, { corpus }] = [checkedModel("infer", model), checkedReading("infer", reading)];
  const posteriors = await posteriorsFor(measurerFor(options), project, corpus);
  return Array.from(posteriors.lengths, (_, d) => {
    const row = probabilitiesOf(posteriors, d);
    return row && Float32Array.from(row);
  });
}

/** The model's topics, or its themes. */
export async function topics(model: Project, options: Level = {}): Promise<TopicRecord[]> {
  checkOptions("topics", options, LEVEL);
  const all = topicsOf(await measured(measurerFor(options), checkedModel("topics", model)));
  return topicRecords(all, all.cut(themesIn(options)));
}

/** Each document's shares of the topics or the themes, and its main one. */
export async function shares(
  model: Project,
  reading: Reading,
  options: Level = {},
): Promise<ShareRecords> {
  checkOptions("shares", options, LEVEL);
  const [project, { corpus }] = [checkedModel("shares", model), checkedReading("shares", reading)];
  const measurer = measurerFor(options);
  const level = topicsOf(await measured(measurer, project)).cut(themesIn(options));
  return shareRecords(await documentSharesFor(measurer, project, corpus), level);
}

/** Leaves the file alone unless the model is sound, and never writes over a file that `read` has read. */
export async function save(model: Project, path: string): Promise<void> {
  const sound = validate(checkedModel("save", model));
  if (typeof sound === "string") throw new InputError(`This model cannot be saved: ${sound}.`);
  const file = checkPath("save", path);
  await checkTarget(file, true);
  await writeSaved(
    file,
    model.corpus?.subset ? await copyWithout(measurerFor({}), model, []) : model,
  );
}

type Asked = questions.Question & Threads;
type Compared = studies.StudyQuestion & Threads;
type Quoting = Filter &
  Level &
  Partial<Pick<Values<typeof QUOTING_OPTIONS>, "kind" | "count" | "seed">>;

/** The model with its shares, and the options with their defaults. */
async function checked<Table extends OptionTable>(
  caller: string,
  model: Project,
  options: Threads,
  table: Table,
): Promise<[Project, Values<Table>]> {
  checkOptions(caller, options, table);
  return [
    await measured(measurerFor(options), checkedModel(caller, model)),
    resolveOptions(table, options as object),
  ];
}

/** The same model with only the documents that pass, for any function here. */
export async function only(model: Project, filter: Filter & Threads): Promise<Project> {
  return filtered(...(await checked("only", model, filter, SUBJECT_OPTIONS)));
}

/** The documents' main topics against a column of their metadata. */
export async function agree(
  model: Project,
  options: Asked = {},
): Promise<questions.AgreementRecord> {
  return questions.agreementIn(...(await checked("agree", model, options, GROUPED_OPTIONS)));
}

/** Each topic's share over time or by group, with intervals. */
export async function trends(
  model: Project,
  options: Compared = {},
): Promise<studies.TrendsRecord> {
  return studies.trendsIn(...(await checked("trends", model, options, QUESTION_OPTIONS.trends)));
}

/** Which topics differ between `group` and `versus`, or the rest. */
export async function contrast(model: Project, options: Compared): Promise<studies.ContrastRecord> {
  const table = QUESTION_OPTIONS.contrast;
  return studies.contrastIn(...(await checked("contrast", model, options, table)));
}

/** Each topic's share regressed on `column`, with the columns of `adjust` held equal. */
export async function effects(model: Project, options: Compared): Promise<studies.EffectsRecord> {
  return studies.effectsIn(...(await checked("effects", model, options, QUESTION_OPTIONS.effects)));
}

/** The mean of a column of numbers for each topic, with each document weighted by its share. */
export async function outcome(model: Project, options: Compared): Promise<studies.OutcomesRecord> {
  const table = QUESTION_OPTIONS.outcome;
  return studies.outcomesIn(...(await checked("outcome", model, options, table)));
}

/** The words that each side favours within one `topic` or `code`. */
export async function wording(model: Project, options: Compared): Promise<studies.WordingRecord> {
  return studies.wordingIn(...(await checked("wording", model, options, QUESTION_OPTIONS.wording)));
}

/** How the model does, and how one does with each of some other numbers of `topics`. */
export async function search(
  model: Project,
  options: Threads & Hooks<FitEvent> & { topics?: number[]; reruns?: number } = {},
): Promise<ReturnType<typeof trialRecord>[]> {
  const { topics, signal, onEvent, ...rest } = options;
  const [project, { reruns }] = await checked("search", model, rest, SEARCH_OPTIONS);
  const numbers = topics ? numbersTyped(String(topics)) : numbersAround(project);
  const fitter = fitterOn(() => engineFor(options), { signal, onEvent });
  const all = [];
  for await (const trial of trials(fitter, project, { numbers, reruns, threads: threadsFor(rest) }))
    all.push(trialRecord(trial));
  return all.sort((a, b) => a.topics - b.topics);
}

/** A topic's or a theme's best, typical, random or borderline documents. */
export async function samples(
  model: Project,
  id: number,
  options: Quoting = {},
): Promise<questions.SampleRecord[]> {
  const [project, asked] = await checked("samples", model, options, QUOTING_OPTIONS);
  return questions.samplesIn(project, id, asked);
}

/** Any word or phrase, where it is used. */
export async function contexts(
  model: Project,
  word: string,
  options: Quoting = {},
): Promise<questions.ContextsRecord> {
  const [project, asked] = await checked("contexts", model, options, QUOTING_OPTIONS);
  return questions.contextsIn(project, String(word), asked);
}

async function writtenReport(caller: string, model: Project, options: ReportOptions & Threads) {
  const { written, notices } = await reportFor(
    measurerFor(options),
    ...(await checked(caller, model, options, REPORTING_OPTIONS)),
  );
  for (const notice of notices) process.emitWarning(notice, "EspalierWarning");
  return written;
}

/** The model's report, as one HTML page to read and print. */
export async function report(
  model: Project,
  options: ReportOptions & Threads = {},
): Promise<string> {
  return reportPage(await writtenReport("report", model, options)).text();
}

/** The same, as the bytes of a .docx file. */
export async function wordReport(
  model: Project,
  options: ReportOptions & Threads = {},
): Promise<Uint8Array> {
  const written = await writtenReport("wordReport", model, options);
  const file = await (await import("./node/word.ts")).wordFile(written);
  return new Uint8Array(await file.arrayBuffer());
}
