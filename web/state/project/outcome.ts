import { computed, signal } from "@preact/signals";
import type { Change } from "../../../shared/changes.ts";
import type { Project } from "../../../shared/project.ts";
import {
  type Difference,
  describeCover,
  describeDescent,
  describeRest,
  differences,
  newcomers,
} from "../../editing/differences.ts";
import { topicsOf } from "../../topics/sources.ts";
import { project } from "./project.ts";

// What the last edit, or learning again, did to the topics.

export interface Outcome {
  label: string;
  /** A sentence on the rest of the model. */
  summary: string;
  /** The model that it led to, and the length of the log then. */
  fit: Project["fit"];
  steps: number;
  differences: Difference[];
  gone: { id: number; name: string; share?: number | null }[];
}

const latest = signal<Outcome | null>(null);

export function announceEdit(
  label: string,
  base: Project,
  edited: Project,
  change: Change,
): Outcome {
  const [before, after] = [topicsOf(base), topicsOf(edited)];
  const found = differences(before, after, change);
  latest.value = {
    label,
    summary: describeCover(after, change) + describeRest(before, after, found),
    fit: edited.fit,
    steps: edited.log.length,
    differences: found,
    gone: before.all.filter(({ id }) => !after.node(id)),
  };
  return latest.value;
}

/** Lists the topics that came and went in a project that has just been learned again. */
export function announceDescent(learned: Project): void {
  const step = learned.log.at(-1);
  if (!step?.fit?.again) return;
  const topics = topicsOf(learned);
  latest.value = {
    label: "Learned again",
    summary: describeDescent(topics, step),
    fit: learned.fit,
    steps: learned.log.length,
    differences: newcomers(topics, step.came),
    gone: step.went,
  };
}

/** What the last edit did, for as long as it is the last. */
export const outcome = computed(() => {
  const [open, last] = [project.value, latest.value];
  return open?.fit === last?.fit && open?.log.length === last?.steps ? last : null;
});

export function dismissOutcome(): void {
  latest.value = null;
}
