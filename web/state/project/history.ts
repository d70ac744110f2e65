import { computed, signal } from "@preact/signals";
import type { Project } from "../../../shared/project.ts";
import type { Saved } from "../../saved/schema.ts";
import { confirmThat, toast } from "../messages.ts";
import { change } from "../storage/library.ts";
import { applyPatch, difference, editsIn, isEmpty, reachesFile } from "./patch.ts";
import { opened } from "./project.ts";

// The one history of the open project. Every edit that the user makes goes through `commit`.

interface Step {
  label: string;
  before: Saved;
  after: Saved;
}

/** A step that replaces the model holds the old one. This many of them are kept; more cost memory. */
const MODELS_KEPT = 20;

const EMPTY = { of: null as object | null, done: [] as Step[], undone: [] as Step[] };
const stacks = signal(EMPTY);
const current = computed(() => (stacks.value.of === opened.value?.history ? stacks.value : EMPTY));

/** What Undo and Redo would do, such as "Hide topic 2"; null if nothing. */
export const undoLabel = computed(() => current.value.done.at(-1)?.label ?? null);
export const redoLabel = computed(() => current.value.undone.at(-1)?.label ?? null);

/** The step that further keystrokes join, until the field is left or Enter is pressed. */
let typed: Step | null = null;
for (const type of ["focusout", "change"]) addEventListener(type, () => (typed = null));

/** The message that offers to undo one step. */
let offer: { step: Step; shown: unknown } | null = null;

const replacesModel = ({ before, after }: Step): boolean => before.fit !== after.fit;

/** Steps that touch only names, notes and hiding can be undone in any order. */
const isLocal = ({ before, after }: Step): boolean =>
  Object.keys(difference(before, after).fields).length === 0;

function withdrawOffer(): void {
  if (toast.value === offer?.shown) toast.value = null;
  offer = null;
}

function remember(done: Step[], undone: Step[]): void {
  const oldest = done.filter(replacesModel).at(-MODELS_KEPT - 1);
  const kept = oldest ? done.slice(done.indexOf(oldest) + 1) : done;
  stacks.value = { of: opened.value?.history ?? null, done: kept, undone };
}

interface Manner {
  /** A keystroke, which joins the step before it in the same field. */
  typing?: boolean;
  /** Shown in passing, with a button that undoes this very step. */
  announce?: string;
}

/**
 * Makes one edit to the open project, stores it, and lets it be undone. `label` is imperative, as in
 * "Merge topics 3 and 7". `edit` gives a new project that shares all that it leaves unchanged.
 */
export function commit<Open extends Saved = Project>(
  label: string,
  edit: (open: Open) => Open,
  { typing, announce }: Manner = {},
): void {
  const before = opened.value?.saved;
  if (!before) return;
  const after = edit(before as Open);
  const patch = difference(before, after);
  if (isEmpty(patch)) return;
  const { done } = current.value;
  const last = done.at(-1);
  const joined = typing && last && last === typed && last.label === label;
  // Another tab may have edited since the last keystroke, and that is no part of this step.
  const step = joined
    ? { ...last, after: applyPatch(last.after, patch) }
    : { label, before, after };
  typed = typing ? step : null;
  change(patch);
  remember([...(joined ? done.slice(0, -1) : done), step], []);
  if (offer && !(isLocal(offer.step) && isLocal(step))) withdrawOffer();
  if (!announce) return;
  confirmThat(announce, { label: "Undo", run: () => takeBack(step) });
  offer = { step, shown: toast.value };
}

/**
 * Commits an edit that took time to work out from `base`, keeping whatever was named or noted
 * meanwhile. Does nothing, and says false, if that model is no longer the one that is open.
 */
export function commitFrom(
  base: Project,
  label: string,
  edited: Project,
  manner?: Manner,
): boolean {
  if (opened.value?.saved.fit !== base.fit) return false;
  commit(label, (open) => applyPatch(open, difference(base, edited)), manner);
  return true;
}

/** Leads the open project from one side of a step to the other. Gives the side that it left. */
function cross(step: Step, from: Saved, to: Saved): Saved {
  const now = opened.value?.saved as Saved;
  const patch = difference(from, to);
  typed = null;
  if (!replacesModel(step) || !reachesFile(patch)) {
    change(patch);
    return from;
  }
  // What was measured since belongs to the model that is left, and stays with it.
  change(difference(now, applyPatch({ ...to, ...editsIn(now) } as Saved, patch)));
  return { ...now, ...editsIn(from) } as Saved;
}

function takeBack(step: Step | undefined): void {
  const { done, undone } = current.value;
  if (!step || !done.includes(step)) return;
  const after = cross(step, step.after, step.before);
  remember(
    done.filter((other) => other !== step),
    [...undone, { ...step, after }],
  );
  confirmThat(`Undone: ${step.label}`);
}

export const undo = (): void => takeBack(current.value.done.at(-1));

export function redo(): void {
  const { done, undone } = current.value;
  const step = undone.at(-1);
  if (!step) return;
  const before = cross(step, step.before, step.after);
  remember([...done, { ...step, before }], undone.slice(0, -1));
  confirmThat(`Redone: ${step.label}`);
}
