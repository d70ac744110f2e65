import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";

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

/** A file's content, unpacked, which can be streamed any number of times. */
export interface Input {
  name: string;
  /** Its first bytes; all of them if `whole`. */
  head: Uint8Array;
  whole: boolean;
  chunks(): AsyncIterable<Uint8Array>;
  /** The members of a format that is itself a zip: a workbook or a SciPy matrix. */
  members?: Map<string, Chunks>;
  /** Set once known. */
  encoding?: string;
}

export type Chunks = () => AsyncIterable<Uint8Array>;

/** Told of each piece of a source that is read. It may throw to cancel. */
export type Meter = (bytes: number) => void | Promise<void>;

const PIECE = 1 << 18;
const HEAD = 1 << 20;

export async function* blobChunks(blob: Bytes, meter: Meter): AsyncIterable<Uint8Array> {
  for (let at = 0; at < blob.size; at += PIECE) {
    const piece = new Uint8Array(await blob.slice(at, at + PIECE).arrayBuffer());
    await meter(piece.length);
    yield piece;
  }
}

export async function* inflate(
  chunks: AsyncIterable<Uint8Array>,
  format: CompressionFormat,
  file: string,
): AsyncIterable<Uint8Array> {
  const { readable, writable } = new DecompressionStream(format);
  const writer = writable.getWriter();
  const reader = readable.getReader();
  let upstream: unknown;
  let taken: (() => void) | undefined;
  let waiting = false;
  let closed = false;
  const feed = async (): Promise<void> => {
    try {
      for await (const chunk of chunks) {
        // Node's stream accepts any number of writes, so the reader sets the pace.
        if (!waiting && !closed) await new Promise<void>((resolve) => (taken = resolve));
        if (closed) return;
        await writer.write(chunk as Uint8Array<ArrayBuffer>).catch(() => (closed = true));
      }
    } catch (error) {
      upstream = error;
    }
    await (upstream ? writer.abort(upstream) : writer.close()).catch(() => undefined);
  };
  void feed();
  try {
    for (let total = 0; ; ) {
      waiting = true;
      taken?.();
      const { done, value } = await reader.read().catch(() => {
        const cause = "The compressed data is damaged or cut short. Copy or export the file again.";
        throw upstream ?? new InputError(cause, { file });
      });
      waiting = false;
      if (upstream) throw upstream;
      if (done) return;
      total += value.length;
      checkLimit("bytes when unpacked", total, { file });
      yield value;
    }
  } finally {
    closed = true;
    taken?.();
    void reader.cancel().catch(() => undefined);
  }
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
  if (pieces.length === 1) return pieces[0];
  const bytes = new Uint8Array(size);
  size = 0;
  for (const piece of pieces) {
    bytes.set(piece, size);
    size += piece.length;
  }
  return bytes;
}

export function startsWith(bytes: Uint8Array, magic: string): boolean {
  return Array.from(magic).every((char, at) => bytes[at] === char.charCodeAt(0));
}

/** Looks at a file's start, and undoes gzip. */
export async function openInput(name: string, chunks: Chunks, depth = 0): Promise<Input> {
  const head = await gather(chunks(), HEAD);
  if (startsWith(head, "\x1f\x8b") && depth < 2) {
    return openInput(name, () => inflate(chunks(), "gzip", name), depth + 1);
  }
  if (head.length >= HEAD) return { name, head, whole: false, chunks };
  return {
    name,
    head,
    whole: true,
    async *chunks() {
      yield head;
    },
  };
}
