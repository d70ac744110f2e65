import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Annotation, Project } from "../../shared/project.ts";
import type { Saved } from "../saved/schema.ts";

// The browser's storage; docs/format.md describes it.

/** What can change after a project is learned. It is stored apart, so that a change is quick. */
export type Edits = Pick<Project, "name"> &
  Partial<Pick<Project, "annotations" | "choice" | "comparisons">>;

export interface Entry {
  id: string;
  kind: Saved["kind"];
  summary: string;
  updated: number;
  edits: Edits;
}

/** A run that has not ended, with all that is needed to start it again. */
export interface StoredRun {
  id: string;
  kind: Saved["kind"];
  name: string;
}

interface Schema extends DBSchema {
  entries: { key: string; value: Entry };
  files: { key: string; value: Blob };
  runs: { key: string; value: StoredRun };
  requests: { key: string; value: unknown };
  checkpoints: { key: string; value: { engine: string; bytes: Uint8Array } };
}

const STORES = ["entries", "files", "runs", "requests", "checkpoints"] as const;

let opening: Promise<IDBPDatabase<Schema>> | undefined;

export async function database(): Promise<IDBPDatabase<Schema>> {
  opening ??= openDB<Schema>("espalier", 1, {
    upgrade(db) {
      for (const store of STORES) db.createObjectStore(store);
    },
  });
  return opening;
}

export async function storeProject(entry: Entry, file: Blob): Promise<void> {
  const both = (await database()).transaction(["entries", "files"], "readwrite");
  await Promise.all([
    both.done,
    (async () =>
      Promise.all([
        both.objectStore("files").put(file, entry.id),
        both.objectStore("entries").put(entry, entry.id),
      ]))(),
  ]);
}

/** Only the fields that changed, so that two tabs' changes both survive. */
export interface Patch extends Partial<Omit<Edits, "annotations">> {
  topics?: [topic: number, change: Partial<Annotation>][];
}

export function applyPatch<T extends Edits>(edits: T, { topics = [], ...rest }: Patch): T {
  if (!edits.annotations || topics.length === 0) return { ...edits, ...rest };
  const annotations = [...edits.annotations];
  for (const [topic, change] of topics) annotations[topic] = { ...annotations[topic], ...change };
  return { ...edits, ...rest, annotations };
}

/** Says whether the project was there to patch. */
export async function patchProject(id: string, patch: Patch): Promise<boolean> {
  const { store, done } = (await database()).transaction("entries", "readwrite");
  const write = async (): Promise<boolean> => {
    const entry = await store.get(id);
    if (entry)
      await store.put({ ...entry, updated: Date.now(), edits: applyPatch(entry.edits, patch) }, id);
    return entry !== undefined;
  };
  return (await Promise.all([write(), done]))[0];
}

export async function erase(id: string, stores: (typeof STORES)[number][]): Promise<void> {
  const all = (await database()).transaction(stores, "readwrite");
  await Promise.all([all.done, ...stores.map((store) => all.objectStore(store).delete(id))]);
}
