import { FORMAT_VERSION } from "../../saved/marks.ts";
import type { Saved } from "../../saved/schema.ts";
import type { Patch } from "../project/patch.ts";
import { undoKey, type undoShelf } from "./storage.ts";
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

/** Tells one model from another, which another tab may have put in its place. */
const markOf = (saved: Saved): string =>
  saved.kind === "topics" && saved.fit ? String(saved.fit.model.wordBias.subarray(0, 8)) : "";

/** What a closed tab left is erased after this many milliseconds. */
const KEPT_FOR = 3 * 24 * 60 * 60 * 1000;

export const newKey = ({ id }: Saved): string =>
  `${undoKey(id)}${Math.random().toString(36).slice(2)} ${Date.now()}`;

export type UndoStore = ReturnType<typeof undoStore>;

/** `enqueue` has each write wait for those before it. */
export function undoStore(
  shelf: typeof undoShelf,
  enqueue: (work: () => Promise<void>) => unknown,
) {
  const lists = remembered<Record<string, Stacks & { model: string }>>(
    `history-${FORMAT_VERSION}`,
    {},
  );

  function storedStacks(saved: Saved): Stacks {
    const known = lists.get()[saved.id];
    return known?.model === markOf(saved) ? known : { done: [], undone: [] };
  }

  /** Stores the stacks and their one `fresh` entry. If storage refuses, they last as long as the page. */
  function storeStacks(saved: Saved, { done, undone }: Stacks, fresh?: Undoable): void {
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
      const stale = (await shelf.keys()).filter(
        (key) => Number(key.split(" ").at(-1)) < Date.now() - KEPT_FOR,
      );
      for (const key of [...unwanted, ...stale]) await shelf.delete(key);
      if (fresh) await shelf.put(saved.id, fresh.key, fresh.patches);
    };
    void enqueue(() => write().catch(() => undefined));
  }

  async function storedPatches({ key }: Undoable): Promise<Patches | undefined> {
    return shelf.get(key).catch(() => undefined) as Promise<Patches | undefined>;
  }

  return { storedStacks, storeStacks, storedPatches };
}
