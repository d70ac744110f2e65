import { flagsOf } from "../../shared/changes.ts";
import { resolveOptions } from "../../shared/option.ts";
import {
  COMPANION_OPTIONS,
  NONE,
  READ_OPTIONS,
  type ReadOptions,
} from "../../shared/read-options.ts";
import type { Reading } from "../../shared/reading.ts";
import { type Hooks, within } from "../base/pace.ts";
import { isIdHeading, type SheetRows } from "../codes/sheet.ts";
import { type ReadRequest, readCorpus } from "../corpus/read.ts";
import { blobChunks, openInput, type Source } from "../formats/bytes/input.ts";
import { chooseEncoding, wholeText } from "../formats/bytes/text.ts";
import { readRows } from "../formats/table/rows.ts";
import { allNotices } from "../notices/read.ts";
import { setAside } from "../vectors/own.ts";
import { withVectors } from "./vectors.ts";

/** Word vectors and embeddings among the files are read last, since the corpus says what is wanted of them. */
async function readAll(request: ReadRequest, hooks: Hooks<number> = {}): Promise<Reading> {
  const { rest, ...beside } = await setAside(request.sources);
  const end = beside.vectors ? 0.2 : 1;
  const reading = await readCorpus({ ...request, sources: rest }, within(hooks, 0, end));
  return withVectors(reading, beside, within(hooks, end, 1));
}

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
  const read = await readAll({ ...known, sources: [...opened, ...held], options });
  const reading = { ...read, notices: allNotices(read) };
  // No flag says to read as some model's texts were read.
  if (known.tokenizing) return reading;
  const names = files.map((file) => (typeof file === "string" ? file : file.name));
  return { ...reading, origin: { files: names, flags: flagsOf(READ_OPTIONS, options) } };
}

/** Reads what was dropped on the page. A folder is logged by its name, and not file by file. */
export async function readDropped(request: ReadRequest, hooks: Hooks<number>): Promise<Reading> {
  const files = [...new Set(request.sources.map(({ name }) => name.split("/")[0]))];
  const flags = flagsOf(READ_OPTIONS, resolveOptions(READ_OPTIONS, request.options));
  return { ...(await readAll(request, hooks)), origin: { files, flags } };
}

/** A file's text, in whichever encoding it has. */
export async function readText({ name, blob }: Source): Promise<string> {
  const input = await openInput(name, () => blobChunks(blob, () => undefined), blob);
  await chooseEncoding(input, null);
  return wholeText(input);
}

/** A table of answers. */
export async function readSheet(source: Source): Promise<SheetRows> {
  return { file: source.name, rows: await readRows(source, (cells) => cells.some(isIdHeading)) };
}
