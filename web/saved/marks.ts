import type { Bytes } from "../formats/bytes/input.ts";

export const MAGIC = "ESPALIER";

/** One number for files, links and storage. */
export const FORMAT_VERSION = 3;

/** In the single file, the start of the element that holds a shared project, in base 64. */
export const PAYLOAD = ["<script", 'type="application/octet-stream"', 'id="payload">'].join(" ");

/** Whether a dropped file is a saved project or a shared page, and not data. */
export async function isSaved(name: string, blob: Bytes): Promise<boolean> {
  const head = await blob.slice(0, 2000).text();
  return (
    // Unlike a text that starts with the word, the version that follows has zero bytes.
    (head.startsWith(MAGIC) && head[MAGIC.length + 1] === "\0") ||
    /\.espalier$/i.test(name) ||
    /^<!doctype html.*content="Espalier"/is.test(head)
  );
}
