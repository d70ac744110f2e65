import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { byContent } from "../setup/cache.mjs";
import { CACHE, ROOT, SetupError, say } from "../setup/shell.mjs";
import { principalComponents } from "./components.mjs";

const MODEL = "sentence-transformers/all-MiniLM-L6-v2";
const REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41";
const SHA256 = {
  "vocab.txt": "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
  "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
};
const TENSOR = "embeddings.word_embeddings.weight";
const DIMENSIONS = 128;
/** The first components tell how common a piece is, and not what it is about. */
const SKIPPED = 3;
const PATIENCE_MINUTES = 10;

export const TABLE = "build/vectors/english.bin";

class Unreachable extends Error {}

const isPinned = (name, bytes) => createHash("sha256").update(bytes).digest("hex") === SHA256[name];

/** @type {(name: string) => Promise<Buffer>} */
async function download(name) {
  const hub = process.env.HF_ENDPOINT ?? "https://huggingface.co";
  say(`Fetching ${name} of ${MODEL}`);
  try {
    const response = await fetch(`${hub}/${MODEL}/resolve/${REVISION}/${name}`, {
      signal: AbortSignal.timeout(60_000 * PATIENCE_MINUTES),
    });
    if (!response.ok) throw new Error(`status ${response.status}`);
    const bytes = Buffer.from(await response.arrayBuffer());
    if (!isPinned(name, bytes)) throw new Error(`${name} has the wrong checksum`);
    return bytes;
  } catch (error) {
    throw new Unreachable(`${hub}: ${error.cause?.code ?? error.message}`);
  }
}

/** @type {(name: string) => Promise<Buffer>} From the user's folder, or else the cache, or else the hub. */
async function modelFile(name) {
  const own = process.env.ESPALIER_MODEL;
  const folder = own || join(CACHE, `model-${REVISION}`);
  const path = join(folder, name);
  const kept = existsSync(path) ? readFileSync(path) : undefined;
  if (kept && isPinned(name, kept)) return kept;
  if (own)
    throw new SetupError(
      `${path} is ${kept ? "another file than expected" : "missing"}. ESPALIER_MODEL must name a folder that holds ${MODEL} at revision ${REVISION}.`,
    );
  const bytes = await download(name);
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, bytes);
  return bytes;
}

/** @type {(file: Buffer) => Float32Array[]} A safetensors file is a length, that much JSON, and the tensors. */
function embeddingRows(file) {
  const start = 8 + Number(file.readBigUInt64LE(0));
  const { shape, data_offsets: offsets } = JSON.parse(file.toString("utf8", 8, start))[TENSOR];
  const bytes = new Uint8Array(file.subarray(start + offsets[0], start + offsets[1]));
  return Array.from(
    { length: shape[0] },
    (_, row) => new Float32Array(bytes.buffer, 4 * row * shape[1], shape[1]),
  );
}

/**
 * The file that web/vectors/table.ts reads.
 * @param {string[]} pieces
 * @param {Float64Array[]} rows
 */
export function packTable(pieces, rows) {
  const largest = rows.reduce((most, row) => Math.max(most, ...row.map(Math.abs)), 0);
  const meanLength = rows.reduce((sum, row) => sum + Math.hypot(...row), 0) / rows.length;
  const header = Buffer.alloc(12);
  header.writeUInt32LE(pieces.length, 0);
  header.writeUInt32LE(rows[0].length, 4);
  header.writeFloatLE(largest / 127 / meanLength, 8);
  const bytes = rows.map((row) =>
    Buffer.from(Int8Array.from(row, (value) => Math.round((127 * value) / largest)).buffer),
  );
  return Buffer.concat([header, ...bytes, Buffer.from(pieces.join("\n"))]);
}

/** @param {string} folder */
async function makeTable(folder) {
  const pieces = String(await modelFile("vocab.txt")).split("\n");
  const rows = embeddingRows(await modelFile("model.safetensors"));
  say("Making the table of word vectors");
  const latin = [...rows.keys()].filter((row) => /^(##)?[a-z0-9]+$/.test(pieces[row]));
  const table = packTable(
    latin.map((row) => pieces[row]),
    principalComponents(
      latin.map((row) => rows[row]),
      SKIPPED + DIMENSIONS,
    ).map((row) => row.subarray(SKIPPED)),
  );
  writeFileSync(join(folder, "english.bin"), table);
}

/** Makes the table of English word vectors. Without the hub it says so, and leaves none. */
export async function buildVectors() {
  const target = join(ROOT, TABLE, "..");
  mkdirSync(target, { recursive: true });
  try {
    const files = ["tools/build/vectors.mjs", "tools/build/components.mjs"];
    cpSync(await byContent("vectors", { files }, makeTable), target, { recursive: true });
  } catch (error) {
    if (!(error instanceof Unreachable)) throw error;
    rmSync(join(ROOT, TABLE), { force: true });
    say(
      `The word vectors could not be fetched (${error.message}). This build learns from counts alone, which serves small corpora badly. Build again online, or set ESPALIER_MODEL to a folder that holds ${MODEL}.`,
    );
  }
}
