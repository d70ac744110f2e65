import { InputError } from "../../../shared/errors.ts";
import {
  type Bytes,
  blobChunks,
  gather,
  type Input,
  type Meter,
  openInput,
  type Source,
  startsWith,
} from "./input.ts";
import { openZip } from "./zip.ts";

/** What systems and libraries leave beside the user's files. */
const LITTER = /(^|\/)(__MACOSX\/|\.(?!\.?\/)|~\$|Thumbs\.db$|desktop\.ini$)|\.index$/i;

const FOREIGN: [magic: string, cure: string][] = [
  ["%PDF-", "This is a PDF. Save its text as a .txt file."],
  ["\xd0\xcf\x11\xe0", "This is an old Office file. Save it as .xlsx, CSV or .txt."],
  ["PAR1", "This is a Parquet file. Export it as CSV or JSON Lines."],
  ["\x89HDF", "This is an HDF5 file. Export it as MatrixMarket or .npz."],
  ["\xfd7zXZ", "This is packed with xz. Unpack it, or use gzip or zip."],
  ["BZh9", "This is packed with bzip2. Unpack it, or use gzip or zip."],
  ["7z\xbc\xaf", "This is packed with 7-Zip. Unpack it, or use gzip or zip."],
  ["\x80\x04\x95", "This is a Python pickle, which is not safe to open. Export it as .npz or CSV."],
  ["X\n\0\0\0", "This is an R data file. Export it with Matrix::writeMM or write.csv."],
];

async function expand(
  input: Input,
  blob: Bytes | null,
  meter: Meter,
  depth: number,
): Promise<Input[]> {
  const file = input.name;
  const foreign = FOREIGN.find(([magic]) => startsWith(input.head, magic));
  if (foreign) throw new InputError(foreign[1], { file });
  if (!startsWith(input.head, "PK\x03\x04") && !startsWith(input.head, "PK\x05\x06"))
    return [input];
  if (depth > 2)
    throw new InputError("The archives are nested too deeply. Unzip them first.", { file });

  const whole =
    blob ?? new Blob([(await gather(input.chunks(), 2 ** 30)) as Uint8Array<ArrayBuffer>]);
  const members = await openZip(file, whole, meter);
  const names = [...members.keys()];
  if (members.has("xl/workbook.xml") || members.has("format.npy")) return [{ ...input, members }];
  if (members.has("[Content_Types].xml") || members.has("mimetype")) {
    throw new InputError(
      "This kind of office file cannot be read. Save it as .xlsx, CSV or .txt.",
      { file },
    );
  }
  const inputs: Input[] = [];
  for (const name of names.filter((member) => !LITTER.test(member))) {
    const member = await openInput(name, members.get(name) as Input["chunks"]);
    inputs.push(...(await expand(member, null, meter, depth + 1)));
  }
  return inputs;
}

/** The files within the sources, with gzip and zip undone. */
export async function unpack(sources: Source[], meter: Meter): Promise<Input[]> {
  const inputs: Input[][] = [];
  for (const { name, blob } of sources) {
    if (sources.length > 1 && LITTER.test(name.replace(/.*\/(?=[^/]+$)/, ""))) continue;
    const input = await openInput(name, () => blobChunks(blob, meter));
    const gzipped = startsWith(new Uint8Array(await blob.slice(0, 2).arrayBuffer()), "\x1f\x8b");
    inputs.push(await expand(input, gzipped ? null : blob, meter, 0));
  }
  return inputs.flat();
}
