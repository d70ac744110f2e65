import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import type { Chunks } from "./input.ts";

export type Attributes = Record<string, string>;

/** Names of elements come without their prefixes. */
export interface XmlVisitor {
  open?(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
  /** Asked between pieces whether enough has been read. */
  enough?(): boolean;
}

const local = (name: string): string => name.slice(name.indexOf(":") + 1);

/** An attribute, whatever its prefix. */
export function attribute(attributes: Attributes, name: string): string {
  return (
    attributes[name] ??
    Object.entries(attributes).find(([other]) => local(other) === name)?.[1] ??
    ""
  );
}

/** A part's text in pieces. A parser holds all that stands between two tags, so that has a limit too. */
export async function* xmlPieces(file: string, chunks: Chunks): AsyncIterable<string> {
  const decoder = new TextDecoder();
  let [size, run] = [0, 0];
  for await (const chunk of chunks()) {
    size += chunk.length;
    run = chunk.includes("<".charCodeAt(0)) ? 0 : run + chunk.length;
    checkLimit("bytes in a part of a workbook", size, { file });
    checkLimit("characters in a line", run, { file });
    yield decoder.decode(chunk, { stream: true });
  }
}

/** Streams a part of an office file. A part that is missing has nothing in it. */
export async function walkXml(
  file: string,
  chunks: Chunks | undefined,
  visitor: XmlVisitor,
): Promise<void> {
  if (!chunks) return;
  const { SaxesParser } = await import("saxes");
  const parser = new SaxesParser({ position: false });
  parser.on("error", () => {
    throw new InputError(
      "The file is damaged inside. Open it in the program that made it, and save it again.",
      { file },
    );
  });
  parser.on("opentag", ({ name, attributes }) =>
    visitor.open?.(local(name), attributes as Attributes),
  );
  parser.on("closetag", ({ name }) => visitor.close?.(local(name)));
  parser.on("text", (text) => visitor.text?.(text));
  parser.on("cdata", (text) => visitor.text?.(text));
  for await (const piece of xmlPieces(file, chunks)) {
    parser.write(piece);
    if (visitor.enough?.()) return;
  }
  parser.close();
}
