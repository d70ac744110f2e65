import { computed, signal } from "@preact/signals";
import { draft, restoring } from "../check/draft.ts";
import { wantedSource } from "../project/open.ts";
import { opened } from "../project/project.ts";
import { running } from "../runs/runs.ts";
import { place } from "./url.ts";

export const screen = computed(() => {
  if (running.value) return running.value.kind === "topics" ? "learn" : "networks";
  if (place.value.step === "check" && draft.value) return "check";
  if (restoring.value) return "opening";
  if (!wantedSource.value) return place.value.space === "networks" ? "networks" : "arrive";
  if (opened.value?.source !== wantedSource.value) return "opening";
  return opened.value.saved.kind === "topics" ? "explore" : "networks";
});

/** For an iframe: the views without the app around them. */
export const embedded = computed(() => Boolean(place.value.embed));

/** The reader of a shared page has asked to work on it. */
export const working = signal(false);

/** A shared page opens for reading, with nothing in the way that would change it. */
export const reading = computed(
  () => embedded.value || (Boolean(place.value.shared) && !working.value),
);
