import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import { type Chunks, gather, startsWith } from "../bytes/input.ts";

export const NPY_MAGIC = "\x93NUMPY";

type Getter = (data: DataView, at: number, little: boolean) => number;

function half(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  const size = exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24;
  return exponent === 31 ? Number.NaN : bits >> 15 ? -size : size;
}

const GETTERS: Record<string, Getter> = {
  b1: (data, at) => data.getUint8(at),
  u1: (data, at) => data.getUint8(at),
  i1: (data, at) => data.getInt8(at),
  u2: (data, at, little) => data.getUint16(at, little),
  i2: (data, at, little) => data.getInt16(at, little),
  u4: (data, at, little) => data.getUint32(at, little),
  i4: (data, at, little) => data.getInt32(at, little),
  u8: (data, at, little) => Number(data.getBigUint64(at, little)),
  i8: (data, at, little) => Number(data.getBigInt64(at, little)),
  f2: (data, at, little) => half(data.getUint16(at, little)),
  f4: (data, at, little) => data.getFloat32(at, little),
  f8: (data, at, little) => data.getFloat64(at, little),
};

export interface NpyArray {
  shape: number[];
  size: number;
  /** Such as "u1" or "f8". */
  type: string;
  /** The first index varies fastest. */
  fortran: boolean;
  /** The values in file order, a batch at a time. */
  values(): AsyncIterable<Float64Array>;
  /** The values of an array of strings. */
  strings(): Promise<string[]>;
}

export async function openNpy(file: string, chunks: Chunks): Promise<NpyArray> {
  const refuse = (cause: string): InputError => new InputError(cause, { file });
  const head = await gather(chunks(), 1 << 16);
  if (head.length < 12 || !startsWith(head, NPY_MAGIC)) {
    throw refuse("This is not a NumPy array. Save it with numpy.save.");
  }
  const view = new DataView(head.buffer, head.byteOffset);
  const start = head[6] === 1 ? 10 + view.getUint16(8, true) : 12 + view.getUint32(8, true);
  const header = new TextDecoder().decode(head.subarray(10, Math.min(start, 1 << 16)));
  const [, order, type] = /'descr':\s*'([<>|=])(\w+)'/.exec(header) ?? [];
  const sizes = /'shape':\s*\(([\d\s,L]*)\)/.exec(header)?.[1];
  if (type === "O") {
    throw refuse(
      "This is an object array, which is pickled and not safe to open. Save numbers, a sparse " +
        "matrix with scipy.sparse.save_npz, or words with astype(str).",
    );
  }
  const text = /^[US][1-9]\d{0,4}$/.test(type);
  if (sizes === undefined || !(text || Object.hasOwn(GETTERS, type))) {
    throw refuse("The array's header is damaged, or its type is not plain numbers. Save it again.");
  }
  const shape = (sizes.match(/\d+/g) ?? []).map(Number);
  const size = shape.reduce((product, length) => product * length, 1);
  checkLimit("cells of a dense matrix", size, { file });
  const width = Number(type.slice(1)) * (type[0] === "U" ? 4 : 1);
  const little = order !== ">";

  async function* items(): AsyncIterable<DataView> {
    let rest = new Uint8Array(0);
    let [skip, left] = [start, size * width];
    for await (const chunk of chunks()) {
      const fresh = chunk.subarray(skip);
      skip -= chunk.length - fresh.length;
      const bytes = new Uint8Array(rest.length + fresh.length);
      bytes.set(rest);
      bytes.set(fresh, rest.length);
      const usable = Math.min(left, bytes.length - (bytes.length % width));
      if (usable > 0) yield new DataView(bytes.buffer, 0, usable);
      left -= usable;
      if (left === 0) return;
      rest = bytes.subarray(usable);
    }
    throw refuse(
      `The header promises ${size} values, but the file ends after ${size - left / width}. Save it again.`,
    );
  }

  return {
    shape,
    size,
    type,
    fortran: /'fortran_order':\s*True/.test(header),
    async *values() {
      if (text) throw refuse("This array holds text, not numbers. Give the counts too.");
      const get = GETTERS[type];
      for await (const data of items()) {
        const batch = new Float64Array(data.byteLength / width);
        for (let i = 0; i < batch.length; i++) batch[i] = get(data, i * width, little);
        yield batch;
      }
    },
    async strings() {
      checkLimit("words", size, { file });
      const strings: string[] = [];
      const [step, get] = type[0] === "U" ? [4, GETTERS.u4] : [1, GETTERS.u1];
      for await (const data of items()) {
        for (let at = 0; at < data.byteLength; at += width) {
          const codes = Array.from({ length: width / step }, (_, i) =>
            get(data, at + i * step, little),
          );
          const chars = codes.filter((code) => code > 0 && code <= 0x10ffff);
          strings.push(
            step === 4
              ? String.fromCodePoint(...chars)
              : new TextDecoder().decode(Uint8Array.from(chars)),
          );
        }
      }
      return strings;
    },
  };
}

export function writeNpy(shape: number[], values: Uint8Array): Uint8Array {
  const fields = `{'descr': '|u1', 'fortran_order': False, 'shape': (${shape.join(", ")},), }`;
  const header = `${fields.padEnd(117)}\n`;
  const bytes = new Uint8Array(128 + values.length);
  bytes.set(Array.from(`${NPY_MAGIC}\x01\0\x76\0${header}`, (char) => char.charCodeAt(0)));
  bytes.set(values, 128);
  return bytes;
}
