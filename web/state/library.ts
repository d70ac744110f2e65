import { batch, signal } from "@preact/signals";
import { plural } from "../../shared/limits.ts";
import { breathe } from "../../shared/pace.ts";
import { newId } from "../../shared/project.ts";
import { download } from "../exports/download.ts";
import type { Saved } from "../saved/schema.ts";
import { attempt, problem } from "./messages.ts";
import { applyPatch, editsIn, type Patch, reachesFile } from "./patch.ts";
import type { Place } from "./place.ts";
import { opened } from "./project.ts";
import {
  allEntries,
  database,
  type Entry,
  erase,
  patchProject,
  readProject,
  replaceFile,
  type StoredRun,
  storeProject,
} from "./storage.ts";
import { goTo, viewOnly } from "./url.ts";
import { clerk } from "./workers.ts";

// The user's projects: kept in the browser as they change, and in step across tabs.

export const entries = signal<Entry[]>([]);
export const unfinished = signal<StoredRun[]>([]);
/** How many writes are under way. */
export const saving = signal(0);
/** Projects that are not in storage, because it refused them or has not got to them yet. */
export const unsaved = signal<ReadonlyMap<string, Saved>>(new Map());

const channel = new BroadcastChannel("espalier");
let queue: Promise<void> = Promise.resolve();

export function entryFor(saved: Saved): Entry {
  const { id, kind, name } = saved;
  if (saved.kind === "network") {
    return {
      id,
      kind,
      updated: Date.now(),
      edits: { name },
      summary: `Network of ${plural((saved.fit.samples.at(-1)?.length ?? 1) - 1, "hidden layer")}`,
    };
  }
  const whole = saved.fit ? saved : null;
  const summary =
    plural(saved.outline.joins.length + 1, "topic") +
    (whole?.corpus ? `, ${plural(whole.corpus.counts.documents, "document")}` : "");
  return { id, kind, summary, updated: Date.now(), edits: editsIn(saved) };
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
    const [all, runs] = await Promise.all([allEntries(), db.getAll("runs")]);
    entries.value = all.sort((a, b) => b.updated - a.updated);
    unfinished.value = runs;
  } catch {
    // Without storage there is nothing to list; saving says so when it matters.
  }
}

channel.onmessage = async () => {
  await queue;
  await refresh();
  const now = opened.value;
  const entry = entries.value.find(({ id }) => now?.source === `project=${id}`);
  if (now && entry && saving.value === 0)
    opened.value = { ...now, saved: { ...now.saved, ...entry.edits } };
};

export async function saveFile(saved: Saved): Promise<void> {
  const file = await attempt("Saving", () => clerk.run("pack", saved));
  if (file) download(file, saved.name, "espalier");
}

/** Writes happen one after another, and a failure leaves the project within reach. */
function write(saved: Saved | null, work: () => Promise<void>): Promise<void> {
  saving.value++;
  queue = queue
    .then(work)
    .then(() => channel.postMessage(null))
    .catch((error: Error) => {
      const cause =
        error.name === "QuotaExceededError"
          ? "The browser's storage is full. Delete older projects to make room."
          : "This browser does not allow Espalier to store anything.";
      const latest = (): Saved =>
        opened.value && opened.value.saved.id === saved?.id ? opened.value.saved : (saved as Saved);
      if (saved) markUnsaved(saved.id, latest());
      problem.value = saved
        ? {
            message: `${cause} “${saved.name}” stays open until you close this tab: download it to keep it.`,
            actions: [{ label: "Download it", run: () => void saveFile(latest()) }],
          }
        : { message: cause, actions: [] };
    })
    .then(refresh)
    .finally(() => saving.value--);
  return queue;
}

async function storeWhole(saved: Saved): Promise<void> {
  // Copying a project to the worker takes a while, and drawing it should not wait for that.
  await breathe();
  await storeProject(entryFor(saved), await clerk.run("pack", saved));
  markUnsaved(saved.id, null);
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

/**
 * Changes and stores the open project. An example, link or shared page becomes the user's own copy.
 * The user's edits come here through `commit`; call it directly only to keep what was measured.
 */
export function change(patch: Patch): void {
  if (!opened.value) return;
  const { source, history } = opened.value;
  const saved = applyPatch(opened.value.saved, patch);
  if (!source.startsWith("project=")) {
    void adopt({ ...saved, id: newId() }, { view: viewOnly(), replace: true, history });
    return;
  }
  opened.value = { saved, source, history };
  const behind = unsaved.value.has(saved.id);
  if (behind) markUnsaved(saved.id, saved);
  void write(saved, async () => {
    if (unsaved.value.has(saved.id)) return storeWhole(saved);
    const replacement = reachesFile(patch)
      ? {
          summary: entryFor(saved).summary,
          revision: newId(),
          file: await clerk.run("pack", saved),
        }
      : undefined;
    if (!(await patchProject(saved.id, patch, replacement))) await storeWhole(saved);
  });
}

/** Puts a fuller form of the open project in its place. That is no edit: an example stays an example. */
export function complete(saved: Saved): void {
  if (!opened.value) return;
  const { source } = opened.value;
  opened.value = { ...opened.value, saved };
  if (!source.startsWith("project=")) return;
  if (unsaved.value.has(saved.id)) markUnsaved(saved.id, saved);
  // If this fails, the project is only measured again when it is next opened.
  void write(null, async () =>
    replaceFile(saved.id, await clerk.run("pack", saved)).catch(() => undefined),
  );
}

export function rename(id: string, name: string): void {
  const held = unsaved.value.get(id);
  const patch = { fields: { name }, nodes: [] };
  if (opened.value?.source === `project=${id}`) change(patch);
  else if (held) markUnsaved(id, { ...held, name });
  else void write(null, async () => void (await patchProject(id, patch)));
}

export function remove(id: string): void {
  markUnsaved(id, null);
  if (opened.value?.source === `project=${id}`) opened.value = null;
  void write(null, () => erase(id, ["entries", "files", "runs", "requests", "checkpoints"]));
}

export async function load(id: string): Promise<Saved> {
  const held = unsaved.value.get(id);
  if (held) return held;
  await queue;
  const stored = await readProject(id);
  if (!stored)
    throw new Error(
      "This address names a project that is not stored in this browser. To send a project to someone, use Share.",
    );
  const { file, edits } = stored;
  const saved = await clerk.run("open", { name: edits?.name ?? "This project", blob: file });
  if (!edits)
    problem.value = {
      message:
        "The latest names and notes of this project could not be read, so it is shown as it was last saved whole.",
      actions: [],
    };
  return { ...saved, ...edits, id };
}

addEventListener("beforeunload", (event) => {
  if (saving.value > 0 || unsaved.value.size > 0) event.preventDefault();
});
