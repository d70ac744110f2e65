import { asBytes, type Source } from "../formats/bytes/input.ts";
import { fromBase64 } from "./base64.ts";
import { damaged, openContainer, packContainer } from "./container.ts";
import { PAYLOAD } from "./marks.ts";
import { migrate } from "./migrate.ts";
import { type Saved, validate } from "./schema.ts";

export async function packSaved(saved: Saved): Promise<Blob> {
  return new Blob([await packContainer(saved)]);
}

/** Opens a .espalier file, or the one inside a shared page. */
export async function openSaved({ name, blob }: Source): Promise<Saved> {
  let packed = blob;
  if (/^<!doctype html/i.test(await blob.slice(0, 20).text())) {
    const page = await blob.text();
    const start = page.lastIndexOf(PAYLOAD) + PAYLOAD.length;
    try {
      if (start >= PAYLOAD.length)
        packed = asBytes(fromBase64(page.slice(start, page.indexOf("<", start))));
    } catch {
      throw damaged(name, "the exploration inside it is cut short");
    }
  }
  const { version, value } = await openContainer(name, packed);
  const saved = validate(migrate(version, value));
  if (typeof saved === "string") throw damaged(name, saved);
  return saved;
}
