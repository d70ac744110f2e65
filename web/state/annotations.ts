import { computed, signal } from "@preact/signals";
import type { NodeId } from "../../shared/model.ts";
import type { Annotation } from "../../shared/project.ts";
import { edit } from "./library.ts";
import { explored, identity, project } from "./project.ts";
import { type Annotating, BLANK } from "./storage.ts";

interface Step {
  of: object | null;
  before: Annotating;
  after: Annotating;
}

const done = signal<Step[]>([]);
const undone = signal<Step[]>([]);

export const canUndo = computed(() => done.value.at(-1)?.of === identity.value);

/** Changes some topics or themes alike, in one step that can be undone. */
export function annotate(ids: NodeId[], change: Partial<Annotation>): void {
  const now = (id: NodeId): Annotation => explored.value?.annotations[id] ?? BLANK;
  const keys = Object.keys(change) as (keyof Annotation)[];
  const changed = ids.filter((id) => keys.some((key) => now(id)[key] !== change[key]));
  if (changed.length === 0) return;
  const step: Step = {
    of: identity.value,
    before: changed.map((id) => [id, Object.fromEntries(keys.map((key) => [key, now(id)[key]]))]),
    after: changed.map((id) => [id, change]),
  };
  done.value = [...done.value.filter(({ of }) => of === step.of), step];
  undone.value = [];
  edit({ nodes: step.after });
}

function move(from: typeof done, to: typeof done, side: "before" | "after"): void {
  const step = from.value.at(-1);
  if (!step || step.of !== identity.value) return;
  from.value = from.value.slice(0, -1);
  to.value = [...to.value, step];
  edit({ nodes: step[side] });
}

export const undo = (): void => move(done, undone, "before");
export const redo = (): void => move(undone, done, "after");

/** Marks a word to be left out, or taken back in, when the project is learned again. */
export function toggleDropped(word: string): void {
  if (!project.value) return;
  const { choice } = project.value;
  edit({
    choice: {
      ...choice,
      dropped: choice.dropped.includes(word)
        ? choice.dropped.filter((other) => other !== word)
        : [...choice.dropped, word],
    },
  });
}
