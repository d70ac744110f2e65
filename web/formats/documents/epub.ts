import { InputError } from "../../../shared/errors.ts";
import { chooseEncoding, wholeText } from "../bytes/text.ts";
import { addField, type Fields } from "../records/record.ts";
import { ASIDES, type Extracted } from "./extracted.ts";
import { htmlText } from "./html.ts";
import type { Parts } from "./parts.ts";

export const EPUB_CONTAINER = "META-INF/container.xml";

const FIELDS: Record<string, string> = { title: "title", creator: "author", date: "date" };

/** The member that an address in another member names. */
function resolve(href: string, from: string): string {
  try {
    return decodeURIComponent(new URL(href, `zip:/${encodeURI(from)}`).pathname.slice(1));
  } catch {
    return href;
  }
}

/** The book's parts in reading order, without its table of contents, and what it says of itself. */
async function readPackage(parts: Parts): Promise<{ spine: string[]; fields: Fields }> {
  let root = "";
  await parts.walk(EPUB_CONTAINER, {
    open(name, attributes) {
      if (name === "rootfile") root ||= attributes["full-path"] ?? "";
    },
  });
  const items = new Map<string, string>();
  const [order, contents] = [new Set<string>(), new Set<string>()];
  const fields: Fields = new Map();
  let text = "";
  await parts.walk(root, {
    open(name, { id, href = "", idref, properties = "", type, "media-type": media = "" }) {
      text = "";
      if (name === "item" && /html|xml$/.test(media)) items.set(id, resolve(href, root));
      if (name === "itemref") order.add(idref);
      // An address within a part may point into a chapter.
      if (/\bnav\b/.test(properties) || (type === "toc" && !href.includes("#")))
        contents.add(resolve(href, root));
    },
    text(piece) {
      text += piece;
    },
    close(name) {
      if (Object.hasOwn(FIELDS, name) && (name === "creator" || !fields.has(name)))
        addField(fields, FIELDS[name], text.trim());
    },
  });
  const spine = [...order].flatMap((id) => items.get(id) ?? []);
  return { spine: spine.filter((part) => !contents.has(part)), fields };
}

export async function epubText(parts: Parts): Promise<Extracted> {
  const { file } = parts;
  const { spine, fields } = await readPackage(parts);
  const locked = new Set<string>();
  await parts.walk("META-INF/encryption.xml", {
    open(name, { URI = "" }) {
      if (name === "CipherReference") locked.add(resolve(URI, ""));
    },
  });
  if (spine.some((part) => locked.has(part)))
    throw new InputError("This book is locked against copying (DRM). Use a copy that is not.", {
      file,
    });
  const chapters: Extracted[] = [];
  for (const name of spine) {
    const part = await parts.open(name);
    if (!part)
      throw new InputError(`This book lacks its part ${name}. Download it again.`, { file });
    await chooseEncoding(part, null);
    chapters.push(await htmlText(await wholeText(part), file));
  }
  if (chapters.length === 0)
    throw new InputError("This book lists no chapters. Download it again.", { file });
  return {
    text: chapters.map(({ text }) => text).join("\n\n"),
    asides: Object.fromEntries(
      ASIDES.map((aside) => [aside, chapters.flatMap(({ asides }) => asides?.[aside] ?? [])]),
    ),
    fields,
  };
}
