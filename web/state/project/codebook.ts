import { computed, signal } from "@preact/signals";
import { plural } from "../../base/wording.ts";
import {
  codebookOf,
  codebookText,
  parseCodebook,
  type Revision,
  sameName,
} from "../../editing/codebook.ts";
import type { Source } from "../../formats/bytes/input.ts";
import { attempt } from "../messages.ts";
import { fileWorker } from "../workers.ts";
import { commit } from "./history.ts";
import { applyPatch, type Patch } from "./patch.ts";
import { opened, topics } from "./project.ts";
import { steer } from "./steering.ts";

// A codebook that is being written, and is not yet applied.

const pending = signal<{ of: object | undefined; text: string } | null>(null);

/** It outlasts a look at another view. Null while the open project's own codebook is shown. */
export const typed = computed(() =>
  pending.value?.of === opened.value?.history ? (pending.value?.text ?? null) : null,
);

export function setTyped(text: string | null): void {
  pending.value = text === null ? null : { of: opened.value?.history, text };
}

export async function revise({ renamed, ...change }: Revision): Promise<boolean> {
  const nodes = renamed.map(({ id, name }): Patch["nodes"][number] => [id, { name }]);
  commit(`Rename ${plural(nodes.length, "theme")}`, (open) =>
    applyPatch(open, { fields: {}, nodes }),
  );
  return change.disband.length + change.codebook.length === 0 || steer(change);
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
    const written = typed.value ?? codebookText(topics.value ? codebookOf(topics.value) : []);
    const replaced = (line: string): boolean =>
      imported.some(({ name }) => sameName(line.split(":")[0].trim(), name));
    const kept = written.split("\n").filter((line) => line.trim() && !replaced(line));
    setTyped([...kept, codebookText(imported).trimEnd()].join("\n"));
  });
}

addEventListener("beforeunload", (event) => {
  if (typed.value?.trim()) event.preventDefault();
});
