import { NONE } from "../../shared/read-options.ts";
import type { Reading } from "../../shared/reading.ts";
import type { Hooks } from "../base/pace.ts";
import type { Source } from "../formats/bytes/input.ts";
import { readEmbeddings, readOwnVectors, type VectorFiles } from "../vectors/own.ts";

/** A reading whose corpus carries what these files say of it. */
export async function withVectors(
  reading: Reading,
  { vectors, embeddings }: VectorFiles,
  hooks?: Hooks<number>,
): Promise<Reading> {
  if (!vectors && !embeddings) return reading;
  const corpus = { ...reading.corpus };
  const files = [...reading.files];
  if (embeddings) {
    corpus.embeddings = await readEmbeddings(embeddings, corpus.counts.documents);
    files.push({ name: embeddings.name, role: "embeddings" });
  }
  if (vectors) {
    corpus.vectors = await readOwnVectors(vectors, corpus, hooks);
    files.push({ name: vectors.name, role: "word vectors" });
  }
  return { ...reading, corpus, files };
}

export interface VectorPaths {
  vectors?: string | null;
  embeddings?: string | null;
}

/** The same for the files that `--vectors` and `--embeddings` name, which the log then names too. */
export async function withNamedVectors(
  open: (path: string) => Promise<Source>,
  reading: Reading,
  { vectors, embeddings }: VectorPaths,
): Promise<Reading> {
  const flags = {
    ...(vectors && vectors !== NONE && vectors !== "auto" && { vectors }),
    ...(embeddings && { embeddings }),
  };
  const read = await withVectors(reading, {
    vectors: flags.vectors ? await open(flags.vectors) : undefined,
    embeddings: flags.embeddings ? await open(flags.embeddings) : undefined,
  });
  if (read === reading) return reading;
  const { files = [], flags: before = {} } = reading.origin ?? {};
  return { ...read, files: reading.files, origin: { files, flags: { ...before, ...flags } } };
}
