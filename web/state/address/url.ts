import { signal } from "@preact/signals";
import { clearProblem } from "../messages.ts";
import { remembered } from "../storage/tab.ts";
import { type Place, readPlace, SOURCES, sourceOf, writePlace } from "./place.ts";

/** The page's place, kept in the URL's fragment so that Back works and no server sees it. */
export const place = signal<Place>({});

/** Each step of the browser's history says when it was first made. */
function stamp(): void {
  if (!history.state) history.replaceState({ made: Date.now() }, "");
}

const screenOf = (at: Place): string => [sourceOf(at), at.space, at.step, at.view].join();

/** The user has gone somewhere. What went wrong on another screen or view is left behind. */
function arrive(next: Place): void {
  if (screenOf(next) !== screenOf(place.peek())) clearProblem();
  place.value = next;
}

/** Reads the place from the address, now and whenever that changes. */
export function followAddress(): void {
  const read = (): void => {
    stamp();
    arrive(readPlace(location.hash.slice(1)));
  };
  read();
  addEventListener("hashchange", read);
}

/** Goes to a place that keeps nothing of this one. `replace` adds no step to the history. */
export function goTo(next: Place = {}, { replace = false } = {}): void {
  const text = writePlace(next);
  if (text === writePlace(place.peek())) return;
  if (replace) {
    history.replaceState(history.state, "", `#${text}`);
    place.value = readPlace(text);
  } else {
    history.pushState({ made: Date.now() }, "", `#${text}`);
    arrive(readPlace(text));
  }
}

const forks = remembered<{ source: string; id: string; made: number }[]>("forks", []);

/** An example, a link or a shared page has become the user's own project. */
export function noteFork(source: string, id: string): void {
  forks.set([...forks.get(), { source, id, made: Date.now() }]);
}

/** The project that this source became after the present step of the history was made, if any. */
export function forkOf(source: string): string | undefined {
  return forks.get().find((fork) => fork.source === source && fork.made >= history.state?.made)?.id;
}

/** Changes some keys of the place; null removes one. */
export function navigate(change: Place, options?: { replace: boolean }): void {
  goTo({ ...place.peek(), ...change }, options);
}

/** The text of a box that is kept in the address, and the way to change it. */
export function typedIn(key: "search" | "list"): [string, (text: string) => void] {
  return [place.value[key] ?? "", (text) => navigate({ [key]: text }, { replace: true })];
}

/** The view and the selection, without the source. */
export function viewOnly(): Place {
  const keys = { ...place.peek() };
  for (const source of SOURCES) delete keys[source];
  return keys;
}
