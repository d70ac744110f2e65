import { signal } from "@preact/signals";
import { type Place, readPlace, SOURCES, writePlace } from "./place.ts";

/** The page's place, kept in the URL's fragment so that Back works and no server sees it. */
export const place = signal<Place>(readPlace(location.hash.slice(1)));

addEventListener("hashchange", () => {
  place.value = readPlace(location.hash.slice(1));
});

/** Goes to a place that keeps nothing of this one. `replace` adds no step to the history. */
export function goTo(next: Place = {}, { replace = false } = {}): void {
  const text = writePlace(next);
  if (text === writePlace(place.peek())) return;
  history[replace ? "replaceState" : "pushState"](null, "", `#${text}`);
  place.value = readPlace(text);
}

/** Changes some keys of the place; null removes one. */
export function navigate(change: Place, options?: { replace: boolean }): void {
  goTo({ ...place.peek(), ...change }, options);
}

/** The view and the selection, without the source. */
export function viewOnly(): Place {
  const keys = { ...place.peek() };
  for (const source of SOURCES) delete keys[source];
  return keys;
}
