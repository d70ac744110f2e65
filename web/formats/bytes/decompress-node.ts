import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";

/** `#decompress` under Node, whose DecompressionStream is slow to load and gives small pieces. */
export async function* decompress(
  chunks: AsyncIterable<Uint8Array>,
  damaged: () => Error,
): AsyncIterable<Uint8Array> {
  const stream = pipeline(chunks, createGunzip({ chunkSize: 1 << 17 }), () => undefined);
  try {
    // A copy, so that a small file does not keep the whole of zlib's buffer alive.
    for await (const piece of stream) yield new Uint8Array(piece);
  } catch (error) {
    throw String((error as NodeJS.ErrnoException).code).startsWith("Z_") ? damaged() : error;
  }
}
