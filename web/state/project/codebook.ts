import { computed, signal } from "@preact/signals";
import { plural } from "../../base/wording.ts";
import { annotated, sameName, type Written } from "../../editing/annotate.ts";
import {
  codebookOf,
  codebookText,
  linesOf,
  parseCodebook,
  type Revision,
} from "../../editing/codebook.ts";
import type { Source } from "../../formats/bytes/input.ts";
import { attempt } from "../messages.ts";
import { fileWorker } from "../workers.ts";
import { commit } from "./history.ts";
import { opened, topics } from "./project.ts";
import { steer } from "./steering.ts";

// A codebook that is being written, and is not yet applied.

const pending = signal<{ of?: object; text: string; shown?: ReturnType<typeof linesOf> } | null>(
  null,
);

/** It outlasts a look at another view. Null while the open project's own codebook is shown. */
export const typed = computed(() =>
  pending.value?.of === opened.value?.history ? pending.value : null,
);

export function setTyped(text: string | null): void {
  const shown = typed.value?.shown ?? (topics.value ? linesOf(topics.value) : []);
  pending.value = text === null ? null : { of: opened.value?.history, text, shown };
}

export async function revise({
  renamed,
  ...change
}: Revision & { cover?: boolean }): Promise<boolean> {
  const written: Written = renamed.map(({ id, name }) => [id, { name }]);
  if (change.disband.length + change.codebook.length > 0) return steer(change, written);
  commit(`Rename ${plural(written.length, "theme")}`, (open) => annotated(open, written));
  return true;
}

/** A file of more bytes than this is a corpus. */
const LARGEST = 20_000;

export function mayBeCodebook(sources: Source[]): boolean {
  return sources.length === 1 && sources[0].blob.size <= LARGEST;
}

/** Adds a file's categories to those that are written, for the user to look over and apply. */
export async function importCodebook([source]: Source[]): Promise<void> {
  await attempt("Reading", async () => {
    const imported = parseCodebook(await fileWorker.run("text", source), source.name);
    const written = typed.value?.text ?? codebookText(topics.value ? codebookOf(topics.value) : []);
    const replaced = (line: string): boolean =>
      imported.some(({ name }) => sameName(line.split(":")[0].trim(), name));
    const kept = written.split("\n").filter((line) => line.trim() && !replaced(line));
    setTyped([...kept, codebookText(imported).trimEnd()].join("\n"));
  });
}

/** Has the browser ask before a codebook that is being typed is left. */
export function guardCodebook(): void {
  addEventListener("beforeunload", (event) => {
    if (typed.value?.text.trim()) event.preventDefault();
  });
}
