import { gather, type Source, startsWith } from "../formats/bytes/input.ts";
import { unpack } from "../formats/bytes/unpack.ts";
import { MAGIC } from "./marks.ts";

/** The saved projects in an archive, if it holds nothing else but notes about them. */
export async function projectsIn(source: Source): Promise<{ name: string; bytes: Uint8Array }[]> {
  const all = await unpack(
    [source],
    () => undefined,
    () => undefined,
  );
  const projects = all.filter(({ head }) => startsWith(head, MAGIC));
  if (all.some((input) => !projects.includes(input) && !/(^|\/)readme[^/]*$/i.test(input.name)))
    return [];
  return Promise.all(
    projects.map(async ({ name, chunks }) => ({ name, bytes: await gather(chunks(), 2 ** 31) })),
  );
}
