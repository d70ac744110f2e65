import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import type { Images } from "../../../shared/network.ts";
import { resolveOptions } from "../../../shared/option.ts";
import { READ_OPTIONS } from "../../../shared/read-options.ts";
import { wordReadNotice } from "../../notices/read.ts";
import { gather, type Input, type Source, startsWith } from "../bytes/input.ts";
import { quote } from "../bytes/text.ts";
import { unpack } from "../bytes/unpack.ts";
import { NPY_MAGIC, openNpy } from "../matrix/npy.ts";
import { recognise } from "../recognise.ts";
import { ID_NAME, OTHER_NAME } from "../table/names.ts";
import { key, label } from "../table/table.ts";

/** Gives red, green, blue and opacity for each pixel. */
export type Decoder = (
  bytes: Uint8Array,
) => Promise<{ width: number; height: number; data: ArrayLike<number> }>;

export interface ImageReading {
  images: Images;
  notices: string[];
}

interface Numbers {
  count: number;
  height: number;
  width: number;
  values: Float32Array;
  /** They are bytes already. */
  bytes: boolean;
}

function checkSize(count: number, pixels: number, file: string): void {
  checkLimit("images", count, { file });
  checkLimit("pixels in an image", pixels, { file });
  checkLimit("pixels in all", count * pixels, { file });
}

/** A row of numbers is taken for a square image if it can be one. */
function shapeOf(pixels: number): { height: number; width: number } {
  const side = Math.sqrt(pixels);
  return Number.isInteger(side) ? { height: side, width: side } : { height: 1, width: pixels };
}

async function fromNpy(input: Input): Promise<Numbers> {
  const file = input.name;
  const array = await openNpy(file, input.chunks);
  const shape =
    array.shape.length === 4 && array.shape[3] === 1 ? array.shape.slice(0, 3) : array.shape;
  if (shape.length < 2 || shape.length > 3) {
    throw new InputError(
      `The array's shape is (${shape.join(", ")}). Give grey images as (images, height, width).`,
      { file },
    );
  }
  const [count, first, second = 1] = shape;
  checkSize(count, first * second, file);
  const values = new Float32Array(array.size);
  let at = 0;
  for await (const batch of array.values()) {
    for (const value of batch) {
      const pixel = Math.floor(at / count);
      const place = array.fortran
        ? (at % count) * first * second + (pixel % first) * second + Math.floor(pixel / first)
        : at;
      if (!Number.isFinite(value)) {
        throw new InputError(
          `Image ${Math.floor(place / (first * second)) + 1} has a missing value (${value}). Fill it in, or remove the image.`,
          { file },
        );
      }
      values[place] = value;
      at++;
    }
  }
  return {
    count,
    ...(shape.length === 3 ? { height: first, width: second } : shapeOf(first)),
    values,
    bytes: array.type === "u1",
  };
}

async function fromTable(input: Input, notices: string[]): Promise<Numbers> {
  const file = input.name;
  const { sheet } = await recognise(input, resolveOptions(READ_OPTIONS), "wide-table");
  const isLabel = (name: string): boolean =>
    !/\d/.test(name) &&
    ([ID_NAME, OTHER_NAME].some((pattern) => pattern.test(key(name))) ||
      /^(target|digit|)$/i.test(name));
  const columns =
    sheet?.columns.filter((column) => column.numeric && !(sheet.header && isLabel(column.name))) ??
    [];
  if (!sheet || columns.length < 2) {
    throw new InputError("This is not a PNG or JPEG picture, a .npy array or a table of numbers.", {
      file,
    });
  }
  const others = sheet.columns.filter((column) => !columns.includes(column));
  if (others.length > 0)
    notices.push(wordReadNotice({ code: "not-pixels", names: others.map(label) }));
  const values: number[] = [];
  await sheet.each(({ cells, line }) => {
    for (const column of columns) {
      const cell = cells[column.index]?.trim() ?? "";
      const value = cell === "" ? Number.NaN : Number(cell.replace(",", "."));
      if (!Number.isFinite(value)) {
        throw new InputError(
          `Column ${quote(label(column))} has a missing value (${quote(cell)}). Fill it in, or remove the row.`,
          { file, line },
        );
      }
      values.push(value);
    }
    checkSize(values.length / columns.length, columns.length, file);
  });
  return {
    count: values.length / columns.length,
    ...shapeOf(columns.length),
    values: Float32Array.from(values),
    bytes: false,
  };
}

const isPicture = ({ head }: Input): boolean =>
  startsWith(head, "\x89PNG") || startsWith(head, "\xff\xd8\xff");

async function fromPicture(input: Input, decode: Decoder): Promise<Numbers> {
  const file = input.name;
  if (input.head[0] === 0x89 && input.head.length >= 24) {
    const header = new DataView(input.head.buffer, input.head.byteOffset);
    checkSize(1, header.getUint32(16) * header.getUint32(20), file);
  }
  const { width, height, data } = await decode(await gather(input.chunks(), 2 ** 26)).catch(() => {
    throw new InputError(
      "The picture is damaged or too large. Save it again, at 128 by 128 pixels or less.",
      { file },
    );
  });
  checkSize(1, width * height, file);
  const values = Float32Array.from({ length: width * height }, (_, pixel) => {
    const [red, green, blue, opacity] = [0, 1, 2, 3].map((channel) => data[4 * pixel + channel]);
    // What is transparent shows white, as on paper.
    return 255 + ((0.299 * red + 0.587 * green + 0.114 * blue - 255) * opacity) / 255;
  });
  return { count: 1, height, width, values, bytes: true };
}

/** Bytes that never pass this are on a scale of their own, such as 0 and 1, or 0 to 16. */
const NEARLY_BLACK = 32;

/** Pictures, NumPy arrays or tables with an image a row, as grey images of one size. */
export async function readImages(
  { sources }: { sources: Source[] },
  decode: Decoder,
): Promise<ImageReading> {
  const order = new Intl.Collator("en", { numeric: true });
  const all = (await unpack(sources, () => undefined)).sort((a, b) =>
    order.compare(a.name, b.name),
  );
  const notices: string[] = [];
  // A set of pictures may come with a note, a licence or their labels.
  const others = all.filter((input) => !isPicture(input) && !startsWith(input.head, NPY_MAGIC));
  const spare = new Set(others.length < all.length ? others : []);
  if (spare.size > 0)
    notices.push(wordReadNotice({ code: "not-pictures", files: others.map(({ name }) => name) }));
  const inputs = all.filter((input) => !spare.has(input));
  const parts: Numbers[] = [];
  let count = 0;
  for (const input of inputs) {
    const part = await (isPicture(input)
      ? fromPicture(input, decode)
      : startsWith(input.head, NPY_MAGIC)
        ? fromNpy(input)
        : fromTable(input, notices));
    const first = parts[0] ?? part;
    if (part.height !== first.height || part.width !== first.width) {
      throw new InputError(
        `This is ${part.width} by ${part.height} pixels, but ${inputs[0].name} is ${first.width} by ${first.height}. Make all images the same size.`,
        { file: input.name },
      );
    }
    count += part.count;
    checkSize(count, part.height * part.width, input.name);
    parts.push(part);
  }
  if (count === 0 || parts[0].values.length === 0)
    throw new InputError("There are no images here. Give pictures, a .npy array or a table.", {
      file: sources[0]?.name,
    });

  let [low, high] = [0, 0];
  for (const { values } of parts)
    for (const value of values) [low, high] = [Math.min(low, value), Math.max(high, value)];
  const dark = parts.every((part) => part.bytes) ? NEARLY_BLACK : 128;
  if (low === 0 && high <= 1) high = 1;
  else if (low === 0 && high > dark && high <= 255) high = 255;
  else notices.push(wordReadNotice({ code: "scaled", low, high }));
  const { height, width } = parts[0];
  const pixels = new Uint8Array(count * height * width);
  let at = 0;
  for (const { values } of parts)
    for (const value of values) pixels[at++] = Math.round((255 * (value - low)) / (high - low));
  return { images: { count, height, width, pixels }, notices };
}
