import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { FORMAT_VERSION } from "../saved/marks.ts";
import { migrate } from "../saved/migrate.ts";
import { type Edits, type Saved, validateEdits } from "../saved/schema.ts";
import { applyPatch, editsIn, type Patch } from "./patch.ts";

// The browser's storage; docs/format.md describes it.

export interface Entry {
  id: string;
  kind: Saved["kind"];
  summary: string;
  updated: number;
  edits: Edits;
  /** Changes when an edit replaces the file, so that other tabs know to read it again. */
  revision?: string;
}

/**
 * Each entry says which version wrote it (version 1 did not), and is migrated as it is read. Raising
 * the database's own version would wait for every older tab, and lock out the pages that were shared.
 */
type StoredEntry = Omit<Entry, "edits"> & { version?: number; edits: object };

const stamped = (entry: Entry): StoredEntry => ({ ...entry, version: FORMAT_VERSION });

/** Null if it is damaged, or from a newer version. */
function readEntry({ version = 1, ...entry }: StoredEntry): Entry | null {
  const edits =
    version <= FORMAT_VERSION && validateEdits(migrate(version, { ...entry.edits, kind: "edits" }));
  return edits ? { ...entry, edits } : null;
}

/** A run that has not ended, with all that is needed to start it again. */
export interface StoredRun {
  id: string;
  kind: Saved["kind"];
  name: string;
}

interface Schema extends DBSchema {
  entries: { key: string; value: StoredEntry };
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
      for (const store of STORES)
        if (!db.objectStoreNames.contains(store)) db.createObjectStore(store);
    },
  });
  return opening;
}

/** One that cannot be read is still listed, so that its file can be opened or deleted. */
export async function allEntries(): Promise<Entry[]> {
  const stored = await (await database()).getAll("entries");
  return stored.map(
    (one) => readEntry(one) ?? { ...one, edits: { name: String((one.edits as Edits)?.name) } },
  );
}

/** A project's file, and the edits that replace parts of it. */
export async function readProject(id: string): Promise<{ file: Blob; edits: Edits | null } | null> {
  const db = await database();
  const [entry, file] = await Promise.all([db.get("entries", id), db.get("files", id)]);
  return entry && file ? { file, edits: readEntry(entry)?.edits ?? null } : null;
}

/** Leaves the edits as they are, since another tab may have made some, and a deleted project deleted. */
export async function replaceFile(id: string, file: Blob): Promise<void> {
  const both = (await database()).transaction(["entries", "files"], "readwrite");
  const write = async (): Promise<void> => {
    if (await both.objectStore("entries").getKey(id)) await both.objectStore("files").put(file, id);
  };
  await Promise.all([both.done, write()]);
}

export async function storeProject(entry: Entry, file: Blob): Promise<void> {
  const both = (await database()).transaction(["entries", "files"], "readwrite");
  await Promise.all([
    both.done,
    (async () =>
      Promise.all([
        both.objectStore("files").put(file, entry.id),
        both.objectStore("entries").put(stamped(entry), entry.id),
      ]))(),
  ]);
}

/** Says whether the project was there to patch. With `replacement`, its file is replaced too. */
export async function patchProject(
  id: string,
  { fields, nodes }: Patch,
  replacement?: Pick<Entry, "summary" | "revision"> & { file: Blob },
): Promise<boolean> {
  const both = (await database()).transaction(["entries", "files"], "readwrite");
  const write = async (): Promise<boolean> => {
    const stored = await both.objectStore("entries").get(id);
    const entry = stored && readEntry(stored);
    if (!entry) return false;
    const { file, ...about } = replacement ?? {};
    const edits = applyPatch(entry.edits, { fields: editsIn(fields), nodes });
    await both
      .objectStore("entries")
      .put(stamped({ ...entry, ...about, updated: Date.now(), edits }), id);
    if (file) await both.objectStore("files").put(file, id);
    return true;
  };
  return (await Promise.all([write(), both.done]))[0];
}

export async function erase(id: string, stores: (typeof STORES)[number][]): Promise<void> {
  const all = (await database()).transaction(stores, "readwrite");
  await Promise.all([all.done, ...stores.map((store) => all.objectStore(store).delete(id))]);
}
