import { closeSync, constants, openSync, readSync, type Stats, statSync } from "node:fs";
import { access, readdir, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "../../shared/errors.ts";
import type { Bytes, Source } from "../formats/bytes/input.ts";
import { isSaved } from "../saved/marks.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "There is no such file or folder. Check the path.",
  ENOTDIR: "There is no such file or folder. Check the path.",
  EACCES: "Permission is denied. Choose another path, or change its permissions.",
  EPERM: "Permission is denied. Choose another path, or change its permissions.",
  EROFS: "The disk is read-only. Choose another path.",
  EISDIR: "This is a folder. Give the name of a file.",
  ENOSPC: "The disk is full. Free some space, or choose another path.",
};

function refuse(file: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    throw error.code ? new InputError(CAUSES[error.code] ?? error.message, { file }) : error;
  };
}

/** For small calls to the disk, which cost many times more when they go through Node's threads. */
function now<T>(path: string, call: () => T): T {
  try {
    return call();
  } catch (error) {
    return refuse(path)(error as NodeJS.ErrnoException);
  }
}

/** A range of a file, read on demand. */
function range(path: string, start: number, size: number): Bytes {
  const arrayBuffer = async (): Promise<ArrayBuffer> => {
    const file = now(path, () => openSync(path, "r"));
    try {
      const bytes = new Uint8Array(size);
      now(path, () => readSync(file, bytes, 0, size, start));
      return bytes.buffer;
    } finally {
      closeSync(file);
    }
  };
  return {
    size,
    slice: (from = 0, to = size) =>
      range(path, start + Math.min(from, size), Math.max(0, Math.min(to, size) - from)),
    arrayBuffer,
    text: async () => new TextDecoder().decode(await arrayBuffer()),
  };
}

/** The same for every path that leads to a file, until the file changes. */
const identify = ({ dev, ino, mtimeMs }: Stats): string => `${dev} ${ino} ${mtimeMs}`;

/** Every file that this process has read, and the one that it is going to write over. */
const inputs = new Map<string, Source>();
let target: { file: string; model: boolean } | undefined;

/** Only a model may take the place of an input, and only of the model that it was made from. */
async function checkReplaceable({ name, blob }: Source, model: boolean): Promise<void> {
  if (model && (await isSaved("", blob.slice(0, 16)))) return;
  throw new InputError("This is one of the inputs, and would be lost. Save to another file.", {
    file: name,
  });
}

export async function openFile(path: string): Promise<Source> {
  const found = now(path, () => statSync(path));
  // A pipe cannot be read twice.
  if (!found.isFile())
    return { name: path, blob: new Blob([await readFile(path).catch(refuse(path))]) };
  const source = { name: path, blob: range(path, 0, found.size) };
  inputs.set(identify(found), source);
  if (target?.file === identify(found)) await checkReplaceable(source, target.model);
  return source;
}

/** The files at these paths, with folders opened all the way down. */
export async function openPaths(paths: string[]): Promise<Source[]> {
  const sources: Source[] = [];
  for (const path of new Set(paths)) {
    if (!now(path, () => statSync(path)).isDirectory()) {
      sources.push(await openFile(path));
      continue;
    }
    const entries = (await readdir(path, { withFileTypes: true }).catch(refuse(path))).filter(
      ({ name }) => !name.startsWith("."),
    );
    for (const source of await openPaths(entries.map(({ name }) => join(path, name)).sort()))
      sources.push(source);
  }
  return sources;
}

/** Fails now, and not after the work, if the file could not be written or has been read as an input. */
export async function checkTarget(path: string, model: boolean): Promise<void> {
  const existing = await stat(path).catch((error) =>
    error.code === "ENOENT" ? null : refuse(path)(error),
  );
  if (existing?.isDirectory() || /[\\/]$/.test(path))
    throw new InputError(CAUSES.EISDIR, { file: path });
  if (existing) await access(path, constants.W_OK).catch(refuse(path));
  if (existing && !existing.isFile()) return;
  const folder = dirname(existing ? await realpath(path) : path);
  await access(folder, constants.W_OK | constants.X_OK).catch(refuse(folder));
  const input = existing && inputs.get(identify(existing));
  if (input) await checkReplaceable(input, model);
}

/** Checks a command's output, and from now on refuses to open it as an input. */
export async function reserveTarget(path: string, model: boolean): Promise<void> {
  await checkTarget(path, model);
  const existing = await stat(path).catch(() => null);
  target = existing?.isFile() ? { file: identify(existing), model } : undefined;
}

/** Writes beside the target and then renames, so that the target is always whole. */
export async function writeAtomically(path: string, content: Blob | Uint8Array): Promise<void> {
  const bytes = ArrayBuffer.isView(content) ? content : content.stream();
  const existing = await stat(path).catch(() => null);
  if (existing && !existing.isFile()) return writeFile(path, bytes).catch(refuse(path));
  const real = existing ? await realpath(path) : path;
  const temporary = `${real}.${process.pid}.partial`;
  try {
    await writeFile(temporary, bytes, { flush: true, mode: existing?.mode });
    await rename(temporary, real);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    refuse(path)(error as NodeJS.ErrnoException);
  }
}
