import { InputError } from "../../../shared/errors.ts";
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
  const decoder = new TextDecoder();
  for await (const chunk of chunks()) {
    parser.write(decoder.decode(chunk, { stream: true }));
    if (visitor.enough?.()) return;
  }
  parser.close();
}
