import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import { type Bytes, blobChunks, type Chunks, inflate, type Meter } from "./input.ts";

const UNKNOWN = 0xffffffff;

async function view(blob: Bytes, from: number, length: number): Promise<DataView> {
  return new DataView(await blob.slice(from, from + length).arrayBuffer());
}

function wide(data: DataView, at: number): number {
  return Number(data.getBigUint64(at, true));
}

async function findDirectory(blob: Bytes): Promise<{ count: number; size: number; start: number }> {
  const tail = await view(blob, Math.max(0, blob.size - 66_000), 66_000);
  let end = tail.byteLength - 22;
  while (tail.getUint32(end, true) !== 0x06054b50) end--;
  if (end >= 20 && tail.getUint32(end - 20, true) === 0x07064b50) {
    const record = await view(blob, wide(tail, end - 12), 56);
    return { count: wide(record, 32), size: wide(record, 40), start: wide(record, 48) };
  }
  return {
    count: tail.getUint16(end + 10, true),
    size: tail.getUint32(end + 12, true),
    start: tail.getUint32(end + 16, true),
  };
}

/** The unpacked size, the packed size and the offset, from the ZIP64 field where they overflow. */
function extents(directory: DataView, at: number): number[] {
  const values = [24, 20, 42].map((field) => directory.getUint32(at + field, true));
  let extra = at + 46 + directory.getUint16(at + 28, true);
  const end = extra + directory.getUint16(at + 30, true);
  while (extra < end && directory.getUint16(extra, true) !== 1) {
    extra += 4 + directory.getUint16(extra + 2, true);
  }
  let used = 0;
  return values.map((value) =>
    value === UNKNOWN ? wide(directory, extra + 4 + 8 * used++) : value,
  );
}

/**
 * A zip's files, each streamed on demand. The libraries at hand either unpack whole members into
 * memory or trust the local headers, which NumPy fills with placeholders.
 */
export async function openZip(
  file: string,
  blob: Bytes,
  meter: Meter,
): Promise<Map<string, Chunks>> {
  const damaged = new InputError("The archive is damaged or cut short. Zip the files again.", {
    file,
  });
  const members = new Map<string, Chunks>();
  try {
    const { count, size, start } = await findDirectory(blob);
    checkLimit("files in an archive", count, { file });
    const directory = await view(blob, start, size);
    for (let entry = 0, at = 0, total = 0; entry < count; entry++) {
      if (directory.getUint32(at, true) !== 0x02014b50) throw damaged;
      const lengths = [28, 30, 32].map((field) => directory.getUint16(at + field, true));
      const name = new TextDecoder().decode(new Uint8Array(directory.buffer, at + 46, lengths[0]));
      const method = directory.getUint16(at + 10, true);
      if (directory.getUint16(at + 8, true) & 1 || (method !== 0 && method !== 8)) {
        const cause = `${name} is encrypted or packed in an unusual way. Unzip it first.`;
        throw new InputError(cause, { file });
      }
      const [unpacked, packed, offset] = extents(directory, at);
      total += unpacked;
      checkLimit("bytes when unpacked", total, { file });
      at += 46 + lengths[0] + lengths[1] + lengths[2];
      if (name.endsWith("/")) continue;
      members.set(name.replaceAll("\\", "/"), async function* () {
        const local = await view(blob, offset, 30);
        if (local.byteLength < 30 || local.getUint32(0, true) !== 0x04034b50) throw damaged;
        const from = offset + 30 + local.getUint16(26, true) + local.getUint16(28, true);
        const stored = blobChunks(blob.slice(from, from + packed), meter);
        let seen = 0;
        for await (const chunk of method === 0 ? stored : inflate(stored, "deflate-raw", file)) {
          seen += chunk.length;
          if (seen > unpacked) throw damaged;
          yield chunk;
        }
        if (seen < unpacked) throw damaged;
      });
    }
  } catch (error) {
    throw error instanceof RangeError ? damaged : error;
  }
  return members;
}
