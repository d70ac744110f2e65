import { checkLimit } from "../../../shared/limits.ts";
import { type Aside, apartIfMark, Collector, type Extracted } from "./extracted.ts";

const UNSEEN = new Set(
  "script style title template noscript svg nav select iframe object rt teiheader".split(" "),
);
/** All other elements part words, since a page's own may be anything. */
const INLINE = new Set(
  "a abbr b bdi bdo big cite code data del dfn em font hi i ins kbd mark nobr q ruby s samp small span strike strong sub sup time tt u var wbr italic bold".split(
    " ",
  ),
);
/** Word writes its hidden text with the last of these. */
const HIDING = /display\s*:\s*none|visibility\s*:\s*(hidden|collapse)|mso-hide\s*:\s*all/i;

export function looksLikeHtml(start: string, name: string): boolean {
  const prologue = /^\s*<(!doctype\s+html|html[\s>]|\?xml\s|head[\s>]|body[\s>])/i;
  const named = /\.(x?html?|xml)(\.gz)?$/i.test(name);
  return prologue.test(start.replace(/<!--.*?-->/gs, "")) || (named && /<[a-z!]/i.test(start));
}

/** The selectors, such as ".note" or "p#key", that a style sheet hides on every screen. */
function hiddenBy(css: string): string[] {
  const found: string[] = [];
  let [depth, selectors, declarations] = [0, "", ""];
  for (const piece of css.replace(/<!--|-->|\/\*[\s\S]*?(\*\/|$)/g, "").split(/([{}])/)) {
    if (piece === "{") depth++;
    else if (piece === "}") {
      if (depth === 1 && HIDING.test(declarations))
        for (const one of selectors.split(",")) found.push(one.trim());
      [depth, declarations] = [Math.max(0, depth - 1), ""];
    } else if (depth === 0) selectors = piece;
    else if (depth === 1) declarations = piece;
  }
  return found;
}

function isHidden(name: string, attributes: Record<string, string>, rules: Set<string>): boolean {
  const { hidden, style, id, class: classes } = attributes;
  // Pages that hide themselves whole do so only until their scripts have run.
  if (name === "html" || name === "body") return false;
  if (hidden !== undefined || (style && HIDING.test(style))) return true;
  return (
    rules.size > 0 &&
    [`#${id}`, ...(classes ?? "").split(/\s+/).map((one) => `.${one}`)].some(
      (selector) => rules.has(selector) || rules.has(name + selector),
    )
  );
}

/** The class or id with which Gmail, Outlook and Apple's Mail mark a signature. */
const SIGNATURE = /^(gmail_signature|Signature|AppleMailSignature)$/;

/** How mail programs mark the message that is being answered. */
function isQuotation(name: string, { class: classes = "" }: Record<string, string>): boolean {
  return name === "blockquote" || /\byahoo_quoted\b/.test(classes);
}

/**
 * What a reader of the page sees, without its menus. XML gives its text too. In `mail`, a block is a
 * line, and quoted lines begin with ">", as they do in plain text.
 */
export async function htmlText(html: string, file: string, mail = false): Promise<Extracted> {
  const { Parser } = await import("htmlparser2");
  const out = new Collector();
  const rules = new Set<string>();
  const xml = /^\s*<\?xml/.test(html) && !/<html/i.test(html.slice(0, 2000));
  const page = { name: "", unseen: false, verbatim: false, quoted: false };
  const open: (typeof page & { aside?: Aside })[] = [page];
  let [css, lineBegun] = ["", false];
  const boundary = (name: string): void => {
    const { unseen, aside } = open[open.length - 1];
    if (unseen || INLINE.has(name)) return;
    if (name === "br") out.add("\n", aside);
    else if (!mail || name !== "div") out.add("\n\n", aside);
    else if (lineBegun) out.add("\n", aside);
    lineBegun = false;
  };
  new Parser(
    {
      onopentag(name, attributes) {
        // The parser's time for each tag grows with the depth.
        checkLimit("levels of nesting", open.length, { file });
        const outer = open[open.length - 1];
        const kind = `${attributes.role} ${attributes["epub:type"]}`;
        const aside =
          /(foot|end|rear)note\b/.test(kind) || (xml && name === "note")
            ? "footnotes"
            : isHidden(name, attributes, rules)
              ? "hidden-text"
              : undefined;
        if (aside && !outer.aside) out.begin(aside);
        open.push({
          name,
          unseen:
            outer.unseen ||
            (UNSEEN.has(name) && !(xml && name === "title")) ||
            /navigation|pagebreak/.test(kind),
          verbatim: outer.verbatim || name === "pre",
          quoted: outer.quoted || (mail && isQuotation(name, attributes)),
          aside: outer.aside ?? aside,
        });
        boundary(name);
        if (mail && !outer.quoted && SIGNATURE.test(attributes.class ?? attributes.id ?? ""))
          out.add("\n--\n");
      },
      ontext(given) {
        const { name, unseen, verbatim, quoted, aside } = open[open.length - 1];
        if (name === "style") css += given;
        if (unseen) return;
        let text = verbatim ? given : given.replace(/[ \t\r\n\f]+/g, " ");
        if (name === "sup" || open.at(-2)?.name === "sup") text = apartIfMark(text);
        if (quoted) text = text.replaceAll("\n", "\n> ");
        const begins = !lineBegun && text.trim() !== "";
        out.add(quoted && begins ? `> ${text}` : text, aside);
        lineBegun ||= begins;
      },
      onclosetag(name) {
        // TEI's plays.
        if (xml && name === "speaker") out.add(":\n");
        else if (name !== "br") boundary(name);
        if (name === "style") for (const selector of hiddenBy(css)) rules.add(selector);
        css = "";
        if (open.length > 1) open.pop();
      },
    },
    { recognizeCDATA: xml, recognizeSelfClosing: true },
  ).end(html);
  const { text, asides } = out.finish();
  return { text: text.replace(/ {2,}/g, " ").replace(/ ?\n ?/g, "\n"), asides };
}
