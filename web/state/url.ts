import { signal } from "@preact/signals";

function read(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

/** The page's place, kept in the URL's fragment so that Back works and no server sees it. */
export const place = signal<URLSearchParams>(read());

addEventListener("hashchange", () => {
  place.value = read();
});

function show(next: URLSearchParams, replace: boolean): void {
  if (next.toString() === place.peek().toString()) return;
  history[replace ? "replaceState" : "pushState"](null, "", `#${next}`);
  place.value = next;
}

/** Sets the given keys of the fragment; null removes one. `replace` adds no step to the history. */
export function navigate(change: Record<string, string | null>, { replace = false } = {}): void {
  const next = new URLSearchParams(place.peek());
  for (const [key, value] of Object.entries(change)) {
    if (value === null) next.delete(key);
    else next.set(key, value);
  }
  show(next, replace);
}

/** Goes to a place that keeps nothing of this one. */
export function goTo(keys: Record<string, string> | string = {}, { replace = false } = {}): void {
  show(new URLSearchParams(keys), replace);
}

/** The keys that say where the open project comes from. */
export const SOURCES = ["project", "example", "model", "open", "shared"] as const;

/** The view and the selection, without the source. */
export function viewOnly(): URLSearchParams {
  const keys = new URLSearchParams(place.peek());
  for (const source of SOURCES) keys.delete(source);
  return keys;
}
