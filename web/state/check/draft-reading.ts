import type { Corpus } from "../../../shared/corpus.ts";
import { isInputError } from "../../../shared/errors.ts";
import type { Project } from "../../../shared/project.ts";
import type { FormatName, ReadOptions } from "../../../shared/read-options.ts";
import { alikeTo, type Reading } from "../../../shared/reading.ts";
import type { Hooks } from "../../base/pace.ts";
import type { Source } from "../../formats/bytes/input.ts";
import { withVectorsOf } from "../../jobs/again.ts";
import { fileWorker } from "../workers.ts";

/** What a draft is read from. */
export interface Material {
  /** None when learning again from a project, whose own documents are then `given`. */
  sources: Source[];
  given: Reading | null;
  /** The project that is learned again, whose topics are to keep their ids and names. */
  from: Project | null;
  /** Files, or the documents that the project was validated on. */
  validation: Source[] | Corpus | null;
}

/** All that decides what is read. */
export interface How extends Material {
  readOptions: ReadOptions;
  /** What the user did to the stock stop list, to be done again to another language's. */
  stopEdits: { added: string[]; removed: string[] } | null;
}

export interface Read {
  how: How;
  reading: Reading;
  validation: Corpus | null;
}

/** Reads a draft's files, reusing whatever part of `last` still holds. */
export async function readDraft(how: How, last: Read | null, hooks: Hooks<number>): Promise<Read> {
  const { sources, readOptions: options, given } = how;
  const same = last?.how.sources === sources && last.how.readOptions === options;
  const reading =
    given ??
    (same
      ? last.reading
      : withVectorsOf(how.from, await fileWorker.run("read", { sources, options }, hooks)));
  if (!Array.isArray(how.validation)) return { how, reading, validation: how.validation };
  if (reading === last?.reading && how.validation === last.how.validation) return { ...last, how };
  const request = { sources: how.validation, ...alikeTo(reading, options) };
  return { how, reading, validation: (await fileWorker.run("read", request, hooks)).corpus };
}

/** A file that is given again takes its namesake's place. */
export function joined(sources: Source[], more: Source[]): Source[] {
  const names = new Set(more.map(({ name }) => name));
  return [...sources.filter(({ name }) => !names.has(name)), ...more];
}

/** More files than this are a corpus, and not companions. */
const MOST_COMPANIONS = 4;
/** Distinct words a document, from which a file is surely no list of words or titles. */
const FULL = 15;
/** Formats of counts that a table of metadata may be taken for. */
const TABLES: FormatName[] = ["wide-table", "long-table", "pairs"];
const COMPANION_ROLES = [
  "vocabulary",
  "titles",
  "metadata",
  "stop list",
  "word vectors",
  "embeddings",
];

/** Whether files that are dropped beside a draft's are a corpus of their own, and not its companions. */
export async function standAlone(
  { sources, readOptions: options, reading }: How & { reading: Reading },
  more: Source[],
  plain: ReadOptions,
  hooks: Hooks<number>,
): Promise<boolean> {
  // Loose files that are dropped on a collection of files are more of it.
  const adding =
    reading.files.filter(({ role }) => role === "texts").length > 1 &&
    !more.some(({ name }) => /\/|\.(zip|tar|tgz|tar\.gz)$/i.test(name));
  if (sources.length === 0 || (more.length > MOST_COMPANIONS && !adding)) return true;
  const read = (request: { sources: Source[]; options: ReadOptions }): Promise<Reading | null> =>
    fileWorker.run("read", request, hooks).catch((error) => {
      if (isInputError(error)) return null;
      throw error;
    });
  const together = await read({ sources: joined(sources, more), options });
  if (together) {
    const isNew = (name: string): boolean => more.some((source) => name.startsWith(source.name));
    const roles = together.files.filter(({ name }) => isNew(name)).map(({ role }) => role);
    const alike = adding && together.format === reading.format;
    const joins = (role: string): boolean =>
      COMPANION_ROLES.includes(role) || (alike && (role === "texts" || role === "unreadable"));
    const displaces = together.files.some(
      ({ name, role }) =>
        role !== "texts" && reading.files.some((old) => old.name === name && old.role === "texts"),
    );
    return roles.length === 0 || !roles.every(joins) || (adding && displaces);
  }
  // It may be a companion of the wrong length, which must be refused as such.
  const alone = await read({ sources: more, options: plain });
  if (!alone) return false;
  const { ids, documents } = alone.corpus.counts;
  const matrix = !alone.tokenizing && !TABLES.includes(alone.format);
  return matrix || ids.length >= FULL * documents;
}
