import type { WordVectors } from "../../shared/vectors.ts";

/** A vector for each WordPiece: whole words, their beginnings, and continuations marked by `##`. */
export interface Table {
  size: number;
  /** What a step of `values` is worth, such that a piece's mean length is 1. */
  step: number;
  values: Int8Array;
  rows: Map<string, number>;
}

const HEADER = 12;
const LONGEST_PIECE = 18;
/** Letters to a piece, below which a word was spelled out rather than recognised. */
const TELLING = 3.5;

/** Reads what tools/build/vectors.mjs writes: the counts of pieces and dimensions, the step, the values, the pieces. */
export function parseTable(bytes: Uint8Array): Table {
  const header = new DataView(bytes.buffer, bytes.byteOffset, HEADER);
  const size = header.getUint32(4, true);
  const values = new Int8Array(
    bytes.buffer,
    bytes.byteOffset + HEADER,
    header.getUint32(0, true) * size,
  );
  const pieces = new TextDecoder().decode(bytes.subarray(HEADER + values.length)).split("\n");
  const rows = new Map<string, number>();
  for (let row = 0; row < pieces.length; row++) rows.set(pieces[row], row);
  return { size, step: header.getFloat32(8, true), values, rows };
}

/** The rows of a word or phrase, each the longest piece that fits. None if it is not in Latin letters. */
function piecesOf({ rows }: Table, word: string): number[] {
  const whole = rows.get(word);
  if (whole !== undefined) return [whole];
  const plain = word.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  const found: number[] = [];
  for (const part of plain.split(/[^\p{L}\p{N}]+/u))
    for (let start = 0, end = 0; start < part.length; start = end) {
      let row: number | undefined;
      for (end = Math.min(part.length, start + LONGEST_PIECE); end > start; end--) {
        row = rows.get((start > 0 ? "##" : "") + part.slice(start, end));
        if (row !== undefined) break;
      }
      if (row === undefined) return [];
      found.push(row);
    }
  return found;
}

function recognised(word: string, pieces: number[]): boolean {
  return pieces.length === 1 || (pieces.length > 1 && word.length >= TELLING * pieces.length);
}

export function knows(table: Table, word: string): boolean {
  return recognised(word, piecesOf(table, word));
}

/** A word's vector is the sum of its pieces over the root of their number. Its length says how much it means. */
export function lookUp(table: Table, words: readonly string[]): WordVectors {
  const { size, step } = table;
  const values = new Float32Array(words.length * size);
  const known = new Uint8Array(words.length);
  for (let word = 0; word < words.length; word++) {
    const pieces = piecesOf(table, words[word]);
    const scale = step / Math.sqrt(pieces.length);
    for (const row of pieces)
      for (let k = 0; k < size; k++)
        values[word * size + k] += scale * table.values[row * size + k];
    known[word] = Number(recognised(words[word], pieces));
  }
  return { size, values, known };
}
