import {
  closeSync,
  constants,
  openSync,
  readSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { access, readdir, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { Socket } from "node:net";
import { basename, dirname, join } from "node:path";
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
  EDQUOT: "Your share of the disk is full. Free some space, or choose another path.",
  EFBIG: "The file may not grow so large here. Choose another path.",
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

/** A file that is being written: its own name, and the id of the process that writes it. */
const PARTIAL = /^(.*)\.(\d+)\.partial$/s;

/** The files at these paths, with folders opened all the way down. */
export async function openPaths(paths: string[]): Promise<Source[]> {
  const sources: Source[] = [];
  for (const path of new Set(paths)) {
    if (!now(path, () => statSync(path)).isDirectory()) {
      sources.push(await openFile(path));
      continue;
    }
    const entries = (await readdir(path, { withFileTypes: true }).catch(refuse(path))).filter(
      ({ name }) => !name.startsWith(".") && !PARTIAL.test(name),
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

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/** A process that was killed outright could not tidy up, so the next to write the same file does. */
async function removeLeftovers(path: string): Promise<void> {
  for (const name of await readdir(dirname(path))) {
    const [, whose, pid] = PARTIAL.exec(name) ?? [];
    if (whose === basename(path) && hasEnded(Number(pid))) await rm(join(dirname(path), name));
  }
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Until the function that it gives is called, the process does not end without removing a file. */
function removeAtEnd(path: string): () => void {
  const remove = (): void => rmSync(path, { force: true });
  const end = (signal: NodeJS.Signals): void => {
    // Whoever else listens has decided that this signal does not end the process.
    if (process.listenerCount(signal) > 1) return;
    remove();
    release();
    process.kill(process.pid, signal);
  };
  const release = (): void => {
    process.off("exit", remove);
    for (const signal of SIGNALS) process.off(signal, end);
  };
  process.on("exit", remove);
  for (const signal of SIGNALS) process.prependListener(signal, end);
  return release;
}

/** Writes beside the target and then renames, so that the target is always whole. */
export async function writeAtomically(path: string, content: Blob | Uint8Array): Promise<void> {
  const bytes = ArrayBuffer.isView(content) ? content : content.stream();
  const existing = await stat(path).catch(() => null);
  if (existing && !existing.isFile()) return writeFile(path, bytes).catch(refuse(path));
  const real = existing ? await realpath(path) : path;
  const temporary = `${real}.${process.pid}.partial`;
  await removeLeftovers(real).catch(() => undefined);
  const release = removeAtEnd(temporary);
  try {
    await writeFile(temporary, bytes, { flush: true, mode: existing?.mode });
    await rename(temporary, real);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    refuse(path)(error as NodeJS.ErrnoException);
  } finally {
    release();
  }
}

/** Writes all of a text to standard output, or fails. A reader such as `head` may leave early. */
export async function print(text: string): Promise<void> {
  const name = "Standard output";
  // To a file, Node's own stream writes once and does not look at how much was taken.
  if (!(process.stdout instanceof Socket)) return now(name, () => writeFileSync(1, text));
  const { stdout } = process;
  stdout.on("error", () => undefined);
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) =>
    stdout.write(text, resolve),
  );
  if (error && error.code !== "EPIPE") refuse(name)(error);
}
