import { signal } from "@preact/signals";

function read(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

/** The page's place, kept in the URL's fragment so that Back works and no server sees it. */
export const place = signal<URLSearchParams>(read());

addEventListener("hashchange", () => {
  place.value = read();
});

/** Sets the given keys of the fragment; null removes one. `replace` adds no step to the history. */
export function navigate(change: Record<string, string | null>, { replace = false } = {}): void {
  const next = new URLSearchParams(place.peek());
  for (const [key, value] of Object.entries(change)) {
    if (value === null) next.delete(key);
    else next.set(key, value);
  }
  if (next.toString() === place.peek().toString()) return;
  history[replace ? "replaceState" : "pushState"](null, "", `#${next}`);
  place.value = next;
}
