import { computed, signal } from "@preact/signals";
import type { Annotation, Project } from "../../shared/project.ts";
import { edit } from "./library.ts";
import { project } from "./project.ts";

interface Step {
  /** Identifies the project, whose id changes when an example becomes the user's own. */
  fit: Project["fit"];
  topic: number;
  before: Partial<Annotation>;
  after: Partial<Annotation>;
}

const done = signal<Step[]>([]);
const undone = signal<Step[]>([]);

export const canUndo = computed(
  () => done.value.length > 0 && done.value.at(-1)?.fit === project.value?.fit,
);

export function annotate(topic: number, after: Partial<Annotation>): void {
  if (!project.value) return;
  const { fit, annotations } = project.value;
  const keys = Object.keys(after) as (keyof Annotation)[];
  if (keys.every((key) => annotations[topic][key] === after[key])) return;
  const before = Object.fromEntries(keys.map((key) => [key, annotations[topic][key]]));
  done.value = [...done.value.filter((step) => step.fit === fit), { fit, topic, before, after }];
  undone.value = [];
  edit({ topics: [[topic, after]] });
}

function move(from: typeof done, to: typeof done, side: "before" | "after"): void {
  const step = from.value.at(-1);
  if (!step || step.fit !== project.value?.fit) return;
  from.value = from.value.slice(0, -1);
  to.value = [...to.value, step];
  edit({ topics: [[step.topic, step[side]]] });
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
