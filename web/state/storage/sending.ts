import { computed, signal } from "@preact/signals";
import type { Part } from "../../saved/withhold.ts";
import { opened } from "../project/project.ts";

/** How a project's copies are to differ from it. It is kept in this browser, and is no part of the project. */
export interface Sending {
  without: readonly Part[];
  /** Words that a copy without the texts is to lack. */
  names: readonly string[];
  title?: string;
}

const keyOf = (id: string): string => `espalier-sending-${id}`;

function stored(id: string): Sending | null {
  try {
    return JSON.parse(localStorage.getItem(keyOf(id)) ?? "null");
  } catch {
    return null;
  }
}

export function storeSending(id: string, chosen: Sending | null): void {
  try {
    if (chosen) localStorage.setItem(keyOf(id), JSON.stringify(chosen));
    else localStorage.removeItem(keyOf(id));
  } catch {
    // The choice then lasts as long as the page.
  }
}

const last = signal<{ of?: object; chosen: Sending }>({ chosen: { without: [], names: [] } });

/** For the open project. One with no choice of its own leaves out the parts that the last one did. */
export const sending = computed((): Sending => {
  const [open, { of, chosen }] = [opened.value, last.value];
  if (!open || open.history === of) return chosen;
  return stored(open.saved.id) ?? { without: chosen.without, names: [] };
});

export function chooseSending(change: Partial<Sending>): void {
  const [open, chosen] = [opened.value, { ...sending.value, ...change }];
  if (open) storeSending(open.saved.id, chosen);
  last.value = { of: open?.history, chosen };
}
