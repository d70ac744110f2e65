import { InputError } from "../../shared/errors.ts";
import { Cursor } from "../formats/bytes/cursor.ts";
import { type Bytes, blobChunks, inflate, joinBytes, startsWith } from "../formats/bytes/input.ts";
import { FORMAT_VERSION, MAGIC } from "./marks.ts";

// The bytes of a .espalier file; docs/format.md describes them.

const HEADER = 16;
const ARRAYS = {
  u8: Uint8Array,
  u16: Uint16Array,
  u32: Uint32Array,
  i8: Int8Array,
  i16: Int16Array,
  i32: Int32Array,
  f32: Float32Array,
  f64: Float64Array,
};
/** Longer lists of strings leave the JSON, which could otherwise outgrow the longest possible string. */
const STRINGS_A_SECTION = 1000;
/** Deflate cannot expand data by more than this, so a larger claim is false. */
const GREATEST_EXPANSION = 1040;

type Part = Uint8Array<ArrayBuffer>;

function section(value: unknown): Part[] {
  const bytes = new TextEncoder().encode(JSON.stringify(value));
  return [new Uint8Array(Uint32Array.of(bytes.length).buffer), bytes];
}

/** What is compressed, piece by piece. */
export function* contentOf(value: unknown): Generator<Part> {
  const bulk: (ArrayBufferView | string[])[] = [];
  const outline = JSON.stringify(value, (_, item) => {
    const type =
      typeof item === "object" &&
      Object.entries(ARRAYS).find(([, kind]) => item instanceof kind)?.[0];
    const long =
      Array.isArray(item) && item.length > STRINGS_A_SECTION && typeof item[0] === "string";
    return type || long
      ? { $type: type || "strings", length: item.length, order: bulk.push(item) - 1 }
      : item;
  });
  yield* section(JSON.parse(outline));
  for (const item of bulk) {
    if (Array.isArray(item)) {
      for (let at = 0; at < item.length; at += STRINGS_A_SECTION)
        yield* section(item.slice(at, at + STRINGS_A_SECTION));
    } else {
      const bytes = new Uint8Array(item.buffer as ArrayBuffer, item.byteOffset, item.byteLength);
      for (let at = 0; at < bytes.length; at += 1 << 20) yield bytes.subarray(at, at + (1 << 20));
    }
  }
}

/** The whole file, given its content in gzip. */
export function containerOf(body: Uint8Array[]): Part {
  const size = body.reduce((sum, piece) => sum + piece.length, 0);
  return joinBytes([
    new TextEncoder().encode(MAGIC),
    new Uint8Array(Uint32Array.of(FORMAT_VERSION, size).buffer),
    ...body,
  ]) as Part;
}

export async function packContainer(value: unknown): Promise<Part> {
  const source = contentOf(value);
  const stream = new ReadableStream<Part>({
    pull(controller) {
      const { done, value: part } = source.next();
      if (done) controller.close();
      else controller.enqueue(part);
    },
  });
  // No Blob is made here, since from a file WebKit's workers cannot read one.
  const body = await new Response(stream.pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  return containerOf([new Uint8Array(body)]);
}

export function damaged(file: string, how: string): InputError {
  return new InputError(`The file is damaged: ${how}. Get another copy, or save it again.`, {
    file,
  });
}

export async function openContainer(
  file: string,
  blob: Bytes,
): Promise<{ version: number; value: unknown }> {
  const header = new Uint8Array(await blob.slice(0, HEADER).arrayBuffer());
  if (!startsWith(header, MAGIC))
    throw new InputError("This is not an Espalier file. Choose one that ends in .espalier.", {
      file,
    });
  if (header.length < HEADER) throw damaged(file, "it is cut short");
  const [version, size] = new Uint32Array(header.buffer, MAGIC.length);
  if (version > FORMAT_VERSION) {
    throw new InputError(
      `It was saved by a newer Espalier, in format ${version}; this one reads up to ${FORMAT_VERSION}. Update Espalier.`,
      { file },
    );
  }
  if (version === 0) throw damaged(file, "it has no version");
  if (size !== blob.size - HEADER)
    throw damaged(
      file,
      `it has ${blob.size} bytes, and should have ${size + HEADER} (cut short or added to)`,
    );

  const cursor = new Cursor(
    inflate(
      blobChunks(blob.slice(HEADER), () => undefined),
      file,
    ),
  );
  let allowance = size * GREATEST_EXPANSION;
  const take = async (length: number): Promise<ArrayBuffer> => {
    allowance -= length;
    if (!Number.isInteger(length) || length < 0 || length > 2 ** 31 || allowance < 0)
      throw new SyntaxError();
    const bytes = new Uint8Array(length);
    if (!(await cursor.fill(bytes))) throw new SyntaxError();
    return bytes.buffer;
  };
  const text = async (): Promise<string> =>
    new TextDecoder().decode(await take(new Uint32Array(await take(4))[0]));
  try {
    const outline = await text();
    const slots: { $type: string; length: number; order: number }[] = [];
    JSON.parse(outline, (_, item) => (item?.$type ? slots.push(item) : item));
    const bulk: unknown[] = [];
    for (const { $type, length } of slots.sort((a, b) => a.order - b.order)) {
      if (Object.hasOwn(ARRAYS, $type)) {
        const kind = ARRAYS[$type as keyof typeof ARRAYS];
        bulk.push(new kind(await take(length * kind.BYTES_PER_ELEMENT)));
        continue;
      }
      const strings: unknown[] = [];
      while (strings.length < length) strings.push(...JSON.parse(await text()));
      bulk.push(strings);
    }
    // The checksum is checked at the stream's end.
    if (await cursor.more()) throw new SyntaxError();
    return {
      version,
      value: JSON.parse(outline, (_, item) => (item?.$type ? bulk[item.order] : item)),
    };
  } catch {
    throw damaged(file, "its content does not match its checksum or its sizes");
  }
}
