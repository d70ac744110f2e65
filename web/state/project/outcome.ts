import { computed, signal } from "@preact/signals";
import type { Project } from "../../../shared/project.ts";
import { type Outcome, outcomeOf } from "../../editing/outcome.ts";
import { project } from "./project.ts";

// What the last edit, or learning again, did to the topics.

/** With the model that it led to, and the length of the log then. */
const latest = signal<(Outcome & { label: string; fit: Project["fit"]; steps: number }) | null>(
  null,
);

export function announce(label: string, before: Project, after: Project): Outcome {
  latest.value = { ...outcomeOf(before, after), label, fit: after.fit, steps: after.log.length };
  return latest.value;
}

/** For as long as it is the last. */
export const outcome = computed(() => {
  const [open, last] = [project.value, latest.value];
  return open?.fit === last?.fit && open?.log.length === last?.steps ? last : null;
});

export function dismissOutcome(): void {
  latest.value = null;
}
