import { FORMAT_VERSION } from "./marks.ts";
import { fromVersion1 } from "./version-1.ts";
import { fromVersion2 } from "./version-2.ts";

/** Each takes a value of its version to the next. */
const STEPS: Record<number, (value: { kind?: unknown }) => unknown> = {
  1: fromVersion1,
  2: fromVersion2,
};

/**
 * Brings what a file, a link or the browser's storage holds up to today's version. Its `kind` says
 * what it is. The result is still to be checked, and is null if the value was not of that version.
 */
export function migrate(version: number, value: unknown): unknown {
  let current = value;
  try {
    for (let from = version; from < FORMAT_VERSION; from++)
      current = STEPS[from](current as object);
  } catch {
    return null;
  }
  return current;
}
