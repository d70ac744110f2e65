import { type Attributes, attribute } from "../bytes/xml.ts";
import { type Aside, apartIfMark, Collector, type Extracted } from "./extracted.ts";
import type { Parts } from "./parts.ts";

export const WORD_BODY = /^word\/document\d?\.xml$/;

const BESIDE: [part: RegExp, Aside][] = [
  [/^word\/(foot|end)notes\.xml$/, "footnotes"],
  [/^word\/comments\.xml$/, "comments"],
  [/^word\/(header|footer)\d*\.xml$/, "page-headers"],
];
/** What was deleted or moved, second drawings of a text box, ruby, and formatting that was replaced. */
const UNSEEN = new Set(["Fallback", "del", "moveFrom", "rt", "rPrChange", "pPrChange", "tabs"]);
const MARKS: Record<string, string> = { tab: "\t", br: "\n", cr: "\n", noBreakHyphen: "-" };

const isOn = (attributes: Attributes): boolean =>
  !/^(0|false|off)$/.test(attribute(attributes, "val"));

/** Gives a test of whether a style hides its text, itself or by one that it is based on. */
async function hidingStyles(parts: Parts): Promise<(id: string) => boolean> {
  const styles = new Map<string, { base?: string; hides?: boolean }>();
  let style: { base?: string; hides?: boolean } = {};
  await parts.walk("word/styles.xml", {
    open(name, attributes) {
      if (name === "style") {
        style = {};
        styles.set(attribute(attributes, "styleId"), style);
      } else if (name === "basedOn") style.base = attribute(attributes, "val");
      else if (name === "vanish") style.hides = isOn(attributes);
    },
  });
  const hides = (id = "", depth = 0): boolean =>
    styles.get(id)?.hides ??
    (depth < 20 && styles.has(id) && hides(styles.get(id)?.base, depth + 1));
  return hides;
}

/** The text of a Word file, with tracked changes accepted. */
export async function wordText(parts: Parts): Promise<Extracted> {
  const out = new Collector();
  const hides = await hidingStyles(parts);
  const read = (part: string, beside?: Aside): Promise<void> => {
    // A text box puts paragraphs and runs within a run.
    const open = [{ hidden: false, raised: false }];
    let [unseen, inText, inParagraphStyle, wasHidden, boxed] = [0, false, false, false, 0];
    const add = (text: string): void => {
      const { hidden } = open[open.length - 1];
      if (hidden && !wasHidden) out.begin("hidden-text");
      wasHidden = hidden;
      out.add(text, hidden ? "hidden-text" : beside);
    };
    return parts.walk(part, {
      open(name, attributes) {
        if (UNSEEN.has(name)) unseen++;
        if (unseen > 0) return;
        const inner = open[open.length - 1];
        if (name === "p") open.push({ hidden: boxed > 0 && inner.hidden, raised: false });
        else if (name === "r") open.push({ ...inner });
        else if (name === "t") inText = true;
        else if (name === "pPr") inParagraphStyle = true;
        else if (name === "pStyle") inner.hidden ||= hides(attribute(attributes, "val"));
        // What follows there describes only the paragraph's mark.
        else if (inParagraphStyle) return;
        else if (name === "rStyle") inner.hidden ||= hides(attribute(attributes, "val"));
        else if (name === "vanish") inner.hidden = isOn(attributes);
        else if (name === "vertAlign")
          inner.raised = attribute(attributes, "val") === "superscript";
        else if (name === "txbxContent") {
          boxed++;
          add("\n\n");
        } else if (Object.hasOwn(MARKS, name)) add(MARKS[name]);
        else if (beside && /^(footnote|endnote|comment|hdr|ftr)$/.test(name)) out.begin(beside);
      },
      text(piece) {
        if (inText) add(open[open.length - 1].raised ? apartIfMark(piece) : piece);
      },
      close(name) {
        if (UNSEEN.has(name)) unseen--;
        else if (unseen > 0) return;
        else if (name === "t") inText = false;
        else if (name === "pPr") inParagraphStyle = false;
        else if (name === "txbxContent") boxed--;
        else if (name === "r" || name === "p") open.pop();
        if (name === "p") add("\n\n");
      },
    });
  };
  for (const part of parts.names) {
    const beside = BESIDE.find(([pattern]) => pattern.test(part))?.[1];
    if (beside || WORD_BODY.test(part)) await read(part, beside);
  }
  return out.finish();
}
