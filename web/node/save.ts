import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { containerOf, contentOf } from "../saved/container.ts";
import type { Saved } from "../saved/schema.ts";
import { writeAtomically } from "./disk.ts";

/** Counts and weights gain little from a longer search for repeats. Texts gain more. */
const LEVELS = { numbers: 1, texts: 4 };

/** Writes a .espalier file, in half the time that the web's streams take, which have only one level. */
export async function writeSaved(path: string, saved: Saved): Promise<void> {
  const level = "corpus" in saved && saved.corpus?.texts ? LEVELS.texts : LEVELS.numbers;
  const gzip = createGzip({ level, memLevel: 9, chunkSize: 1 << 20 });
  const [body] = await Promise.all([gzip.toArray(), pipeline(contentOf(saved), gzip)]);
  await writeAtomically(path, containerOf(body));
}
