import { resolveOptions } from "../../shared/option.ts";
import {
  COMPANION_OPTIONS,
  NONE,
  READ_OPTIONS,
  type ReadOptions,
} from "../../shared/read-options.ts";
import type { Reading } from "../../shared/reading.ts";
import { type ReadRequest, readCorpus } from "../corpus/read.ts";
import type { Source } from "../formats/bytes/input.ts";

/** Reads files as the page does, with the companions that the options name. `open` finds paths. */
export async function readNamed(
  open: (paths: string[]) => Promise<Source[]>,
  files: (string | Source)[],
  given: Partial<ReadOptions>,
  known: Partial<ReadRequest> = {},
): Promise<Reading> {
  const options = resolveOptions(READ_OPTIONS, given);
  const held = files.filter((file) => typeof file !== "string");
  const named = Object.keys(COMPANION_OPTIONS)
    .flatMap((key) => options[key as keyof typeof COMPANION_OPTIONS] ?? [])
    .filter((path) => path !== NONE && !held.some(({ name }) => name === path));
  const opened = await open([...files.filter((file) => typeof file === "string"), ...named]);
  return readCorpus({ ...known, sources: [...opened, ...held], options });
}
