import { InputError } from "../../shared/errors.ts";
import { type Hooks, pacer } from "../base/pace.ts";
import { Cursor } from "./bytes/cursor.ts";
import type { Input, Source } from "./bytes/input.ts";
import { eachLine, headLines } from "./bytes/text.ts";
import { unpack } from "./bytes/unpack.ts";

export type Vectors = Map<string, Float32Array>;

type Keep = (word: string, vector: () => Float32Array) => void;

const MOST_DIMENSIONS = 10_000;

async function readBinary(input: Input, words: number, size: number, keep: Keep): Promise<void> {
  const cursor = new Cursor(input.chunks());
  const vector = new Float32Array(size);
  await cursor.until(10, 100);
  for (let done = 0; done < words; done++) {
    const word = await cursor.until(32, 1000);
    if (word === null || !(await cursor.fill(new Uint8Array(vector.buffer)))) {
      throw new InputError(
        `The header promises ${words} vectors, but the file ends after ${done}. Download it again.`,
        { file: input.name },
      );
    }
    keep(word.trim(), () => vector.slice());
  }
}

function readText(input: Input, size: number, headed: boolean, keep: Keep): Promise<void> {
  return eachLine(input, (text, line) => {
    if (headed && line === 1) return;
    keep(text.slice(0, Math.max(0, text.search(/[ \t]/))), () => {
      const fields = text
        .trim()
        .split(/[ \t]+/)
        .slice(1);
      const vector = Float32Array.from(fields, Number);
      // GloVe's largest set has a few "words" with spaces in them.
      if (fields.length > size && Number.isNaN(vector[0])) return new Float32Array(0);
      if (vector.length === size && vector.every(Number.isFinite)) return vector;
      throw new InputError(`Expected a word and ${size} numbers. Mend or remove the line.`, {
        file: input.name,
        line,
      });
    });
  });
}

const FEWEST_DIMENSIONS = 16;

/** Whether a file that was not said to hold word vectors plainly does, in text. */
export function looksLikeVectors({ head }: Input): boolean {
  const lines = new TextDecoder().decode(head.subarray(0, 1 << 16)).split("\n", 4);
  const rows = lines.slice(1, 3).map((line) =>
    line
      .trim()
      .split(/[ \t]+/)
      .slice(1)
      .map(Number),
  );
  return (
    lines.length > 3 &&
    rows[0].length === rows[1].length &&
    rows.every(
      (row) =>
        row.length >= FEWEST_DIMENSIONS &&
        row.every(Number.isFinite) &&
        row.some((value) => value < 0 && !Number.isInteger(value)),
    )
  );
}

/** Streams word2vec (text or binary) or GloVe vectors, and keeps those of `words`. Events are the share done. */
export async function readVectors(
  { source, words }: { source: Source; words: string[] },
  hooks: Hooks<number> = {},
): Promise<Vectors> {
  const pace = pacer(hooks);
  let read = 0;
  const [input] = await unpack([source], (bytes) => {
    read += bytes;
    return pace(Math.min(1, read / source.blob.size));
  });
  const unknown = new InputError("These are not word vectors. Give a word2vec or GloVe file.", {
    file: source.name,
  });
  if (!input) throw unknown;
  input.encoding = "utf-8";
  const [first, second = ""] = headLines(input).map((line) => line.trim());
  const header = /^(\d+)[ \t]+(\d+)$/.exec(first);
  const size = header ? Number(header[2]) : first.split(/[ \t]+/).length - 1;
  const numbers = (line: string): boolean => /^\S+([ \t]+[-+.\de]+)+$/i.test(line);
  if (size < 1 || size > MOST_DIMENSIONS || !(header || numbers(first))) throw unknown;

  const wanted = new Set(words);
  const vectors: Vectors = new Map();
  const keep: Keep = (word, parse) => {
    // A word's own spelling wins over a capitalised one; word2vec joins phrases with underscores.
    const form = wanted.has(word) ? word : word.toLowerCase().replaceAll("_", " ");
    if (!wanted.has(form) || (form !== word && vectors.has(form))) return;
    const vector = parse();
    const length = Math.hypot(...vector);
    if (length > 0 && Number.isFinite(length)) vectors.set(form, vector);
  };
  if (header && !numbers(second)) await readBinary(input, Number(header[1]), size, keep);
  else await readText(input, size, header !== null, keep);
  if (vectors.size < 2)
    throw new InputError(
      "Fewer than two of the words have a vector here. Use vectors of the same language.",
      { file: source.name },
    );
  return vectors;
}
