import { InputError, isInputError } from "../../../shared/errors.ts";
import { refuseForeign } from "./foreign.ts";
import {
  asBytes,
  blobChunks,
  type Chunks,
  type Dropped,
  type Input,
  type Meter,
  openInput,
  startsWith,
  wholeBytes,
} from "./input.ts";
import { isTar, openTar } from "./tar.ts";
import { openZip } from "./zip.ts";

/** What systems, browsers and libraries leave beside the user's files. */
const LITTER = /(^|\/)(__MACOSX\/|\.(?!\.?\/)|~\$|Thumbs\.db$|desktop\.ini$)|\.index$/i;

/** So many files are opened at once, since each costs a browser mostly waiting. */
const AT_ONCE = 32;

/** Told of a file that cannot be read, in place of an error. */
export type Skip = (name: string, error: InputError) => void;

/** Gives nothing for a bad file, if there is someone to tell. */
export async function orSkip<T>(
  name: string,
  skip: Skip | undefined,
  work: Promise<T[]>,
): Promise<T[]> {
  try {
    return await work;
  } catch (error) {
    if (!skip || !isInputError(error)) throw error;
    skip(name, error);
    return [];
  }
}

async function inBatches<T>(all: T[], open: (one: T) => Promise<Input[]>): Promise<Input[]> {
  const inputs: Input[][] = [];
  for (let at = 0; at < all.length; at += AT_ONCE)
    inputs.push(...(await Promise.all(all.slice(at, at + AT_ONCE).map(open))));
  return inputs.flat();
}

function isOffice(members: Map<string, Chunks>): boolean {
  return members.has("[Content_Types].xml") || members.has("mimetype");
}

async function expand(
  input: Input,
  meter: Meter,
  skip: Skip | undefined,
  depth: number,
): Promise<Input[]> {
  const file = input.name;
  refuseForeign(input);
  const zipped = startsWith(input.head, "PK\x03\x04") || startsWith(input.head, "PK\x05\x06");
  if (!zipped && !isTar(input)) return [input];
  if (depth > 2)
    throw new InputError("The archives are nested too deeply. Unzip them first.", { file });

  let files: [string, Chunks][];
  if (zipped) {
    const blob =
      input.blob ?? asBytes(await wholeBytes(input, "bytes in a tar or a nested archive"));
    const members = await openZip(file, blob, input.blob ? meter : () => meter(0));
    if (members.has("xl/workbook.xml") || members.has("format.npy") || isOffice(members))
      return [{ ...input, members }];
    files = [...members];
  } else files = await openTar(input);
  // A member that fails its checksum puts the whole archive in doubt.
  return inBatches(
    files.filter(([name]) => !LITTER.test(name)),
    async ([name, chunks]) =>
      orSkip(name, skip, expand(await openInput(name, chunks), meter, skip, depth + 1)),
  );
}

/** The files within the sources, with gzip, tar and zip undone. */
export function unpack(sources: Dropped[], meter: Meter, skip?: Skip): Promise<Input[]> {
  const open = async ({ name, blob: given }: Dropped): Promise<Input[]> => {
    const blob = asBytes(given);
    return expand(await openInput(name, () => blobChunks(blob, meter), blob), meter, skip, 0);
  };
  return inBatches(
    sources.filter(
      ({ name }) => sources.length === 1 || !LITTER.test(name.slice(name.lastIndexOf("/") + 1)),
    ),
    (source) => orSkip(source.name, skip, open(source)),
  );
}
