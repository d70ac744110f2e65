const UNSEEN = new Set(
  "script style title template noscript svg nav select iframe object rt teiheader".split(" "),
);
/** All other elements part words, since a page's own may be anything. */
const INLINE = new Set(
  "a abbr b bdi bdo big cite code data del dfn em font hi i ins kbd mark nobr q ruby s samp small span strike strong sub sup time tt u var wbr italic bold".split(
    " ",
  ),
);

export function looksLikeHtml(start: string, name: string): boolean {
  const prologue = /^\s*<(!doctype\s+html|html[\s>]|\?xml\s|head[\s>]|body[\s>])/i;
  const named = /\.(x?html?|xml)(\.gz)?$/i.test(name);
  return prologue.test(start.replace(/<!--.*?-->/gs, "")) || (named && /<[a-z!]/i.test(start));
}

/** What a reader of the page sees, without its menus. XML gives its text too. */
export async function htmlText(html: string): Promise<string> {
  const { Parser } = await import("htmlparser2");
  const parts: string[] = [];
  const unseen: boolean[] = [];
  let [hiding, verbatim] = [0, 0];
  const xml = /^\s*<\?xml/.test(html) && !/<html/i.test(html.slice(0, 2000));
  const boundary = (name: string): void => {
    if (hiding === 0 && !INLINE.has(name)) parts.push(name === "br" ? "\n" : "\n\n");
  };
  new Parser(
    {
      onopentag(name, { hidden, role, style = "" }) {
        const hides =
          (UNSEEN.has(name) && !(xml && name === "title")) ||
          hidden !== undefined ||
          role === "navigation" ||
          /display:\s*none/.test(style);
        boundary(name);
        unseen.push(hides);
        if (hides) hiding++;
        if (name === "pre") verbatim++;
      },
      ontext(text) {
        if (hiding === 0) parts.push(verbatim > 0 ? text : text.replace(/[ \t\r\n\f]+/g, " "));
      },
      onclosetag(name) {
        if (unseen.pop()) hiding--;
        if (name === "pre") verbatim--;
        if (name !== "br") boundary(name);
      },
    },
    { recognizeCDATA: xml, recognizeSelfClosing: true },
  ).end(html);
  return parts
    .join("")
    .replace(/ {2,}/g, " ")
    .replace(/ ?\n ?/g, "\n");
}
