import { InputError } from "../../shared/errors.ts";
import { type Exploration, type LinkModel, newId } from "../../shared/project.ts";
import type { Themes } from "../../shared/theme-options.ts";
import { gather, inflate } from "../formats/bytes/input.ts";
import { linkModelOf } from "../topics/link-model.ts";
import { fromBase64, toBase64 } from "./base64.ts";
import { FORMAT_VERSION } from "./marks.ts";
import { migrate } from "./migrate.ts";
import { validate } from "./schema.ts";

// A link model in a URL's fragment; docs/format.md describes it.

const LARGEST = 5_000_000;

/** A link is a copy without any part. `themes` is how many the sender is looking at. */
export async function encodeLink(explored: Exploration, themes?: Themes | null): Promise<string> {
  const { PARTS, withhold } = await import("./withhold.ts");
  const packed = new Blob([JSON.stringify(linkModelOf(withhold(explored, PARTS), themes))])
    .stream()
    .pipeThrough(new CompressionStream("gzip"));
  const text = toBase64(new Uint8Array(await new Response(packed).arrayBuffer()));
  return `${FORMAT_VERSION}.${text.replace(/[+/=]/g, (char) => ({ "+": "-", "/": "_" })[char] ?? "")}`;
}

export async function decodeLink(text: string): Promise<LinkModel> {
  const [, version, body] = /^([1-9]\d*)\.(.*)$/s.exec(text) ?? [];
  if (Number(version) > FORMAT_VERSION)
    throw new InputError(
      "This link was made by a newer Espalier. Open it there, or update this one.",
    );
  try {
    async function* bytes(): AsyncIterable<Uint8Array> {
      yield fromBase64(body.replaceAll("-", "+").replaceAll("_", "/"));
    }
    const json = new TextDecoder().decode(await gather(inflate(bytes(), "link"), LARGEST));
    // A version 1 link does not say what it is.
    const linkModel = validate(migrate(Number(version), { kind: "link", ...JSON.parse(json) }));
    if (typeof linkModel === "string" || linkModel.fit !== null) throw new SyntaxError();
    return { ...linkModel, id: newId() };
  } catch {
    throw new InputError(
      "This link is damaged or cut short. Ask for it again, and copy all of it.",
    );
  }
}
