import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import type { Input } from "../bytes/input.ts";
import type { Context, Matrix } from "../context.ts";
import { Entries } from "./entries.ts";
import { type NpyArray, openNpy } from "./npy.ts";

function checkShape(shape: number[], file: string): void {
  if (shape.length !== 2 || !shape.every((size) => Number.isInteger(size) && size >= 0)) {
    const cause = `The array's shape is (${shape.join(", ")}). Counts need two dimensions: documents by words.`;
    throw new InputError(cause, { file });
  }
  checkLimit("documents", shape[0], { file });
  checkLimit("words", shape[1], { file });
}

export async function readNpy(input: Input, context: Context): Promise<Matrix> {
  const array = await openNpy(input.name, input.chunks);
  checkShape(array.shape, input.name);
  const [rows, columns] = array.shape;
  const entries = new Entries(input.name, context.options.presence);
  let at = 0;
  for await (const batch of array.values()) {
    for (let i = 0; i < batch.length; i++, at++) {
      if (batch[i] === 0) continue;
      if (array.fortran) entries.add(at % rows, Math.floor(at / rows), batch[i]);
      else entries.add(Math.floor(at / columns), at % columns, batch[i]);
    }
  }
  return { entries, rows, columns };
}

/** Hands out an array's values in runs of any length. */
function cursor(array: NpyArray): (count: number) => Promise<Float64Array> {
  const batches = array.values()[Symbol.asyncIterator]();
  let rest: Float64Array = new Float64Array(0);
  return async (count) => {
    const run = new Float64Array(count);
    for (let filled = 0; filled < count; ) {
      if (rest.length === 0) rest = (await batches.next()).value;
      const taken = rest.subarray(0, count - filled);
      run.set(taken, filled);
      filled += taken.length;
      rest = rest.subarray(taken.length);
    }
    return run;
  };
}

/** What scipy.sparse.save_npz writes, in CSR, CSC or COO form. */
export async function readNpz(input: Input, context: Context): Promise<Matrix> {
  const file = input.name;
  const damaged = (what: string): InputError =>
    new InputError(`${what} Save the matrix again: scipy.sparse.save_npz(name, matrix.tocsr()).`, {
      file,
    });
  const open = async (name: string, size?: number): Promise<NpyArray> => {
    const chunks = input.members?.get(`${name}.npy`);
    const array = chunks && (await openNpy(file, chunks));
    if (array && array.size === (size ?? array.size)) return array;
    throw damaged(`Its "${name}" array is missing or of the wrong size.`);
  };
  const [format] = await (await open("format", 1)).strings();
  if (!["csr", "csc", "coo"].includes(format))
    throw damaged(`The ${format} layout cannot be read.`);
  const shape = [...(await cursor(await open("shape", 2))(2))];
  checkShape(shape, file);
  const data = await open("data");
  checkLimit("entries", data.size, { file });

  const flipped = format === "csc";
  const [majors, minors] = flipped ? [shape[1], shape[0]] : shape;
  let nextMajor: (count: number) => Promise<Float64Array>;
  let nextMinor: typeof nextMajor;
  if (format !== "coo") {
    const starts = await cursor(await open("indptr", majors + 1))(majors + 1);
    let [major, at] = [0, 0];
    nextMinor = cursor(await open("indices", data.size));
    nextMajor = async (count) =>
      new Float64Array(count).map(() => {
        while (major < majors && starts[major + 1] <= at) major++;
        at++;
        return major;
      });
  } else if (input.members?.has("coords.npy")) {
    const coordinates = await open("coords", 2 * data.size);
    [nextMajor, nextMinor] = [cursor(coordinates), cursor(coordinates)];
    for (let left = data.size; left > 0; left -= 1 << 16) await nextMinor(Math.min(left, 1 << 16));
  } else {
    nextMajor = cursor(await open("row", data.size));
    nextMinor = cursor(await open("col", data.size));
  }

  const entries = new Entries(file, context.options.presence);
  for await (const values of data.values()) {
    const [major, minor] = [await nextMajor(values.length), await nextMinor(values.length)];
    for (let i = 0; i < values.length; i++) {
      const inside = major[i] >>> 0 === major[i] && minor[i] >>> 0 === minor[i];
      if (!inside || major[i] >= majors || minor[i] >= minors)
        throw damaged("An index lies outside the matrix.");
      if (flipped) entries.add(minor[i], major[i], values[i]);
      else entries.add(major[i], minor[i], values[i]);
    }
  }
  return { entries, rows: shape[0], columns: shape[1] };
}
