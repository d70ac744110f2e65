import type { Corpus } from "../../shared/corpus.ts";
import type { OwnVectors, VectorKind, Vectors, WordVectors } from "../../shared/vectors.ts";
import { englishTable } from "./english.ts";
import { knows, lookUp, type Table } from "./table.ts";

// Which vectors a corpus is learned with: the user's own, or else the English ones where they apply.

/** The part of the tokens that the table must know. English has 0.75 or more, and its neighbours under 0.5. */
const LEAST_KNOWN = 0.6;
/** So many entries of the counts are asked. */
const ASKED = 3000;

/** Below this many tokens, counts alone miss topics that vectors would find. */
export const SMALL = 30_000;

export interface VectorSource {
  kind: VectorKind;
  /** Whether something is known of a word beside its counts. */
  knows(word: string): boolean;
  vectorsOf(words: string[]): Vectors;
}

function isEnglish(table: Table, { counts, vocabulary }: Corpus): boolean {
  const { ids, values } = counts;
  let [known, all] = [0, 0];
  for (let at = 0; at < ids.length; at += Math.ceil(ids.length / ASKED)) {
    all += values[at];
    if (knows(table, vocabulary[ids[at]])) known += values[at];
  }
  return known > LEAST_KNOWN * all;
}

function ownVectors(own: OwnVectors, rows: Map<string, number>, words: string[]): WordVectors {
  const { size } = own;
  const values = new Float32Array(words.length * size);
  for (const [i, word] of words.entries()) {
    const row = rows.get(word);
    if (row !== undefined) values.set(own.values.subarray(row * size, (row + 1) * size), i * size);
  }
  return { size, values, known: Uint8Array.from(words, (word) => Number(rows.has(word))) };
}

async function wordSource(corpus: Corpus): Promise<VectorSource | null> {
  const own = corpus.vectors;
  if (own) {
    const rows = new Map(own.words.map((word, row) => [word, row]));
    return {
      kind: "words",
      knows: (word) => rows.has(word),
      vectorsOf: (words) => ({
        kind: "words",
        words: ownVectors(own, rows, words),
        documents: null,
      }),
    };
  }
  const table = await englishTable();
  if (!table || !isEnglish(table, corpus)) return null;
  return {
    kind: "english",
    knows: (word) => knows(table, word),
    vectorsOf: (words) => ({ kind: "english", words: lookUp(table, words), documents: null }),
  };
}

/** Null where none apply. */
export async function vectorSource(corpus: Corpus): Promise<VectorSource | null> {
  const words = await wordSource(corpus);
  const documents = corpus.embeddings;
  if (!documents) return words;
  return {
    kind: "embeddings",
    knows: () => true,
    vectorsOf: (some) => ({
      kind: "embeddings",
      words: words?.vectorsOf(some).words ?? null,
      documents,
    }),
  };
}
