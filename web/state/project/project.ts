import { computed, signal } from "@preact/signals";
import type { Saved } from "../../saved/schema.ts";
import { topicsOf } from "../../topics/sources.ts";

interface Opened {
  saved: Saved;
  /** The part of the URL that names it. */
  source: string;
  /** Stands for its history of edits, which lasts while it is open, even as an example becomes the user's own. */
  history: object;
}

export const opened = signal<Opened | null>(null);

export const explored = computed(() =>
  opened.value?.saved.kind === "topics" ? opened.value.saved : null,
);

/** Null too for a link, which has no model. */
export const project = computed(() => (explored.value?.fit ? explored.value : null));

export const topics = computed(() => explored.value && topicsOf(explored.value));

/** Stands for what is open, even as an example becomes the user's own or its documents are measured. */
export const identity = computed(() => {
  const open = explored.value;
  return open && (open.fit ? open.fit.model : open.units);
});

export const network = computed(() =>
  opened.value?.saved.kind === "network" ? opened.value.saved : null,
);
