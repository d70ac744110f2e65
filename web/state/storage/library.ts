import { batch, effect, signal, untracked } from "@preact/signals";
import { newId } from "../../../shared/project.ts";
import { breathe } from "../../base/pace.ts";
import { plural } from "../../base/wording.ts";
import { download } from "../../exports/download.ts";
import type { Saved } from "../../saved/schema.ts";
import type { Place } from "../address/place.ts";
import { goTo, noteFork, place, viewOnly } from "../address/url.ts";
import { attempt, confirmThat, problem } from "../messages.ts";
import { applyPatch, editsIn, type Patch, reachesFile } from "../project/patch.ts";
import { opened } from "../project/project.ts";
import { fileWorker } from "../workers.ts";
import { holding, liveRuns } from "./locks.ts";
import { storeSending } from "./sending.ts";
import {
  allDrafts,
  allEntries,
  type Barrier,
  database,
  type Entry,
  eraseProject,
  patchProject,
  readProject,
  replaceFile,
  type StoredDraft,
  type StoredRun,
  storeCopyOf,
  storeProject,
  wasDeleted,
} from "./storage.ts";

// The user's projects: kept in the browser as they change, and in step across tabs.

export const entries = signal<Entry[]>([]);
/** Runs that have not ended. One that is `live` is going on in some tab. */
export const unfinished = signal<(StoredRun & { live: boolean })[]>([]);
export const drafts = signal<StoredDraft[]>([]);
/** How many writes are under way. */
export const saving = signal(0);
/** Projects that are not in storage, because it refused them or has not got to them yet. */
export const unsaved = signal<ReadonlyMap<string, Saved>>(new Map());
/** The open project, if what another tab did keeps it from being stored. */
export const barred = signal<{ id: string; by: Barrier } | null>(null);

let channel: BroadcastChannel | undefined;
let queue: Promise<void> = Promise.resolve();
/** The revision of each project's file that this tab has read or written. */
const revisions = new Map<string, string | undefined>();
/** Another tab has written since the open project was last compared with storage. */
let stale = false;

export function entryFor(saved: Saved): Entry {
  const { id, kind } = saved;
  const corpus = saved.kind === "topics" && saved.fit && saved.corpus;
  const summary =
    saved.kind === "network"
      ? `Network of ${plural((saved.fit.samples.at(-1)?.length ?? 1) - 1, "hidden layer")}`
      : plural(saved.outline.joins.length + 1, "topic") +
        (corpus ? `, ${plural(corpus.counts.documents, "document")}` : "");
  return { id, kind, summary, updated: Date.now(), edits: editsIn(saved) };
}

/** The name, with a number added if one of the user's projects has it already. */
export function unusedName(name: string): string {
  const taken = new Set([
    ...entries.value.map(({ edits }) => edits.name),
    ...Array.from(unsaved.value.values(), (saved) => saved.name),
  ]);
  const stem = name.replace(/ \(\d{1,3}\)$/, "");
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${stem} (${number})`;
  return free;
}

function markUnsaved(id: string, saved: Saved | null): void {
  const next = new Map(unsaved.value);
  if (saved) next.set(id, saved);
  else next.delete(id);
  unsaved.value = next;
}

export async function refresh(): Promise<void> {
  try {
    const db = await database();
    const [all, runs, begun, live] = await Promise.all([
      allEntries(),
      db.getAll("runs"),
      allDrafts(),
      liveRuns(),
    ]);
    batch(() => {
      entries.value = all.sort((a, b) => b.updated - a.updated);
      unfinished.value = runs.map((run) => ({ ...run, live: live.has(run.id) }));
      drafts.value = begun;
    });
  } catch {
    // Without storage there is nothing to list; saving says so when it matters.
  }
}

const openOwn = (): Saved | null =>
  opened.value?.source.startsWith("project=") ? opened.value.saved : null;

const BARRIERS: Record<Barrier, string> = {
  deleted: "was deleted in another tab",
  newer: "was changed by a newer Espalier, which a reload may bring",
};

function explainBarrier(by: Barrier): void {
  const keep = (): void => {
    const saved = openOwn();
    problem.value = null;
    if (saved)
      void adopt(
        { ...saved, id: newId(), name: unusedName(saved.name) },
        { view: viewOnly(), replace: true, history: opened.value?.history },
      );
  };
  problem.value = {
    message: `“${openOwn()?.name}” ${BARRIERS[by]}. It stays open here, but changes are not saved.`,
    actions: [{ label: "Keep a copy", run: keep }],
  };
}

/** Takes in what other tabs did to the open project, once this tab's own writes are through. */
async function catchUp(): Promise<void> {
  if (!stale || saving.value > 0) return;
  stale = false;
  await refresh();
  const now = opened.value;
  const own = openOwn();
  if (!now || !own || unsaved.value.has(own.id)) return;
  const entry = entries.value.find(({ id }) => id === own.id);
  if (!entry || entry.newer) {
    if (barred.value?.id !== own.id && (entry || (await wasDeleted(own.id))))
      barred.value = { id: own.id, by: entry ? "newer" : "deleted" };
    return;
  }
  const known = revisions.get(own.id);
  const whole = entry.revision === known ? null : await load(own.id);
  if (opened.value !== now || saving.value > 0) {
    revisions.set(own.id, known);
    stale = true;
    return catchUp();
  }
  // This tab's history does not lead to another tab's model.
  opened.value = whole
    ? { ...now, saved: whole, history: {} }
    : { ...now, saved: { ...own, ...entry.edits } };
}

/** Writes happen one after another. Unless `quietly`, leaving waits for them and other tabs hear of them. */
export function enqueue(work: () => Promise<void>, { quietly = false } = {}): Promise<void> {
  if (!quietly) saving.value++;
  const done = queue.then(work).finally(async () => {
    if (quietly) return;
    channel?.postMessage(null);
    // Of a burst of keystrokes, only the last need be listed.
    if (saving.value === 1) await refresh();
    saving.value--;
    catchUp().catch(() => undefined);
  });
  queue = done.catch(() => undefined);
  return done;
}

export async function saveFile(saved: Saved): Promise<void> {
  const bytes = await attempt("Saving", () => fileWorker.run("pack", saved));
  if (bytes) download(new Blob([bytes]), saved.name, "espalier");
}

/** A failure leaves the project within reach. */
function write(saved: Saved | null, work: () => Promise<void>): Promise<void> {
  const failed = (error: Error): void => {
    const cause =
      error?.name === "QuotaExceededError"
        ? "The browser's storage is full. Delete older projects to make room."
        : "This browser does not allow Espalier to store anything.";
    const latest = (): Saved =>
      opened.value && opened.value.saved.id === saved?.id ? opened.value.saved : (saved as Saved);
    if (saved) markUnsaved(saved.id, latest());
    problem.value = saved
      ? {
          message: `${cause} “${saved.name}” stays open until you close this tab: download it to keep it.`,
          actions: [{ label: "Download it", run: () => void saveFile(latest()) }],
          lasting: true,
        }
      : { message: cause, actions: [] };
  };
  return enqueue(() => work().catch(failed));
}

let persisting = false;

async function storeWhole(saved: Saved): Promise<void> {
  // Copying a project to the worker takes a while, and drawing it should not wait for that.
  await breathe();
  const outcome = await storeProject(entryFor(saved), await fileWorker.run("pack", saved));
  if (outcome === "deleted" || outcome === "newer") barred.value = { id: saved.id, by: outcome };
  revisions.delete(saved.id);
  markUnsaved(saved.id, null);
  // Otherwise the browser may clear its storage when the disk runs short.
  if (!persisting) navigator.storage?.persist?.().catch(() => undefined);
  persisting = true;
}

/** Opens a project as one of the user's own, and stores it. */
export function adopt(
  saved: Saved,
  { view = {} as Place, replace = false, history = {} } = {},
): Promise<void> {
  const source = `project=${saved.id}`;
  batch(() => {
    markUnsaved(saved.id, saved);
    opened.value = { saved, source, history };
    goTo({ ...view, project: saved.id }, { replace });
  });
  return write(saved, () => storeWhole(saved));
}

async function storePatch(saved: Saved, patch: Patch): Promise<void> {
  if (unsaved.value.has(saved.id)) return storeWhole(saved);
  const replacement = reachesFile(patch)
    ? {
        summary: entryFor(saved).summary,
        revision: newId(),
        file: await fileWorker.run("pack", saved),
      }
    : undefined;
  const outcome = await patchProject(saved.id, patch, replacement);
  if (outcome === "missing") await storeWhole(saved);
  else if (outcome !== "stored") barred.value = { id: saved.id, by: outcome };
  else if (replacement) revisions.set(saved.id, replacement.revision);
}

/** Whether the part of an address names a project that someone sent, as a page or on their site. */
export const isSent = (source: string): boolean => /^(shared|open)=/.test(source);

/**
 * Changes and stores the open project. An example, link or shared page becomes the user's own copy.
 * The user's edits come here through `commit`; call it directly only to keep what was measured.
 */
export function change(patch: Patch): void {
  if (!opened.value) return;
  const { source, history } = opened.value;
  const saved = applyPatch(opened.value.saved, patch);
  if (!source.startsWith("project=")) {
    const id = newId();
    noteFork(source, id);
    const name = patch.fields.name ?? unusedName(saved.name);
    void adopt({ ...saved, id, name }, { view: viewOnly(), replace: true, history });
    if (isSent(source)) void enqueue(() => storeCopyOf(saved.id, id).catch(() => undefined));
    return;
  }
  opened.value = { saved, source, history };
  if (unsaved.value.has(saved.id)) markUnsaved(saved.id, saved);
  void write(saved, () => storePatch(saved, patch));
}

/** Puts a fuller form of the open project in its place. That is no edit: an example stays an example. */
export function complete(saved: Saved): void {
  if (!opened.value) return;
  const { source } = opened.value;
  opened.value = { ...opened.value, saved };
  if (!source.startsWith("project=")) return;
  if (unsaved.value.has(saved.id)) markUnsaved(saved.id, saved);
  const store = async (): Promise<void> =>
    replaceFile(saved.id, revisions.get(saved.id), await fileWorker.run("pack", saved));
  // If this fails, the project is only measured again when it is next opened.
  void enqueue(() => store().catch(() => undefined));
}

export function rename(id: string, name: string): void {
  const held = unsaved.value.get(id);
  const patch = { fields: { name }, nodes: [] };
  if (openOwn()?.id === id) change(patch);
  else if (held) markUnsaved(id, { ...held, name });
  else void write(null, async () => void (await patchProject(id, patch)));
}

/** Deletes a project, or a run that no tab is carrying out. */
export function remove(id: string): void {
  storeSending(id, null);
  const erase = (): Promise<void> => write(null, () => eraseProject(id));
  if (unsaved.value.has(id) || entries.value.some((entry) => entry.id === id)) {
    markUnsaved(id, null);
    if (openOwn()?.id === id) opened.value = null;
    void erase();
    return;
  }
  void holding(id, erase).then((done) => {
    if (!done) confirmThat("That run is going on in another tab. Stop it there first.");
    return refresh();
  });
}

export async function load(id: string): Promise<Saved> {
  const held = unsaved.value.get(id);
  if (held) return held;
  await queue;
  const stored = await readProject(id);
  if (!stored)
    throw new Error(
      (await wasDeleted(id))
        ? "This project has been deleted."
        : "This address names a project that is not stored in this browser. To send a project to someone, use Share.",
    );
  const { file, edits, revision } = stored;
  const saved = await fileWorker.run("open", { name: edits?.name ?? "This project", blob: file });
  revisions.set(id, revision);
  if (!edits)
    problem.value = {
      message:
        "The latest names and notes of this project could not be read, so it is shown as it was last saved whole.",
      actions: [],
    };
  return { ...saved, ...edits, id };
}

/** Lists what is stored, and from now on keeps in step with other tabs. */
export function followStorage(): void {
  channel = new BroadcastChannel("espalier");
  channel.onmessage = () => {
    stale = true;
    catchUp().catch(() => undefined);
  };
  addEventListener("beforeunload", (event) => {
    if (saving.value > 0 || unsaved.value.size > 0) event.preventDefault();
  });
  effect(() => {
    const [barrier, { project, step, run }] = [barred.value, place.value];
    if (barrier && barrier.id === project && !step && !run)
      untracked(() => explainBarrier(barrier.by));
  });
  void refresh();
}
