import { InputError, isInputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import { type Chunks, type Input, startsWith, wholeBytes } from "./input.ts";

export function isTar({ head }: Input): boolean {
  return startsWith(head.subarray(257), "ustar\0") || startsWith(head.subarray(257), "ustar  \0");
}

/** A tar's files. It has no index, so all are held in memory. */
export async function openTar(input: Input): Promise<[string, Chunks][]> {
  const file = input.name;
  const { unpackTar } = await import("modern-tar");
  const bytes = await wholeBytes(input, "bytes in a tar or a nested archive");
  const entries = await unpackTar(bytes, { strict: true }).catch((error) => {
    throw isInputError(error)
      ? error
      : new InputError("The archive is damaged or cut short. Pack the files again.", { file });
  });
  checkLimit("files in an archive", entries.length, { file });
  return entries
    .filter(({ header }) => header.type === "file")
    .map(({ header, data = new Uint8Array() }) => [
      header.name.replace(/^\.\//, ""),
      async function* () {
        yield data;
      },
    ]);
}
