import { checkLimit } from "../../../shared/limits.ts";

// bzip2 and xz are too slow to undo for each pass over a file, so each is undone once, into memory.

type Take = (piece: Uint8Array) => void;

async function bunzip(packed: Uint8Array, take: Take): Promise<void> {
  const { default: bzip } = await import("@openpgp/seek-bzip");
  let [at, used, piece] = [0, 0, new Uint8Array(1 << 16)];
  const readByte = (): number => {
    // The library would go on past the end.
    if (at >= packed.length) throw new RangeError();
    return packed[at++];
  };
  const read = (to: Uint8Array, from: number, length: number): number => {
    for (let i = 0; i < length; i++) to[from + i] = readByte();
    return length;
  };
  const writeByte = (byte: number): void => {
    piece[used++] = byte;
    if (used < piece.length) return;
    take(piece);
    [used, piece] = [0, new Uint8Array(piece.length)];
  };
  bzip.decode({ readByte, read, eof: () => at >= packed.length }, { writeByte }, true);
  take(piece.slice(0, used));
}

async function unxz(packed: Uint8Array, take: Take): Promise<void> {
  const { default: xz } = await import("xz-decompress");
  const source = new Blob([packed as Uint8Array<ArrayBuffer>]).stream();
  const reader = new xz.XzReadableStream(source).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) take(next.value);
  } finally {
    // The library serves one stream at a time.
    await reader.cancel().catch(() => undefined);
  }
}

/** "bzip2" or "xz", by a file's first bytes. */
export function packingOf(head: Uint8Array): "bzip2" | "xz" | null {
  const start = String.fromCharCode(...head.subarray(0, 10));
  return /^BZh[1-9]1AY&SY/.test(start) ? "bzip2" : start.startsWith("\xfd7zXZ\0") ? "xz" : null;
}

export async function unpackWhole(packed: Uint8Array, file: string): Promise<Uint8Array[]> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  await (packingOf(packed) === "xz" ? unxz : bunzip)(packed, (piece) => {
    size += piece.length;
    checkLimit("bytes from bzip2 or xz", size, { file });
    pieces.push(piece);
  });
  return pieces;
}
