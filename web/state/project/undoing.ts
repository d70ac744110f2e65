import { computed, signal } from "@preact/signals";
import type { Project } from "../../../shared/project.ts";
import type { Saved } from "../../saved/schema.ts";
import { confirmThat, toast } from "../messages.ts";
import {
  newKey,
  type Patches,
  type Stacks,
  type Undoable,
  type UndoStore,
} from "../storage/undo.ts";
import { composed, difference, editsIn, isEmpty, type Patch } from "./patch.ts";
import { opened } from "./project.ts";
import { rebased } from "./rebase.ts";

/** An edit that replaces the model holds the old one. This many of them are kept; more cost memory. */
const MODELS_KEPT = 20;

export interface Manner {
  /** A keystroke, which joins the edit before it in the same field. */
  typing?: boolean;
  /** Shown in passing, with a button that undoes this very edit. */
  announce?: string;
}

/** Edits that touch only names, notes and hiding can be undone in any order. */
const isLocal = ({ patches }: Undoable): boolean =>
  patches !== undefined && Object.keys(patches.patch.fields).length === 0;

/** A history of the open project, which `change` alters and stores. */
export function historyOver(
  change: (patch: Patch) => void,
  { storedStacks, storeStacks, storedPatches }: UndoStore,
) {
  const stacks = signal<(Stacks & { of: object }) | null>(null);

  const current = computed((): Stacks => {
    if (!opened.value) return { done: [], undone: [] };
    return stacks.value?.of === opened.value.history
      ? stacks.value
      : storedStacks(opened.value.saved);
  });

  /** What Undo and Redo would do, such as "Hide topic 2"; null if nothing. */
  const undoLabel = computed(() => current.value.done.at(-1)?.label ?? null);
  const redoLabel = computed(() => current.value.undone.at(-1)?.label ?? null);

  /** The edit that further keystrokes join, until the field is left or Enter is pressed. */
  let typed: Undoable | null = null;

  /** The message that offers to undo one edit. */
  let offer: { edit: Undoable; shown: unknown } | null = null;

  function withdrawOffer(): void {
    if (toast.value === offer?.shown) toast.value = null;
    offer = null;
  }

  /** Changes the open project, and gives the way back. */
  function lead(label: string, before: Saved, after: Saved): Undoable & { patches: Patches } {
    const [expected, patch] = [difference(before, after), difference(after, before)];
    const replacesModel = before.fit !== after.fit;
    change(expected);
    // An example has become the user's own by now, with another id.
    const key = newKey(opened.value?.saved as Saved);
    if (!replacesModel) return { key, label, replacesModel, patches: { patch, expected } };
    // The model goes back whole, and the reruns that are made meanwhile stay with the one that is left.
    const fields = { ...patch.fields, reruns: (before as Project).reruns };
    const patches = {
      patch: { ...patch, fields },
      expected: { ...expected, fields: editsIn(expected.fields) },
    };
    return { key, label, replacesModel, patches };
  }

  function remember({ done, undone }: Stacks, fresh?: Undoable): void {
    if (!opened.value) return;
    const oldest = done.filter(({ replacesModel }) => replacesModel).at(-MODELS_KEPT - 1);
    const kept = oldest ? done.slice(done.indexOf(oldest) + 1) : done;
    stacks.value = { of: opened.value.history, done: kept, undone };
    storeStacks(opened.value.saved, stacks.value, fresh);
  }

  /**
   * Makes one edit to the open project, stores it, and lets it be undone. `label` is imperative, as in
   * "Merge topics 3 and 7". `edit` gives a new project that shares all that it leaves unchanged.
   */
  function commit<Open extends Saved = Project>(
    label: string,
    edit: (open: Open) => Open,
    { typing, announce }: Manner = {},
  ): void {
    const before = opened.value?.saved;
    if (!before) return;
    const after = edit(before as Open);
    if (isEmpty(difference(before, after))) return;
    const { done } = current.value;
    const last = done.at(-1);
    const earlier = typing && last === typed && last?.label === label ? last.patches : undefined;
    const made = lead(label, before, after);
    if (earlier)
      made.patches = {
        patch: composed(made.patches.patch, earlier.patch),
        expected: composed(earlier.expected, made.patches.expected),
      };
    typed = typing ? made : null;
    remember({ done: [...(earlier ? done.slice(0, -1) : done), made], undone: [] }, made);
    if (offer && !(isLocal(offer.edit) && isLocal(made))) withdrawOffer();
    if (!announce) return;
    confirmThat(announce, { label: "Undo", run: () => cross("done", made) });
    offer = { edit: made, shown: toast.value };
  }

  /** Undoes an edit that is done, or redoes one that is undone. */
  function cross(side: keyof Stacks, edit: Undoable, patches = edit.patches): void {
    const [now, before] = [opened.value?.saved, current.value];
    if (!now || !before[side].includes(edit)) return;
    const [other, verb] =
      side === "done" ? (["undone", "Undone"] as const) : (["done", "Redone"] as const);
    const next = patches && rebased(now, patches.patch, patches.expected);
    const back = next ? [lead(edit.label, now, next)] : [];
    // What lies beyond a model that cannot be brought back is of that model.
    const left = !next && edit.replacesModel ? [] : before[side].filter((one) => one !== edit);
    typed = null;
    remember({ ...before, [side]: left, [other]: [...before[other], ...back] }, back[0]);
    const cause = patches ? "another tab has changed it since" : "it is no longer stored";
    confirmThat(`${next ? verb : `Not ${verb.toLowerCase()}, because ${cause}`}: ${edit.label}`);
  }

  /** An edit from before a reload is being read. Further presses wait for it. */
  let reading: Promise<void> | null = null;

  function crossLast(side: keyof Stacks): void {
    const edit = current.value[side].at(-1);
    if (reading) void reading.then(() => crossLast(side));
    else if (edit?.patches) cross(side, edit);
    else if (edit)
      reading = storedPatches(edit).then((patches) => {
        reading = null;
        cross(side, edit, patches);
      });
  }

  return {
    commit,
    undoLabel,
    redoLabel,
    undo: (): void => crossLast("done"),
    redo: (): void => crossLast("undone"),
    endTyping(): void {
      typed = null;
    },
  };
}
