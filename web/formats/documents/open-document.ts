import { InputError } from "../../../shared/errors.ts";
import { type Attributes, attribute } from "../bytes/xml.ts";
import { type Aside, Collector, type Extracted } from "./extracted.ts";
import type { Parts } from "./parts.ts";

const UNSEEN = new Set(["tracked-changes", "ruby-text", "note-citation", "creator", "date"]);
const MARKS: Record<string, string> = { tab: "\t", "line-break": "\n", s: " " };
const BESIDE: Record<string, Aside> = {
  note: "footnotes",
  annotation: "comments",
  header: "page-headers",
  footer: "page-headers",
};

/** The text of an OpenDocument file, with tracked changes accepted. */
export async function openDocumentText(parts: Parts): Promise<Extracted> {
  const out = new Collector();
  const hiding = new Set<string>();
  const open: { unseen: boolean; inText: boolean; aside?: Aside }[] = [
    { unseen: false, inText: false },
  ];
  let style = "";
  const isHidden = (name: string, attributes: Attributes): boolean =>
    (name === "section" && attribute(attributes, "display") === "none") ||
    (name === "hidden-text" && attribute(attributes, "is-hidden") === "true") ||
    (hiding.size > 0 && hiding.has(attribute(attributes, "style-name")));
  const add = (text: string): void => {
    const { unseen, inText, aside } = open[open.length - 1];
    if (inText && !unseen) out.add(text, aside);
  };
  for (const part of ["styles.xml", "content.xml"])
    await parts.walk(part, {
      open(name, attributes) {
        if (name === "spreadsheet")
          throw new InputError("This is an OpenDocument spreadsheet. Save it as .xlsx or CSV.", {
            file: parts.file,
          });
        if (name === "style") style = attribute(attributes, "name");
        if (
          (name === "style" && hiding.has(attribute(attributes, "parent-style-name"))) ||
          (name === "text-properties" && style && attribute(attributes, "display") === "none")
        )
          hiding.add(style);
        const outer = open[open.length - 1];
        const aside = Object.hasOwn(BESIDE, name)
          ? BESIDE[name]
          : isHidden(name, attributes)
            ? "hidden-text"
            : undefined;
        if (aside) out.begin(aside);
        if (name === "text-box") add("\n\n");
        if (name === "hidden-paragraph" && attribute(attributes, "is-hidden") === "true")
          outer.aside = "hidden-text";
        // A comment's author and date are no part of it, but a date field in the body is.
        const unseen = UNSEEN.has(name) && (name !== "date" || outer.aside === "comments");
        open.push({
          unseen: outer.unseen || unseen,
          inText: outer.inText || name === "p" || name === "h",
          aside: aside ?? outer.aside ?? (name === "master-styles" ? "page-headers" : undefined),
        });
        if (Object.hasOwn(MARKS, name)) add(MARKS[name]);
      },
      text: add,
      close(name) {
        if (name === "p" || name === "h") add("\n\n");
        if (name === "style") style = "";
        open.pop();
      },
    });
  return out.finish();
}
