import { asBytes, type Bytes } from "../formats/bytes/input.ts";

// In WebKit, the worker of a page that was opened from a file can read no Blob. The page then reads
// each file itself, and sends its bytes. It does so for a folder of small files too, since every read
// is a round trip to the browser, and a reader makes them one after another.

interface File {
  name: string;
  blob: Blob | Uint8Array;
}

const isFile = (value: unknown): value is File =>
  typeof value === "object" && value !== null && "name" in value && "blob" in value;

/** A request is a file, or has one as `source`, or some as `sources`. */
function mapFiles(request: unknown, change: (file: File) => object): unknown {
  if (isFile(request)) return change(request);
  const { source, sources } = (request ?? {}) as { source?: unknown; sources?: unknown };
  if (isFile(source)) return { ...(request as object), source: change(source) };
  if (Array.isArray(sources) && sources.every(isFile))
    return { ...(request as object), sources: sources.map(change) };
  return request;
}

/** Thousands of reads at once use up the browser's file handles, and then nothing more loads. */
const AT_ONCE = 64;
/** More files than this are a folder, and those of up to so many bytes are small. */
const [MANY, SMALL] = [200, 1 << 16];

/** The small files that have been read, so that storing them or reading them anew is quick. */
const known = new WeakMap<Bytes, Uint8Array>();

export async function bytesOf(blobs: Bytes[], signal?: AbortSignal): Promise<Uint8Array[]> {
  const read = async (blob: Bytes): Promise<Uint8Array> => {
    const bytes = known.get(blob) ?? new Uint8Array(await blob.arrayBuffer());
    if (blob.size <= SMALL) known.set(blob, bytes);
    return bytes;
  };
  const all: Uint8Array[] = [];
  for (let first = 0; first < blobs.length; first += AT_ONCE) {
    signal?.throwIfAborted();
    all.push(...(await Promise.all(blobs.slice(first, first + AT_ONCE).map(read))));
  }
  return all;
}

export async function withPlainFiles(
  request: unknown,
  readsBlobs: boolean,
  signal?: AbortSignal,
): Promise<unknown> {
  const copies: File[] = [];
  const sent = mapFiles(request, (file) => copies[copies.push({ ...file }) - 1]);
  const wanted = copies.filter(
    ({ blob }) => !readsBlobs || (copies.length > MANY && (blob as Blob).size <= SMALL),
  );
  try {
    const all = await bytesOf(
      wanted.map(({ blob }) => blob as Blob),
      signal,
    );
    for (const [i, copy] of wanted.entries()) copy.blob = all[i];
  } catch (error) {
    // The worker names a file that cannot be read.
    if (!readsBlobs) throw error;
  }
  return sent;
}

export function withReadableFiles(request: unknown): unknown {
  return mapFiles(request, (file) => ({ ...file, blob: asBytes(file.blob) }));
}
