import { InputError } from "../../shared/errors.ts";
import type { Project } from "../../shared/project.ts";
import type { ReadOptions } from "../../shared/read-options.ts";
import { alikeTo, knownTo, type Reading } from "../../shared/reading.ts";
import type { ReadRequest } from "../corpus/read.ts";
import { readNamed } from "../jobs/read.ts";
import type { Saved } from "../saved/schema.ts";
import { notify } from "./command.ts";
import { openFile, openPaths } from "./disk.ts";

/** Reads files as the page would, with the companions that the flags name, and reports its notices. */
export async function readFiles(
  paths: string[],
  given: Partial<ReadOptions>,
  known: Partial<ReadRequest> = {},
): Promise<Reading> {
  const reading = await readNamed(openPaths, paths, given, known);
  notify(...reading.notices);
  return reading;
}

/** Reads more documents in the way that the first ones were read. */
export function readAlike(path: string, first: Reading, options: ReadOptions): Promise<Reading> {
  const alike = alikeTo(first, options);
  return readFiles([path], alike.options, alike);
}

export function readFor(project: Project, paths: string[], options: ReadOptions): Promise<Reading> {
  return readFiles(paths, options, knownTo(project));
}

export async function openAs<Kind extends Saved["kind"]>(
  kind: Kind,
  path: string,
): Promise<Extract<Saved, { kind: Kind }>> {
  const { openSaved } = await import("../saved/file.ts");
  const saved = await openSaved(await openFile(path));
  if (saved.kind === kind) return saved as Extract<Saved, { kind: Kind }>;
  const cause =
    kind === "topics"
      ? "This is a belief network. Use espalier network complete."
      : "This is a topic model. Make a network with espalier network fit.";
  throw new InputError(cause, { file: path });
}

export async function openModel(path: string): Promise<Project> {
  const project = await openAs("topics", path);
  if (!project.fit)
    throw new InputError(
      "This came from a link, which holds only each topic's top words. Ask for the full file.",
      { file: path },
    );
  return project;
}
