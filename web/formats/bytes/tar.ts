import { InputError, isInputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import { type Chunks, type Input, startsWith, wholeBytes } from "./input.ts";

export function isTar({ head }: Input): boolean {
  return startsWith(head.subarray(257), "ustar\0") || startsWith(head.subarray(257), "ustar  \0");
}

function resolve(from: string, link: string): string {
  const path = from.split("/").slice(0, -1);
  for (const step of link.split("/"))
    if (step === "..") path.pop();
    else if (step !== ".") path.push(step);
  return path.join("/");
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
  let size = 0;
  const pathOf = (name: string): string => name.replace(/^\.\//, "");
  const contents = new Map(
    entries.flatMap(({ header, data }) =>
      header.type === "file" ? [[pathOf(header.name), data ?? new Uint8Array()]] : [],
    ),
  );
  return entries.flatMap(({ header: { name, type, linkname = "" }, data }): [string, Chunks][] => {
    // A hard link names its file from the archive's top, and a symbolic one from its own folder.
    const target = type === "symlink" ? resolve(pathOf(name), linkname) : pathOf(linkname);
    const content = type === "file" ? (data ?? new Uint8Array()) : contents.get(target);
    if (!content) return [];
    size += content.length;
    checkLimit("bytes in a tar or a nested archive", size, { file });
    return [
      [
        pathOf(name),
        async function* () {
          yield content;
        },
      ],
    ];
  });
}
