import { signal } from "@preact/signals";
import type { ComponentType, JSX } from "preact";

/** A screen whose script is fetched when it is first shown, so that the first screen stays light. */
export function later(load: () => Promise<ComponentType>): () => JSX.Element {
  const state = signal<{ Screen?: ComponentType; error?: unknown }>({});
  let asked = false;
  return () => {
    const { Screen, error } = state.value;
    if (error) throw error;
    if (Screen) return <Screen />;
    if (!asked) {
      asked = true;
      load().then(
        (loaded) => (state.value = { Screen: loaded }),
        (thrown) => (state.value = { error: thrown }),
      );
    }
    return <main class="page" aria-busy="true" />;
  };
}
