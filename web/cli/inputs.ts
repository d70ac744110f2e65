import type { Project } from "../../shared/project.ts";
import type { ReadOptions } from "../../shared/read-options.ts";
import { alikeTo, knownTo, type Reading } from "../../shared/reading.ts";
import type { ReadRequest } from "../corpus/read.ts";
import { readNamed } from "../jobs/read.ts";
import { openPaths } from "../node/disk.ts";
import { notify } from "./command.ts";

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
