import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { type Corpus, countsOnly } from "../../../shared/corpus.ts";
import { FIT_OPTIONS, type FitOptions, takesVectors } from "../../../shared/fit-options.ts";
import { resolveOptions } from "../../../shared/option.ts";
import { hasCounts, newId, type Project, validationOf } from "../../../shared/project.ts";
import { FORMAT_LABELS, READ_OPTIONS } from "../../../shared/read-options.ts";
import { nameFor, offersIn, type Reading, readingOf } from "../../../shared/reading.ts";
import { VOCABULARY_OPTIONS, type WordSelection } from "../../../shared/vocabulary-options.ts";
import { peopleIn } from "../../corpus/names.ts";
import type { Source } from "../../formats/bytes/input.ts";
import { readingFrom } from "../../jobs/again.ts";
import { navigate, place } from "../address/url.ts";
import { type Action, attempt, clearProblem, confirmThat, report } from "../messages.ts";
import { drafts, saving, unusedName } from "../storage/library.ts";
import { fileWorker } from "../workers.ts";
import { type How, type Read, readDraft } from "./draft-reading.ts";
import {
  atRisk,
  changedElsewhere,
  forgetDraft,
  loadDraft,
  storeDraft,
  tabDraft,
} from "./draft-store.ts";
import { mistakes } from "./mistakes.ts";

// The Check step is one state. What the user asks for changes it at once; the reading and the choice
// of words follow from it in one loop, so that no late result can put an older setting back.

/** What the user chooses without any file being read again. */
export interface Settings {
  id: string;
  /** Null until the user types one: the files' name. */
  name: string | null;
  choice: Project["choice"];
  options: FitOptions;
  /** The user has changed something or come back to it, so it is kept when other files take its place. */
  touched: boolean;
}

/** A change to how the files are read, which the reader may yet refuse. */
export interface Request {
  change(how: How): How;
  refused(error: unknown): void;
}

interface Chosen {
  reading: Reading;
  choice: Settings["choice"];
  /** For a fit that takes vectors. */
  informed: boolean;
  /** Null, with a `refusal`, while the filters leave nothing. */
  selection: WordSelection | null;
  refusal: string | null;
}

interface State {
  settings: Settings;
  requests: Request[];
  /** The last reading that was accepted, and the words that were chosen from it. */
  read: Read;
  chosen: Chosen;
}

const state = signal<State | null>(null);

const wanted = ({ read, requests }: State): How =>
  requests.reduce((how, { change }) => change(how), read.how);

const suits = (chosen: Chosen, { choice, options }: Settings): boolean =>
  chosen.choice === choice && chosen.informed === takesVectors(options);

const isSettled = ({ requests, chosen, settings }: State): boolean =>
  requests.length === 0 && suits(chosen, settings);

/** All that the user has asked for, with the latest that is known of its effect. */
export type Draft = Omit<Settings, "name"> &
  How &
  Omit<Chosen, "choice"> & { name: string; validationCorpus: Corpus | null; settled: boolean };

export const draft = computed((): Draft | null => {
  if (!state.value) return null;
  const { settings, read, chosen } = state.value;
  return {
    ...chosen,
    ...settings,
    ...wanted(state.value),
    name: settings.name ?? unusedName(nameFor(read.reading)),
    validationCorpus: read.validation,
    settled: isSettled(state.value),
  };
});

async function choose(reading: Reading, { choice, options }: Settings): Promise<Chosen> {
  const informed = takesVectors(options);
  try {
    const selection = await fileWorker.run("select", {
      corpus: countsOnly(reading.corpus),
      matrix: !reading.tokenizing,
      forms: reading.tokenizing?.forms,
      informed,
      names: choice.options.dropNames ? peopleIn(reading) : [],
      ...choice,
    });
    return { reading, choice, informed, selection, refusal: null };
  } catch (error) {
    return { reading, choice, informed, selection: null, refusal: (error as Error).message };
  }
}

function store(): void {
  if (state.value && draft.value)
    storeDraft(state.value.settings, wanted(state.value), draft.value.name);
}

/** Reads with the first `count` requests. Gives the error if they are refused, and null if cancelled. */
async function tryReading(now: State, count: number): Promise<Read | { error: unknown } | null> {
  const how = wanted({ ...now, requests: now.requests.slice(0, count) });
  const outcome = await attempt("Reading", (hooks) =>
    readDraft(how, now.read, hooks).catch((error) => ({ error })),
  );
  return outcome ?? null;
}

/** Brings the reading and the words up to date. Says whether every request was granted. */
async function derive(): Promise<boolean> {
  let granted = true;
  // After a refusal the requests are tried one by one, so that only the guilty one is lost.
  let singly = false;
  for (let now = state.value; now && !isSettled(now); now = state.value) {
    const count = Math.min(now.requests.length, singly ? 1 : Number.POSITIVE_INFINITY);
    const outcome = count > 0 ? await tryReading(now, count) : now.read;
    const read = outcome && "reading" in outcome ? outcome : now.read;
    const { settings } = state.value ?? now;
    const known = now.chosen.reading === read.reading && suits(now.chosen, settings);
    const chosen = known ? now.chosen : await choose(read.reading, settings);
    // Other files may have taken this draft's place.
    if (state.value?.read !== now.read) continue;
    const refusal = outcome && "error" in outcome ? outcome : null;
    singly ||= refusal !== null;
    if (refusal && count > 1) continue;
    state.value = { ...state.value, read, chosen, requests: state.value.requests.slice(count) };
    if (outcome && !refusal) continue;
    granted = false;
    store();
    if (refusal) now.requests[0].refused(refusal.error);
  }
  return granted;
}

let deriving: Promise<boolean> | null = null;

/** Waits until the draft shows all that was asked for. False if some of that was refused or cancelled. */
export function settle(): Promise<boolean> {
  deriving ??= derive().finally(() => {
    deriving = null;
    if (state.value && !isSettled(state.value)) void settle();
  });
  return deriving;
}

function ask(change: Partial<Settings>, ...requests: Request[]): void {
  if (!state.value) return;
  state.value = {
    ...state.value,
    settings: { ...state.value.settings, ...change, touched: true },
    requests: [...state.value.requests, ...requests],
  };
  clearProblem();
  store();
  void settle();
}

export function changeDraft(change: Partial<Omit<Settings, "id" | "touched">>): void {
  ask(change);
}

export function chooseWords(change: Partial<Settings["choice"]>): void {
  if (state.value) ask({ choice: { ...state.value.settings.choice, ...change } });
}

/** A refusal may come from a wrong guess, so it offers the others. */
function curesFor(error: unknown, retry: (change: object) => void): Action[] {
  return [
    ...offersIn(error).map(({ label, option, value }) => ({
      label,
      run: () => retry({ [option]: value }),
    })),
    ...Object.entries(FORMAT_LABELS).map(([format, label]) => ({
      label,
      run: () => retry({ format }),
      format: true,
    })),
  ];
}

const withOptions = (how: How, change: object): How => ({
  ...how,
  readOptions: resolveOptions(READ_OPTIONS, { ...how.readOptions, ...change }),
});

/** Reads the files again after a change. If that is refused, the change is taken back. */
export function changeReading(
  change: Request["change"],
  { refused, also = [] }: { refused?: Request["refused"]; also?: Action[] } = {},
): void {
  const retry = (cure: object): void => changeReading((how) => withOptions(change(how), cure));
  const explain = (error: unknown): void => report(error, [...also, ...curesFor(error, retry)]);
  ask({}, { change, refused: refused ?? explain });
}

/** Reads a draft and shows it on the Check step. If that fails, whatever was open stays. */
async function begin(settings: Settings, how: How): Promise<boolean> {
  const next = await attempt(
    "Reading",
    async (hooks) => {
      const read = await readDraft(how, null, hooks);
      return { settings, requests: [], read, chosen: await choose(read.reading, settings) };
    },
    (error) => curesFor(error, (cure) => void begin(settings, withOptions(how, cure))),
  );
  if (!next) return false;
  const old = state.value?.settings;
  const replaced = place.value.step === "check" && old?.id !== settings.id;
  if (old && replaced && !old.touched) void forgetDraft(old.id);
  batch(() => {
    clearProblem();
    mistakes.value = new Map();
    state.value = next;
    navigate({ step: "check", space: null });
  });
  store();
  return true;
}

const fresh = (material: Partial<How>): How => ({
  sources: [],
  given: null,
  from: null,
  validation: null,
  readOptions: resolveOptions(READ_OPTIONS),
  stopEdits: null,
  ...material,
});

export function readFiles(sources: Source[]): Promise<boolean> {
  const choice = { options: resolveOptions(VOCABULARY_OPTIONS), dropped: [] };
  const options = resolveOptions(FIT_OPTIONS);
  return begin({ id: newId(), name: null, choice, options, touched: false }, fresh({ sources }));
}

const VALIDATION_LOST =
  "No documents were held out of this model, and no validation documents are kept with it. If it had some, give them again under Advanced settings, so that the scores compare.";

/** Puts a project's own documents back on the Check step. With `again`, its topics live on. */
export async function draftFrom(project: Project, again?: Partial<FitOptions>): Promise<void> {
  if (!hasCounts(project)) return;
  const { name, choice, fit, validationSet } = project;
  // Version 1 did not keep them.
  const lost = fit.heldOut.length === 0 && !validationSet && project.log.length === 0;
  const given = { ...readingOf(project), notices: lost ? [VALIDATION_LOST] : [] };
  const options = { ...fit.options, ...again };
  await begin(
    { id: newId(), name: unusedName(name), choice, options, touched: false },
    fresh({ given, from: again ? project : null, validation: validationOf(project) }),
  );
}

/** Puts other files on the Check step, to learn a project again from. */
export function draftOver(from: Project, sources: Source[]): Promise<boolean> {
  const { name, choice, fit } = from;
  return begin(
    { id: newId(), name: unusedName(name), choice, options: fit.options, touched: false },
    fresh({ sources, from, readOptions: readingFrom(from), validation: validationOf(from) }),
  );
}

/** Gives a function that brings the present draft back, after it has been cancelled or replaced. */
export function wayBack(): () => Promise<boolean> {
  const now = state.value;
  return async () => now !== null && begin(now.settings, wanted(now));
}

export function cancelDraft(): void {
  if (!state.value) return;
  const { id, touched } = state.value.settings;
  if (touched) confirmThat("Your settings were discarded.", { label: "Undo", run: wayBack() });
  navigate({ step: null });
  deleteDraft(id);
}

export function deleteDraft(id: string): void {
  if (state.value?.settings.id === id) state.value = null;
  void forgetDraft(id);
}

/** True while a stored draft is being read again. */
export const restoring = signal(false);

/** Opens a draft from the list, or else this tab's. One from the list stays there when replaced. */
export async function restoreDraft(listed?: string): Promise<void> {
  const id = listed ?? tabDraft.get();
  if (id === state.value?.settings.id) {
    ask({});
    return navigate({ step: "check", space: null });
  }
  restoring.value = true;
  const stored = id ? await loadDraft(id) : null;
  if (stored) await begin({ ...stored.settings, ...(listed && { touched: true }) }, stored.how);
  if (!state.value) navigate({ step: null }, { replace: true });
  restoring.value = false;
}

/** Takes in what another tab did to this draft. */
async function catchUp(id: string): Promise<void> {
  const stored = await loadDraft(id);
  const now = state.value;
  if (!stored || now?.settings.id !== id || saving.value > 0) return;
  const { settings, how } = stored;
  // What is equal stays the same object, so that it is not worked out again.
  const kept = <Value>(old: Value, next: Value): Value =>
    JSON.stringify(old) === JSON.stringify(next) ? old : next;
  const change = (old: How): How => ({
    ...how,
    readOptions: kept(old.readOptions, how.readOptions),
  });
  state.value = {
    ...now,
    settings: { ...settings, choice: kept(now.settings.choice, settings.choice) },
    requests: [...now.requests, { change, refused: report }],
  };
  await settle();
}

/** Keeps the draft in step with the address, which a reload may leave on the Check step, and with other tabs. */
export function followDraft(): void {
  const checking = computed(() => place.value.step === "check");
  effect(() => {
    if (checking.value && !state.peek()) untracked(() => void restoreDraft());
  });
  effect(() => {
    const head = drafts.value.find(({ id }) => id === state.peek()?.settings.id);
    if (head && checking.value && saving.value === 0 && changedElsewhere(head))
      untracked(() => void catchUp(head.id));
  });
  addEventListener("beforeunload", (event) => {
    if (atRisk.value && state.value && checking.value) event.preventDefault();
  });
}
