import type { FileEntry } from "@zip.js/zip.js";
import { InputError, isInputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import { detectEncoding } from "./encoding.ts";
import { type Bytes, type Chunks, joinBytes, type Meter } from "./input.ts";

/** Neighbouring small members come from one read of this size. */
const BLOCK = 1 << 20;

/** Names that are not marked as UTF-8 are in the code page of the computer that zipped them. */
async function namesOf(entries: FileEntry[]): Promise<string[]> {
  const legacy = entries.filter(
    ({ filenameUTF8, rawFilename }) => !filenameUTF8 && rawFilename.some((byte) => byte > 127),
  );
  const encoding = await detectEncoding(
    joinBytes(legacy.flatMap(({ rawFilename }) => [rawFilename, Uint8Array.of(10)])),
    "names",
  );
  const recoded = new Set(encoding === "cp437" ? [] : legacy);
  return entries.map((entry) =>
    (recoded.has(entry)
      ? new TextDecoder(encoding ?? "utf-8").decode(entry.rawFilename)
      : entry.filename
    ).replaceAll("\\", "/"),
  );
}

/** A stream costs each member a millisecond: with one each, 5,000 files take four times as long. */
const MANY = 100;
/** The most that one stored block of deflate holds. */
const SMALL = 0xffff;

/** A small member in one step. Wrapped as gzip, its checksum and size are checked too. */
async function smallMember(
  entry: FileEntry,
  read: (from: number, length: number) => Promise<Uint8Array>,
): Promise<Uint8Array> {
  const { offset, compressedSize: size, uncompressedSize, compressionMethod, crc32 } = entry;
  const { inflate } = await import("pako");
  const local = new DataView((await read(offset, 30)).buffer);
  const data = await read(
    offset + 30 + local.getUint16(26, true) + local.getUint16(28, true),
    size,
  );
  const block = compressionMethod === 0 ? [1, size, size >> 8, ~size, ~size >> 8] : [];
  const header = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0, ...block);
  const trailer = new Uint8Array(Uint32Array.of(crc32 ?? 0, uncompressedSize).buffer);
  const bytes = inflate(joinBytes([header, data, trailer]), {
    chunkSize: Math.min(SMALL, uncompressedSize + 64),
  });
  if (bytes.length !== uncompressedSize) throw new RangeError();
  return bytes;
}

/** A zip's files, each streamed on demand and checked against its CRC. */
export async function openZip(
  file: string,
  blob: Bytes,
  meter: Meter,
): Promise<Map<string, Chunks>> {
  const { Reader, ZipReader } = await import("./zip-library.ts");
  // What the meter throws is not the archive's fault.
  const explain = (error: unknown): never => {
    if (isInputError(error) || (error as Error)?.name === "AbortError") throw error;
    throw new InputError(
      /\.(doc[xm]|xls[xm]|pptx|od[tsp]|epub|npz)(\.gz)?$/i.test(file)
        ? "This file is damaged or cut short. Download or copy it again, or save it again from the program that made it."
        : "The archive is damaged or cut short. Download or zip the files again.",
      { file },
    );
  };
  let block = { from: 0, size: 0, bytes: Promise.resolve(new ArrayBuffer(0)) };
  const reader = new Reader(null);
  reader.size = blob.size;
  const read = async (from: number, length: number): Promise<Uint8Array> => {
    if (from < block.from || from + length > block.from + block.size) {
      const size = Math.max(length, BLOCK);
      block = { from, size, bytes: blob.slice(from, from + size).arrayBuffer() };
    }
    const { from: start, bytes } = block;
    await meter(length);
    return new Uint8Array((await bytes).slice(from - start, from - start + length));
  };
  reader.readUint8Array = read;

  const entries: FileEntry[] = [];
  try {
    let total = 0;
    const zip = new ZipReader(reader, {
      useWebWorkers: false,
      checkCrc32: true,
      strictness: "tolerant",
    });
    for await (const entry of zip.getEntriesGenerator()) {
      if (entry.directory) continue;
      if (entry.encrypted || ![0, 8].includes(entry.compressionMethod))
        throw new InputError(
          `${entry.filename} is encrypted or packed in an unusual way. Unzip it first.`,
          { file },
        );
      total += entry.uncompressedSize;
      checkLimit("files in an archive", entries.push(entry), { file });
      checkLimit("bytes when unpacked", total, { file });
    }
  } catch (error) {
    explain(error);
  }

  const members = new Map<string, Chunks>();
  for (const [i, given] of (await namesOf(entries)).entries()) {
    // Appending to an archive may use a name again.
    const name = members.has(given) ? given.replace(/(\.[^./]*)?$/, ` (${i + 1})$1`) : given;
    members.set(name, async function* () {
      const { compressedSize } = entries[i];
      if (entries.length >= MANY && compressedSize > 0 && compressedSize <= SMALL) {
        yield await smallMember(entries[i], read).catch(explain);
        return;
      }
      const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
      const written = entries[i].getData(writable);
      const failed = written.then(() => new Promise<never>(() => undefined));
      const stream = readable.getReader();
      try {
        for (;;) {
          const { done, value } = await Promise.race([stream.read(), failed]).catch(explain);
          if (done) break;
          yield value;
        }
        await written.catch(explain);
      } finally {
        void stream.cancel().catch(() => undefined);
      }
    });
  }
  return members;
}
