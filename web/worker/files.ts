import { asBytes } from "../formats/bytes/input.ts";

// In WebKit, the worker of a page that was opened from a file can read no Blob. The page then reads
// each file itself, and sends its bytes.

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

export async function withPlainFiles(request: unknown): Promise<unknown> {
  const copies: File[] = [];
  const sent = mapFiles(request, (file) => copies[copies.push({ ...file }) - 1]);
  for (const copy of copies) copy.blob = new Uint8Array(await (copy.blob as Blob).arrayBuffer());
  return sent;
}

export function withReadableFiles(request: unknown): unknown {
  return mapFiles(request, (file) => ({ ...file, blob: asBytes(file.blob) }));
}
