import { decompress } from "#decompress";
import { InputError, isInputError } from "../../../shared/errors.ts";
import { checkLimit, type LIMITS } from "../../../shared/limits.ts";
import { packingOf, unpackWhole } from "./packed.ts";

/** The part of a Blob that reading needs, so that a file on disk can stand in for one. */
export interface Bytes {
  readonly size: number;
  slice(from?: number, to?: number): Bytes;
  arrayBuffer(): Promise<ArrayBuffer>;
  text(): Promise<string>;
}

/** A file as the user gave it. */
export interface Source {
  name: string;
  blob: Bytes;
}

/** A source, or its plain bytes, for the browsers whose workers cannot read a Blob. */
export interface Dropped {
  name: string;
  blob: Bytes | Uint8Array;
}

export function asBytes(content: Bytes | Uint8Array): Bytes {
  if (!ArrayBuffer.isView(content)) return content;
  return {
    size: content.length,
    slice: (from, to) => asBytes(content.subarray(from, to)),
    // Node's Buffer would slice without copying.
    arrayBuffer: async () => new Uint8Array(content).buffer,
    text: async () => new TextDecoder().decode(content),
  };
}

/** A file's content, unpacked, which can be streamed any number of times. */
export interface Input {
  name: string;
  /** Its first bytes; all of them if `whole`. */
  head: Uint8Array;
  whole: boolean;
  chunks(): AsyncIterable<Uint8Array>;
  /** The members of a format that is itself a zip: a workbook or a SciPy matrix. */
  members?: Map<string, Chunks>;
  /** The same content, where it can be read in any order. */
  blob?: Bytes;
  /** Set once known. UTF-8 is taken on trust, until a byte belies it. */
  encoding?: string;
  /** It is the text of a PDF, an office file or the like. */
  document?: boolean;
  /** Its lines end where those of its pages did. */
  paged?: boolean;
  /** What a document says of itself: its title, its date and the like. */
  fields?: Map<string, string>;
}

export type Chunks = () => AsyncIterable<Uint8Array>;

/** Told of each piece of a source that is read. It may throw to cancel. */
export type Meter = (bytes: number) => void | Promise<void>;

const PIECE = 1 << 18;
const HEAD = 1 << 20;
const WIDEST_HEAD = 1 << 26;

export async function* blobChunks(blob: Bytes, meter: Meter): AsyncIterable<Uint8Array> {
  for (let at = 0; at < blob.size; at += PIECE) {
    const piece = new Uint8Array(
      await (blob.size > PIECE ? blob.slice(at, at + PIECE) : blob).arrayBuffer(),
    );
    await meter(piece.length);
    yield piece;
  }
}

function damaged(file: string): InputError {
  return new InputError(
    "The compressed data is damaged or cut short. Copy or export the file again.",
    { file },
  );
}

export async function* inflate(
  chunks: AsyncIterable<Uint8Array>,
  file: string,
): AsyncIterable<Uint8Array> {
  let total = 0;
  for await (const piece of decompress(chunks, () => damaged(file))) {
    total += piece.length;
    checkLimit("bytes when unpacked", total, { file });
    yield piece;
  }
}

/** Gzip of any number of members, as `cat a.gz b.gz` makes. */
async function* inflateMembers(chunks: Chunks, file: string): AsyncIterable<Uint8Array> {
  const { Inflate } = await import("pako");
  let inflater = new Inflate();
  for await (const chunk of chunks()) {
    // Small steps, since each may grow a thousandfold.
    for (let at = 0; at < chunk.length; at += 1 << 14) {
      if (inflater.ended && chunk[at] === 0) return;
      if (inflater.ended) inflater = new Inflate();
      const pieces: Uint8Array[] = [];
      inflater.onData = (piece) => pieces.push(piece);
      if (!inflater.push(chunk.subarray(at, at + (1 << 14)))) throw damaged(file);
      yield* pieces;
    }
  }
  if (!inflater.ended) throw damaged(file);
}

/** A browser's own decompression is the faster, but by its standard it fails after the first member. */
async function* gunzip(chunks: Chunks, file: string): AsyncIterable<Uint8Array> {
  let given = 0;
  try {
    for await (const piece of inflate(chunks(), file)) {
      given += piece.length;
      yield piece;
    }
  } catch (error) {
    if ((error as Error).message !== damaged(file).message) throw error;
    let total = 0;
    for await (const piece of inflateMembers(chunks, file)) {
      total += piece.length;
      checkLimit("bytes when unpacked", total, { file });
      if (total > given) yield piece.subarray(Math.max(0, piece.length - (total - given)));
    }
  }
}

export function joinBytes(pieces: Uint8Array[]): Uint8Array {
  if (pieces.length === 1) return pieces[0];
  const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

/** The stream's bytes, up to about `most`. */
export async function gather(chunks: AsyncIterable<Uint8Array>, most: number): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    pieces.push(chunk);
    size += chunk.length;
    if (size >= most) break;
  }
  return joinBytes(pieces);
}

/** All of a file that its reader cannot stream. */
export async function wholeBytes(input: Input, limit: keyof typeof LIMITS): Promise<Uint8Array> {
  checkLimit(limit, input.blob?.size ?? 0, { file: input.name });
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of input.chunks()) {
    pieces.push(chunk);
    size += chunk.length;
    checkLimit(limit, size, { file: input.name });
  }
  return joinBytes(pieces);
}

export function startsWith(bytes: Uint8Array, magic: string): boolean {
  for (let at = 0; at < magic.length; at++) if (bytes[at] !== magic.charCodeAt(at)) return false;
  return true;
}

export function inputOf(name: string, bytes: Uint8Array): Input {
  return {
    name,
    head: bytes.subarray(0, HEAD),
    whole: bytes.length <= HEAD,
    async *chunks() {
      for (let at = 0; at < bytes.length; at += HEAD) yield bytes.subarray(at, at + HEAD);
    },
  };
}

/** Looks at a file's start, and undoes gzip, bzip2 or xz. */
export async function openInput(
  name: string,
  chunks: Chunks,
  blob?: Bytes,
  depth = 0,
): Promise<Input> {
  const head = await gather(chunks(), HEAD);
  if (startsWith(head, "\x1f\x8b") && depth < 2)
    return openInput(name, () => gunzip(chunks, name), undefined, depth + 1);
  if (packingOf(head) && depth < 2) {
    const packed = await wholeBytes(
      { name, head, whole: false, chunks, blob },
      "bytes from bzip2 or xz",
    );
    const pieces = await unpackWhole(packed, name).catch((error) => {
      throw isInputError(error) ? error : damaged(name);
    });
    const unpacked = async function* (): AsyncIterable<Uint8Array> {
      yield* pieces;
    };
    return openInput(name, unpacked, undefined, depth + 1);
  }
  return head.length < HEAD ? inputOf(name, head) : { name, head, whole: false, chunks, blob };
}

/** Looks further into a file. Says whether there was more to see. */
export async function widenHead(input: Input): Promise<boolean> {
  if (input.whole || input.head.length >= WIDEST_HEAD) return false;
  const wanted = 4 * input.head.length;
  input.head = await gather(input.chunks(), wanted);
  input.whole = input.head.length < wanted;
  return true;
}
