// Finds HTML within plain text, in time that grows only with the text's length.

const NAMES = new Set(
  `a abbr article aside b big blockquote body br button caption center cite code dd del div dl dt em
  figcaption figure font footer form h1 h2 h3 h4 h5 h6 head header hr html i iframe img inf input ins
  kbd label li link main mark meta nav ol p pre s section small source span strike strong sub sup
  table tbody td th thead time title tr tt u ul video wbr`.split(/\s+/),
);
const BRACKET = /<|>|&lt;|&gt;/gi;
const LONGEST_TAG = 2000;
/** A text that only speaks of a <div> has none of these. */
const REAL_TAG = /(<|&lt;)(\/[a-z]|br\s?\/?[>&]|p[>&]|!--|[a-z][\w:-]{0,40}\s[^<>=]{0,60}=)/i;
/** Each runs from its opening to its closing, with nothing to read between. */
const BLOCK = /<(?:!--|script\b|style\b)/iy;
const CLOSINGS: Record<string, RegExp> = {
  "<!-": /-->/g,
  "<sc": /<\/script>/gi,
  "<st": /<\/style>/gi,
};

/** Any name makes a tag if it closes, has a prefix or has an attribute. List<String> is none. */
function isTag(inside: string): boolean {
  if (/^[!?](doctype|xml)/i.test(inside)) return true;
  const [, slash, name = "", rest = ""] =
    /^(\/?)([a-z][\w:-]{0,40})(\s.*|\/)?$/is.exec(inside) ?? [];
  if (!name) return false;
  if (/^\s?\/?$/.test(rest))
    return slash !== "" || NAMES.has(name.toLowerCase()) || /^[a-z]{1,12}:[a-z]/i.test(name);
  // In "x<y then z=1 and w>0", bare words stand among what might be attributes.
  return (
    /^(\s+[\w:-]{1,40}){1,5}\s?=\s?\\?(["']|&quot;|&#3[49];)/.test(rest) ||
    /^(\s+[\w:-]{1,40}=\S*)+\s?\/?$/.test(rest) ||
    (NAMES.has(name.toLowerCase()) && /^\s+[a-z-]{2,40}=/i.test(rest))
  );
}

/** Visits tags, plain or escaped, and comments, scripts and style sheets. */
export function eachTag(text: string, visit: (tag: string, index: number) => void): void {
  if (!(text.includes("<") || text.includes("&lt;")) || !REAL_TAG.test(text)) return;
  const unclosed = new Set<RegExp>();
  const endOfBlock = (from: number): number => {
    if (text.startsWith("<![CDATA[", from)) return from + 9;
    BLOCK.lastIndex = from;
    if (!BLOCK.test(text)) return 0;
    const closing = CLOSINGS[text.slice(from, from + 3).toLowerCase()];
    closing.lastIndex = from + 4;
    if (!unclosed.has(closing) && closing.test(text)) return closing.lastIndex;
    unclosed.add(closing);
    return 0;
  };
  let [open, inside] = [-1, 0];
  for (let at = 0; ; ) {
    BRACKET.lastIndex = at;
    const found = BRACKET.exec(text);
    if (!found) return;
    const { 0: bracket, index } = found;
    at = index + bracket.length;
    if (/<|l/i.test(bracket)) {
      const end = endOfBlock(index);
      if (end > 0) visit(text.slice(index, end), index);
      [open, inside, at] = end > 0 ? [-1, 0, end] : [index, at, at];
      continue;
    }
    if (open >= 0 && index - inside <= LONGEST_TAG && isTag(text.slice(inside, index)))
      visit(text.slice(open, at), open);
    open = -1;
  }
}

/** These may stand within a word. */
export const isInline = (tag: string): boolean =>
  /^(<|&lt;)\/?(b|i|u|em|strong|sub|sup|inf|wbr)[>&]/i.test(tag);

export const breaksLine = (tag: string): boolean => /^(<|&lt;)\/?(p|br|div|li|tr|h\d)\b/i.test(tag);
