import { computed, signal } from "@preact/signals";
import type { Category } from "../../../shared/changes.ts";
import { plural } from "../../base/wording.ts";
import { annotated, sameName, type Written } from "../../editing/annotate.ts";
import {
  codebookOf,
  codebookText,
  linesOf,
  parseCodebook,
  type Revision,
  readLine,
} from "../../editing/codebook.ts";
import type { Source } from "../../formats/bytes/input.ts";
import { attempt } from "../messages.ts";
import { fileWorker } from "../workers.ts";
import { withGuides } from "./guides.ts";
import { commit } from "./history.ts";
import { opened, project, topics } from "./project.ts";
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
  commit(`Rename ${plural(written.length, "theme")}`, (open) =>
    withGuides(open, annotated(open, written)),
  );
  return true;
}

/** A file of more bytes than this is a corpus. */
const LARGEST = 20_000;

export function mayBeCodebook(sources: Source[]): boolean {
  return sources.length === 1 && sources[0].blob.size <= LARGEST;
}

/** What is written, or else the themes' lines, with their codes' words as those are now. */
export function writtenText(): string {
  const codes = project.value?.coding?.codes ?? [];
  const lines = (topics.value ? codebookOf(topics.value) : []).map((line) => {
    const code = line.seeds.length > 0 && codes.find(({ name }) => sameName(name, line.name));
    return code ? { ...line, seeds: code.seeds } : line;
  });
  return typed.value?.text ?? codebookText(lines).trimEnd();
}

/** Adds categories to those that are written, for the user to look over and apply. */
export function offerAsGuides(categories: Category[]): void {
  const replaced = (line: string): boolean =>
    categories.some(({ name }) => sameName(name, readLine(line)?.name ?? ""));
  const kept = writtenText()
    .split("\n")
    .filter((line) => line.trim() && !replaced(line));
  setTyped([...kept, codebookText(categories).trimEnd()].join("\n"));
}

export async function importCodebook([source]: Source[]): Promise<void> {
  await attempt("Reading", async () =>
    offerAsGuides(parseCodebook(await fileWorker.run("text", source), source.name)),
  );
}

/** Has the browser ask before a codebook that is being typed is left. */
export function guardCodebook(): void {
  addEventListener("beforeunload", (event) => {
    if (typed.value?.text.trim()) event.preventDefault();
  });
}
