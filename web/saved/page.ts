import { InputError } from "../../shared/errors.ts";
import { toBase64 } from "./base64.ts";
import { packContainer } from "./container.ts";
import { PAYLOAD } from "./marks.ts";
import type { Saved } from "./schema.ts";

/** In base 64 this is near the longest string that a browser holds. */
const LARGEST = 300_000_000;

/** The whole app in one file, with a project inside. `place` is the view and selection to open on. */
export async function sharedPage({
  template,
  saved,
  place = "",
}: {
  template: string;
  saved: Saved;
  place?: string;
}): Promise<Blob> {
  const packed = await packContainer(saved);
  if (packed.length > LARGEST)
    throw new InputError(
      "This is too large for one page. Leave out the texts or the documents, or send the .espalier file.",
    );
  const text = (value: string): string =>
    value.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
  const at = template.lastIndexOf(PAYLOAD) + PAYLOAD.length;
  const head = template
    .slice(0, at)
    .replace(/<title>[^<]*/, () => `<title>${text(saved.name)} · Espalier`)
    .replace(/(<meta name="place" content=")[^"]*/, (_, start) => start + text(place));
  return new Blob([head, toBase64(packed), template.slice(at)], { type: "text/html" });
}
