import { batch, signal } from "@preact/signals";
import { type Corpus, countsOnly } from "../../shared/corpus.ts";
import { FIT_OPTIONS, type FitOptions } from "../../shared/fit-options.ts";
import { resolveOptions } from "../../shared/option.ts";
import type { Project } from "../../shared/project.ts";
import {
  changedOptions,
  FORMAT_LABELS,
  READ_OPTIONS,
  type ReadOptions,
} from "../../shared/read-options.ts";
import { alikeTo, nameFor, offersIn, type Reading } from "../../shared/reading.ts";
import { VOCABULARY_OPTIONS, type WordSelection } from "../../shared/vocabulary-options.ts";
import type { Source } from "../formats/bytes/input.ts";
import { type Action, attempt, problem, report } from "./messages.ts";
import { navigate } from "./url.ts";
import { clerk } from "./workers.ts";

/** A corpus on the Check step, with all that the user has chosen so far. */
export interface Draft {
  name: string;
  /** None when learning again from a project. */
  sources: Source[];
  readOptions: ReadOptions;
  reading: Reading;
  choice: Project["choice"];
  /** Null while the filters leave nothing. */
  selection: WordSelection | null;
  options: FitOptions;
  validation: { name: string; corpus: Corpus } | null;
}

export const draft = signal<Draft | null>(null);

function select(corpus: Corpus, choice: Draft["choice"]): Promise<WordSelection | null> {
  return clerk.run("select", { corpus: countsOnly(corpus), ...choice }).catch((error) => {
    report(error);
    return null;
  });
}

async function show(next: Omit<Draft, "selection">): Promise<void> {
  problem.value = null;
  const selection = await select(next.reading.corpus, next.choice);
  batch(() => {
    draft.value = { ...next, selection };
    navigate({ step: "check", space: null });
  });
}

/** Reads files and shows them on the Check step. If that fails, whatever was open stays. */
export async function readFiles(
  sources: Source[],
  readOptions = resolveOptions(READ_OPTIONS),
  kept: Draft | null = null,
): Promise<void> {
  const retry = (change: object) => (): void =>
    void readFiles(sources, resolveOptions(READ_OPTIONS, { ...readOptions, ...change }), kept);
  // A refusal may come from a wrong guess, and there is then no Check step to change it on.
  const cures = (error: unknown): Action[] => [
    ...offersIn(error).map(({ label, option, value }) => ({
      label,
      run: retry({ [option]: value }),
    })),
    ...Object.entries(FORMAT_LABELS).map(([format, label]) => ({
      label,
      run: retry({ format }),
      format: true,
    })),
  ];
  await attempt(
    "Reading",
    async (hooks) => {
      const reading = await clerk.run("read", { sources, options: readOptions }, hooks);
      const fresh = {
        name: nameFor(reading),
        choice: { options: resolveOptions(VOCABULARY_OPTIONS), dropped: [] },
        options: resolveOptions(FIT_OPTIONS),
        validation: null,
      };
      await show({ ...(kept ?? fresh), sources, readOptions, reading });
    },
    cures,
  );
}

/** Files dropped on the Check step of a matrix join it if they are its companions. */
export async function addOrReplace(sources: Source[]): Promise<void> {
  const now = draft.value;
  if (!now || now.reading.tokenizing || now.sources.length === 0 || sources.length > 3)
    return readFiles(sources);
  const all = [
    ...now.sources.filter((old) => !sources.some(({ name }) => name === old.name)),
    ...sources,
  ];
  const tried = await attempt("Reading", (hooks) =>
    clerk.run("read", { sources: all, options: now.readOptions }, hooks).catch(() => null),
  );
  if (tried === undefined) return;
  if (!tried || tried.files.some(({ role }) => role === "unused")) return readFiles(sources);
  await show({ ...now, sources: all, reading: tried });
}

export function reread(change: Partial<Record<keyof ReadOptions, unknown>>): void {
  const now = draft.value;
  if (!now) return;
  void readFiles(
    now.sources,
    resolveOptions(READ_OPTIONS, changedOptions(now.readOptions, change)),
    now,
  );
}

export async function chooseWords(change: Partial<Draft["choice"]>): Promise<void> {
  if (!draft.value) return;
  const choice = { ...draft.value.choice, ...change };
  draft.value = { ...draft.value, choice };
  problem.value = null;
  const selection = await select(draft.value.reading.corpus, choice);
  if (draft.value?.choice === choice) draft.value = { ...draft.value, selection };
}

export function changeDraft(change: Partial<Pick<Draft, "name" | "options" | "validation">>): void {
  if (draft.value) draft.value = { ...draft.value, ...change };
}

export async function readValidation(sources: Source[]): Promise<void> {
  if (!draft.value) return;
  const { reading, readOptions } = draft.value;
  const request = { sources, ...alikeTo(reading, readOptions) };
  const read = await attempt("Reading", (hooks) => clerk.run("read", request, hooks));
  if (read) changeDraft({ validation: { name: sources[0].name, corpus: read.corpus } });
}

/** Puts a project's own documents back on the Check step. */
export function draftFrom(
  { name, corpus, tokenizing, choice, fit }: Project,
  change: Partial<FitOptions> = {},
): Promise<void> {
  const source = corpus as Corpus;
  const tokens = (source.counts.values as Uint32Array).reduce((sum, count) => sum + count, 0);
  const reading: Reading = {
    corpus: source,
    tokenizing,
    format: "lines",
    files: [],
    guesses: [],
    offers: [],
    notices: [],
    tokens,
    emptyDocuments: new Uint32Array(),
  };
  return show({
    name,
    sources: [],
    readOptions: resolveOptions(READ_OPTIONS),
    reading,
    choice,
    options: { ...fit.options, ...change },
    validation: null,
  });
}
