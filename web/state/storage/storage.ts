import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { FORMAT_VERSION } from "../../saved/marks.ts";
import { migrate } from "../../saved/migrate.ts";
import { type Edits, type Saved, validateEdits } from "../../saved/schema.ts";
import { applyPatch, editsIn, type Patch } from "../project/patch.ts";

// The browser's storage; docs/format.md describes it.

export interface Entry {
  id: string;
  kind: Saved["kind"];
  summary: string;
  updated: number;
  edits: Edits;
  /** Changes when an edit replaces the file, so that other tabs know to read it again. */
  revision?: string;
  /** A later release has written it, so this one must not. Never stored. */
  newer?: boolean;
}

/**
 * Each entry says which version wrote it (version 1 did not), and is migrated as it is read. Raising
 * the database's own version would wait for every older tab, and lock out the pages that were shared.
 */
type StoredEntry = Omit<Entry, "edits"> & { version?: number; edits: object };

const stamped = (entry: Entry): StoredEntry => ({ ...entry, version: FORMAT_VERSION });

const isNewer = (stored?: StoredEntry): boolean => (stored?.version ?? 1) > FORMAT_VERSION;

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
  /** The id of the draft that it came from, which is kept until it has a result. */
  draft?: string;
}

/** Files on the Check step, and the settings for them. */
export interface StoredDraft {
  id: string;
  name: string;
  updated: number;
  /** Changes with its files. */
  revision?: string;
  state: unknown;
}

/** Version 1 stored a Blob, which some private windows refuse. */
type StoredFile = Uint8Array<ArrayBuffer> | Blob;

interface Schema extends DBSchema {
  entries: { key: string; value: StoredEntry };
  files: { key: string; value: StoredFile };
  runs: { key: string; value: StoredRun };
  requests: { key: string; value: unknown };
  checkpoints: { key: string; value: { engine: string; bytes: Uint8Array } };
}

const STORES = ["entries", "files", "runs", "requests", "checkpoints"] as const;

let opening: Promise<IDBPDatabase<Schema>> | undefined;

/** The connection, which is made again if it failed or the browser has closed it. */
export async function database(): Promise<IDBPDatabase<Schema>> {
  const drop = (): void => {
    opening = undefined;
  };
  opening ??= openDB<Schema>("espalier", 1, {
    upgrade(db) {
      for (const store of STORES)
        if (!db.objectStoreNames.contains(store)) db.createObjectStore(store);
    },
    terminated: drop,
    blocking(_, __, { target }) {
      (target as IDBDatabase).close();
      drop();
    },
  });
  opening.catch(drop);
  return opening;
}

/** One that cannot be read is still listed, so that its file can be opened or deleted. */
export async function allEntries(): Promise<Entry[]> {
  const stored = await (await database()).getAll("entries");
  return stored.map(
    (one) =>
      readEntry(one) ?? {
        ...one,
        newer: isNewer(one),
        edits: { name: String((one.edits as Edits)?.name) },
      },
  );
}

/** A project's file, and the edits that replace parts of it. */
export async function readProject(
  id: string,
): Promise<{ file: Blob; edits: Edits | null; revision?: string } | null> {
  const both = (await database()).transaction(["entries", "files"]);
  const [entry, file] = await Promise.all([
    both.objectStore("entries").get(id),
    both.objectStore("files").get(id),
  ]);
  if (!entry || !file) return null;
  const edits = readEntry(entry)?.edits ?? null;
  return { file: file instanceof Blob ? file : new Blob([file]), edits, revision: entry.revision };
}

/** Leaves alone whatever another tab has done since `revision`: its edits, its model or its deletion. */
export async function replaceFile(
  id: string,
  revision: string | undefined,
  file: StoredFile,
): Promise<void> {
  const both = (await database()).transaction(["entries", "files"], "readwrite");
  const write = async (): Promise<void> => {
    const entry = await both.objectStore("entries").get(id);
    if (entry && entry.revision === revision && !isNewer(entry))
      await both.objectStore("files").put(file, id);
  };
  await Promise.all([both.done, write()]);
}

/** Why a project that is open cannot be stored. */
export type Barrier = "deleted" | "newer";

/**
 * Writes a project's entry, given the stored one, and with it any file. `next` gives null if it
 * needs an entry and there is none to read, as after the browser has cleared its storage.
 */
async function writeEntry(
  id: string,
  next: (entry: Entry | null) => Entry | null,
  file?: StoredFile,
): Promise<Barrier | "stored" | "missing"> {
  const all = (await database()).transaction(["entries", "files", "requests"], "readwrite");
  const write = async (): ReturnType<typeof writeEntry> => {
    const stored = await all.objectStore("entries").get(id);
    if (isNewer(stored)) return "newer";
    if (!stored && (await all.objectStore("requests").getKey(tombstone(id)))) return "deleted";
    const entry = next(stored ? readEntry(stored) : null);
    if (!entry) return "missing";
    await all.objectStore("entries").put(stamped(entry), id);
    if (file) await all.objectStore("files").put(file, id);
    // A tab of format 2 writes over an entry that it cannot read, unless it finds this mark.
    await all.objectStore("requests").put(true, tombstone(id));
    return "stored";
  };
  return (await Promise.all([write(), all.done]))[0];
}

export function storeProject(entry: Entry, file: StoredFile): ReturnType<typeof writeEntry> {
  return writeEntry(entry.id, () => entry, file);
}

/** With `replacement`, the project's file is replaced too. */
export function patchProject(
  id: string,
  { fields, nodes }: Patch,
  replacement?: Pick<Entry, "summary" | "revision"> & { file: StoredFile },
): ReturnType<typeof writeEntry> {
  const { file, ...about } = replacement ?? {};
  const patched = (entry: Entry | null): Entry | null =>
    entry && {
      ...entry,
      ...about,
      updated: Date.now(),
      edits: applyPatch(entry.edits, { fields: editsIn(fields), nodes }),
    };
  return writeEntry(id, patched, file);
}

export async function erase(id: string, stores: (typeof STORES)[number][]): Promise<void> {
  const all = (await database()).transaction(stores, "readwrite");
  await Promise.all([all.done, ...stores.map((store) => all.objectStore(store).delete(id))]);
}

// Drafts, marks of deletion and what Undo needs share the store of requests, under keys of their own.

const tombstone = (id: string): string => `deleted ${id}`;

export const draftKeys = (id: string) => ({ head: `draft ${id}`, material: `material ${id}` });

/** How the keys of a project's history begin. */
export const undoKey = (id: string): string => `undo ${id}`;

/** Those of one project, or of all. */
const undoKeys = (id = ""): IDBKeyRange => IDBKeyRange.bound(undoKey(id), undoKey(`${id}\uffff`));

export const undoShelf = {
  keys: async () => (await (await database()).getAllKeys("requests", undoKeys())) as string[],
  get: async (key: string) => (await database()).get("requests", key),
  delete: async (key: string) => (await database()).delete("requests", key),
  async put(project: string, key: string, value: unknown): Promise<void> {
    const db = await database();
    // Nothing is kept of a project that another tab has deleted.
    if (await db.getKey("entries", project)) await db.put("requests", value, key);
  },
};

/** Leaves a mark, by which a tab that has the project open tells this from storage being cleared. */
export async function eraseProject(id: string): Promise<void> {
  const db = await database();
  const draft = (await db.get("runs", id))?.draft;
  // A full storage may refuse even this, and must still let projects be deleted.
  await db.put("requests", true, tombstone(id)).catch(() => undefined);
  await erase(id, [...STORES]);
  await db.delete("requests", undoKeys(id));
  if (draft) await eraseDraft(draft);
}

export async function wasDeleted(id: string): Promise<boolean> {
  const db = await database();
  return !(await db.getKey("entries", id)) && Boolean(await db.getKey("requests", tombstone(id)));
}

/** Notes which of the user's projects was made by editing one that was sent. */
export async function storeCopyOf(sent: string, id: string): Promise<void> {
  await (await database()).put("requests", id, `copy ${sent}`);
}

export async function copyOf(sent: string): Promise<string | undefined> {
  const db = await database();
  const id = (await db.get("requests", `copy ${sent}`)) as string | undefined;
  return id && db.getKey("entries", id);
}

export async function allDrafts(): Promise<StoredDraft[]> {
  const heads = IDBKeyRange.bound(draftKeys("").head, draftKeys("\uffff").head);
  return (await (await database()).getAll("requests", heads)) as StoredDraft[];
}

export async function eraseDraft(id: string): Promise<void> {
  await Promise.all(Object.values(draftKeys(id)).map((key) => erase(key, ["requests"])));
}
