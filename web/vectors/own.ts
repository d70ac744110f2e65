import { mean, median } from "d3";
import type { Corpus } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import { type ByteRows, type OwnVectors, toBytes } from "../../shared/vectors.ts";
import type { Hooks } from "../base/pace.ts";
import { formatCount, plural } from "../base/wording.ts";
import { asBytes, type Dropped, type Input, startsWith } from "../formats/bytes/input.ts";
import { unpack } from "../formats/bytes/unpack.ts";
import { NPY_MAGIC, openNpy } from "../formats/matrix/npy.ts";
import { looksLikeVectors, readVectors } from "../formats/vectors.ts";

// The word vectors and embeddings that a user brings.

export interface VectorFiles {
  vectors?: Dropped;
  embeddings?: Dropped;
}

/** Vectors are kept for so many of a corpus's commonest words, which is more than a fit takes. */
const MOST_WORDS = 20_000;
/** A vector's length says how much its word means, up to this many times the median. */
const LONGEST = 2;
/** Among more files than this, only those whose names suggest vectors are looked into. */
const FEW = 8;
const SUGGESTIVE = /\.(vec|npy)(\.\w+)?$|glove|word2vec|fasttext/i;
/** These are costly to look into. */
const ARCHIVE = /\.(zip|tar|tgz|tar\.\w+|bz2|xz|xlsx|docx|epub)$/i;

const open = (file: Dropped): Promise<Input[]> => unpack([file], () => undefined);

/** Unlike counts or their weights, these have both signs. */
async function looksLikeEmbeddings({ name, head, chunks }: Input): Promise<boolean> {
  if (!startsWith(head, NPY_MAGIC)) return false;
  const array = await openNpy(name, chunks);
  if (array.shape.length !== 2 || array.type[0] !== "f") return false;
  for await (const values of array.values()) return values.some((value) => value < 0);
  return false;
}

async function kindOf(file: Dropped): Promise<keyof VectorFiles | null> {
  const [input, ...more] = await open(file);
  if (!input || more.length > 0) return null;
  if (await looksLikeEmbeddings(input)) return "embeddings";
  return looksLikeVectors(input) ? "vectors" : null;
}

/** Tells vectors and embeddings, by their content, from the files that they were dropped beside. */
export async function setAside(sources: Dropped[]): Promise<VectorFiles & { rest: Dropped[] }> {
  const found: VectorFiles = {};
  const suspects = sources.filter(
    ({ name }) => SUGGESTIVE.test(name) || (sources.length <= FEW && !ARCHIVE.test(name)),
  );
  for (const file of suspects) {
    // The reader of the corpus says what is wrong with a file that cannot be opened.
    const kind = await kindOf(file).catch(() => null);
    if (!kind) continue;
    if (found[kind])
      throw new InputError(`Both ${found[kind].name} and ${file.name} hold ${kind}. Give one.`);
    found[kind] = file;
  }
  const rest = sources.filter((file) => file !== found.vectors && file !== found.embeddings);
  if (rest.length === 0 && found.vectors)
    throw new InputError("These are word vectors. Give the texts or their counts too.", {
      file: found.vectors.name,
    });
  // An array that comes alone, or with a vocabulary, was meant as the counts, and is refused as such.
  if (rest.every(({ name }) => /vocab/i.test(name))) return { rest: sources };
  return { ...found, rest };
}

/** Less their mean, which in most sets outweighs what tells words apart, and all on one scale. */
function asBytesEach(vectors: Float32Array[]): ByteRows {
  const size = vectors[0].length;
  const centre = Float32Array.from(vectors[0], (_, k) => mean(vectors, (row) => row[k]) as number);
  const rows = vectors.map((row) => row.map((value, k) => value - centre[k]));
  const lengths = rows.map((row) => Math.hypot(...row));
  const longest = LONGEST * (median(lengths) as number);
  const numbers = new Float32Array(rows.length * size);
  for (const [i, row] of rows.entries())
    numbers.set(
      lengths[i] > longest ? row.map((value) => (value * longest) / lengths[i]) : row,
      i * size,
    );
  return { size, values: toBytes(numbers) };
}

/** What the last file gave, so that changing how the texts are read does not stream gigabytes again. */
let last: { file: string; asked: Set<string>; found: Map<string, Float32Array> } | undefined;

export async function readOwnVectors(
  { name, blob: given }: Dropped,
  { counts, vocabulary }: Corpus,
  hooks: Hooks<number> = {},
): Promise<OwnVectors> {
  const totals = new Float64Array(vocabulary.length);
  for (let at = 0; at < counts.ids.length; at++) totals[counts.ids[at]] += counts.values[at];
  const wanted = [...totals.keys()]
    .sort((a, b) => totals[b] - totals[a])
    .slice(0, MOST_WORDS)
    .map((word) => vocabulary[word]);
  const blob = asBytes(given);
  const modified = (given as File).lastModified;
  const file = `${name} ${blob.size} ${modified}`;
  if (!modified || last?.file !== file || !wanted.every((word) => last?.asked.has(word))) {
    const found = await readVectors({ source: { name, blob }, words: wanted }, hooks);
    last = { file, asked: new Set(wanted), found };
  }
  const { found } = last;
  const words = wanted.filter((word) => found.has(word)).sort();
  return { words, ...asBytesEach(words.map((word) => found.get(word) as Float32Array)) };
}

export async function readEmbeddings(file: Dropped, documents: number): Promise<ByteRows> {
  const refuse = (cause: string): InputError => new InputError(cause, { file: file.name });
  const [input] = await open(file);
  if (!input) throw refuse("There is nothing in it. Save the embeddings with numpy.save.");
  const array = await openNpy(file.name, input.chunks);
  const [rows, size] = array.shape;
  if (array.shape.length !== 2 || size < 2 || !/^[fi]/.test(array.type))
    throw refuse(
      `Embeddings are a row of floats for each document, and this array is of type ${array.type} and shape (${array.shape.join(", ")}). Save them so.`,
    );
  if (rows !== documents)
    throw refuse(
      `It has ${plural(rows, "row")}, but ${formatCount(documents)} documents were read. Give a row for each, empty ones too, in the order read. Splitting texts or leaving out copies changes their number.`,
    );
  const numbers = new Float32Array(rows * size);
  let at = 0;
  for await (const batch of array.values())
    for (const value of batch) {
      const [row, column] = array.fortran
        ? [at % rows, Math.floor(at / rows)]
        : [Math.floor(at / size), at % size];
      if (!Number.isFinite(Math.fround(value)))
        throw refuse(`Row ${row + 1} holds ${value}. Embed that document again, or give it zeros.`);
      numbers[row * size + column] = value;
      at++;
    }
  const values = new Int8Array(numbers.length);
  for (let first = 0; first < values.length; first += size)
    values.set(toBytes(numbers.subarray(first, first + size)), first);
  return { size, values };
}
