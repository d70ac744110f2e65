import { fileURLToPath } from "node:url";
import * as v from "valibot";
import { InputError } from "../../shared/errors.ts";
import { type OptionTable, resolveOptions } from "../../shared/option.ts";
import type { Project } from "../../shared/project.ts";
import type { Reading } from "../../shared/reading.ts";
import { RERUNS_OPTION } from "../jobs/reruns.ts";
import type { Edit } from "../jobs/steer.ts";
import { change } from "../saved/log-schema.ts";

// The API is called from JavaScript too, where no compiler has checked its arguments.

function refuse(caller: string, wanted: string, given: unknown): never {
  const cure = given instanceof Promise ? " This is a promise: await it first." : "";
  throw new InputError(`${caller} needs ${wanted}.${cure}`);
}

export function checkedModel(caller: string, given: Project): Project {
  const sound = given?.kind === "topics" && given.fit?.model?.weights;
  return sound ? given : refuse(caller, "a model, as fit or open gives", given);
}

export function checkedReading(caller: string, given: Reading): Reading {
  return given?.corpus?.counts ? given : refuse(caller, "a reading, as read gives", given);
}

export function checkPath(caller: string, given: string): string {
  if ((given as unknown) instanceof URL) return fileURLToPath(given);
  return typeof given === "string" && given !== ""
    ? given
    : refuse(caller, "the path of a file", given);
}

export function checkSources<File>(given: File[]): File[] {
  const isFile = (file: unknown): boolean =>
    typeof file === "string" || (typeof file === "object" && file !== null && "blob" in file);
  const sound = Array.isArray(given) && given.every(isFile);
  return sound ? given : refuse("read", "a list of paths, or of { name, blob }", given);
}

/** Refuses a bad value by its key, and warns of a key that is in neither the table nor `others`. */
export function checkOptions(
  caller: string,
  given: object,
  table: OptionTable,
  others: string[] = [],
): void {
  if (typeof given !== "object" || given === null || given instanceof Promise)
    refuse(caller, "its options as an object", given);
  resolveOptions(table, given as Record<string, unknown>, (_, key) => `The option ${key}`);
  for (const key of Object.keys(given)) {
    if (!Object.hasOwn(table, key) && !others.includes(key))
      process.emitWarning(`${caller} has no option "${key}", so it is ignored.`, "EspalierWarning");
  }
}

const texts = v.optional(v.record(v.pipe(v.string(), v.digits()), v.string()));

const EDIT = v.strictObject({
  ...change.entries,
  ...v.entriesFromList(["name", "note"], texts),
  ...v.entriesFromList(["hide", "show"], change.entries.split),
  reruns: v.nullish(v.number()),
});

export function checkedEdit(caller: string, given: Edit): Edit {
  const { issues } = v.safeParse(EDIT, given);
  if (issues)
    throw new InputError(
      `${caller} cannot use ${v.getDotPath(issues[0]) ?? "these edits"}. ${issues[0].message}.`,
    );
  resolveOptions({ reruns: RERUNS_OPTION }, given);
  return given;
}
