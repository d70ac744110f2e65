import { computed, signal } from "@preact/signals";
import type { Saved } from "../saved/schema.ts";

/** What is open, and the part of the URL that names it. */
export const opened = signal<{ saved: Saved; source: string } | null>(null);

export const project = computed(() =>
  opened.value?.saved.kind === "topics" ? opened.value.saved : null,
);

export const network = computed(() =>
  opened.value?.saved.kind === "network" ? opened.value.saved : null,
);
