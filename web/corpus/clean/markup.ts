import { type Cleaner, FILL } from "./edit.ts";

const NAMES =
  "a|abbr|article|aside|b|big|blockquote|body|br|button|caption|center|cite|code|dd|del|div|dl|dt|em|figcaption|figure|font|footer|form|h[1-6]|head|header|hr|html|i|iframe|img|inf|input|ins|kbd|label|li|link|main|mark|meta|nav|ol|p|pre|s|section|small|source|span|strike|strong|sub|sup|table|tbody|td|th|thead|time|title|tr|tt|u|ul|video|wbr";
const [OPEN, CLOSE] = ["(?:<|&lt;)", "(?:>|&gt;)"];
const ATTRIBUTES = String.raw`\s[^<>]{0,2000}?`;
const TAG = new RegExp(
  [
    String.raw`<!--[^]{0,20000}?-->|<(script|style)\b[^<>]{0,500}>[^]{0,100000}?</\1>|<[!?](?:doctype|xml)[^<>]{0,500}>|<!\[CDATA\[`,
    // Any name makes a tag if it closes, has a prefix or has an attribute. List<String> is none.
    String.raw`${OPEN}(?:/[a-z][\w:-]{0,40}|[a-z]{1,12}:[a-z][\w-]{0,40}|(?:${NAMES})|[a-z][\w:-]{0,40}(?:\s+[\w:-]{1,40}){1,5}=[^<>]{0,2000}?|(?:${NAMES})${ATTRIBUTES}=[^<>]{0,2000}?)\s?/?${CLOSE}`,
  ].join("|"),
  "gi",
);
/** A text that only speaks of a <div> has none of these. */
const REAL_TAG = /(<|&lt;)(\/[a-z]|br\s?\/?[>&]|p[>&]|!--|[a-z][\w:-]{0,40}\s[^<>=]{0,60}=)/i;
/** These may stand within a word. */
const INLINE = /^(<|&lt;)\/?(b|i|u|em|strong|sub|sup|inf|wbr)[>&]/i;

const OTHER = new RegExp(
  [
    // Forums' codes, Slack's mentions and a retweet's mark.
    String.raw`\[/?(?:quote|url|img|color|size|spoiler|code)(?:=[^\]\n]{0,300})?\]|\[/[biu]\]|<[@#!][A-Z0-9a-z]{4,15}(?:\|[^<>]{0,80})?>|^RT(?= @)`,
    // Line breaks that were escaped once too often.
    String.raw`(?:\\r)?\\n(?:(?:\\r)?\\n)+|\\r\\n|\\n(?=[A-Z ])`,
  ].join("|"),
  "g",
);

/** Some feeds escape twice, and some lose the ampersand. */
const ENTITY =
  /&(?:amp;)*(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z][a-zA-Z\d]{1,30});|(#\d{2,4}|quot|amp|nbsp);/y;
const COMMON: Record<string, string> = {
  amp: "&",
  quot: '"',
  apos: "'",
  "#39": "'",
  nbsp: " ",
  lt: "<",
  gt: ">",
};

const inName = (code: number): boolean =>
  code === 35 || (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122);

export type Decode = (entity: string) => string;

/** The table of all entities is large, so a view that only marks words does without it. */
const decodeCommon: Decode = (entity) => COMMON[entity.slice(1, -1)] ?? " ";

const tags: Cleaner = (text, edit) => {
  if (!(text.includes("<") || text.includes("&lt;")) || !REAL_TAG.test(text)) return;
  for (const { 0: tag, index } of text.matchAll(TAG))
    edit(
      index,
      index + tag.length,
      INLINE.test(tag)
        ? ""
        : /^<\/?(p|br|div|li)\b/i.test(tag)
          ? "\n".padEnd(tag.length)
          : undefined,
    );
};

const codes: Cleaner = (text, edit) => {
  if (!(text.includes("[") || text.includes("\\") || text.includes("<") || text.startsWith("RT ")))
    return;
  for (const { 0: code, index } of text.matchAll(OTHER))
    edit(index, index + code.length, code[0] === "\\" ? "\n".padEnd(code.length) : undefined);
};

function replacement(char: string, length: number, joins: boolean): string | null {
  // The "&T;" of "AT&T;" is no entity.
  if (char.endsWith(";") && char.length > 1) return null;
  // After the filler, an apostrophe still has its letter next to it.
  return joins && /^[\p{L}\p{M}'’\u00ad]+$/u.test(char)
    ? char.padStart(length, FILL)
    : char.padEnd(length);
}

export function markupCleaners(decode: Decode = decodeCommon): Cleaner[] {
  const known = new Map<string, string | null>();
  const entities: Cleaner = (text, edit) => {
    for (let end = text.indexOf(";"); end >= 0; end = text.indexOf(";", end + 1)) {
      let index = end;
      while (index > 0 && end - index < 32 && inName(text.charCodeAt(index - 1))) index--;
      const before = text[index - 1];
      if (before === "&") index--;
      else if (before !== " " || end - index > 5) continue;
      ENTITY.lastIndex = index;
      const found = ENTITY.exec(text);
      if (!found) continue;
      const { 0: whole, 1: name, 2: bare } = found;
      end = index + whole.length - 1;
      if (!known.has(whole))
        known.set(
          whole,
          replacement(decode(`&${name ?? bare};`), whole.length, name !== undefined),
        );
      const put = known.get(whole);
      if (put) edit(index, end + 1, put);
    }
  };
  return [tags, codes, entities];
}
