import { FORMAT_VERSION } from "../../saved/marks.ts";
import type { Saved } from "../../saved/schema.ts";
import type { Patch } from "../project/patch.ts";
import { enqueue } from "./library.ts";
import { database, undoKeys } from "./storage.ts";
import { remembered } from "./tab.ts";

// Keeps a tab's history through a reload: its lists with the tab, and each edit's patches in the database.

export interface Patches {
  /** What takes the edit back, or makes it again. */
  patch: Patch;
  /** What that expects to find. */
  expected: Patch;
}

export interface Undoable {
  /** Its place in the database. */
  key: string;
  label: string;
  replacesModel: boolean;
  /** After a reload, not until it is needed. */
  patches?: Patches;
}

export type Stacks = Record<"done" | "undone", Undoable[]>;

const lists = remembered<Record<string, Stacks & { model: string }>>(
  `history-${FORMAT_VERSION}`,
  {},
);

/** Tells one model from another, which another tab may have put in its place. */
const markOf = (saved: Saved): string =>
  saved.kind === "topics" && saved.fit ? String(saved.fit.model.wordBias.subarray(0, 8)) : "";

/** What a closed tab left is erased after this many milliseconds. */
const KEPT_FOR = 3 * 24 * 60 * 60 * 1000;

export const newKey = ({ id }: Saved): string =>
  `${undoKeys(id).lower}${Math.random().toString(36).slice(2)} ${Date.now()}`;

export function storedStacks(saved: Saved): Stacks {
  const known = lists.get()[saved.id];
  return known?.model === markOf(saved) ? known : { done: [], undone: [] };
}

/** Stores the stacks and their one `fresh` entry. If storage refuses, they last as long as the page. */
export function storeStacks(saved: Saved, { done, undone }: Stacks, fresh?: Undoable): void {
  const bare = (stack: Undoable[]): Undoable[] => stack.map(({ patches: _, ...rest }) => rest);
  const keysIn = (stacks?: Stacks): string[] =>
    stacks ? [...stacks.done, ...stacks.undone].map(({ key }) => key) : [];
  const wanted = new Set(keysIn({ done, undone }));
  const unwanted = keysIn(lists.get()[saved.id]).filter((key) => !wanted.has(key));
  lists.set({
    ...lists.get(),
    [saved.id]: { model: markOf(saved), done: bare(done), undone: bare(undone) },
  });
  const write = async (): Promise<void> => {
    const db = await database();
    const stale = ((await db.getAllKeys("requests", undoKeys())) as string[]).filter(
      (key) => Number(key.split(" ").at(-1)) < Date.now() - KEPT_FOR,
    );
    for (const key of [...unwanted, ...stale]) await db.delete("requests", key);
    // Nothing is kept of a project that another tab has deleted.
    if (fresh && (await db.getKey("entries", saved.id)))
      await db.put("requests", fresh.patches, fresh.key);
  };
  void enqueue(() => write().catch(() => undefined));
}

export async function storedPatches({ key }: Undoable): Promise<Patches | undefined> {
  const read = async () => (await (await database()).get("requests", key)) as Patches | undefined;
  return read().catch(() => undefined);
}
