import { commonEntity } from "../../base/readable.ts";
import { breaksLine, eachTag, isInline } from "../../base/tags.ts";
import { type Cleaner, FILL } from "./edit.ts";

const OTHER = new RegExp(
  [
    // Forums' codes, Slack's mentions and a retweet's mark.
    String.raw`\[/?(?:quote|url|img|color|size|spoiler|code)(?:=[^\]\n]{0,300})?\]|\[/[biu]\]|<[@#!][A-Z0-9a-z]{4,15}(?:\|[^<>]{0,80})?>|^RT(?= @)`,
    // The targets of Markdown's links and pictures.
    String.raw`(?<=\])\((?=[^\s()]{0,300}[./#])[^\s()]{1,300}\)`,
    // Line breaks that were escaped once too often.
    String.raw`(?:\\r)?\\n(?:(?:\\r)?\\n)+|\\r\\n|\\n(?=[A-Z ])`,
  ].join("|"),
  "g",
);

/** Some feeds escape twice, and some lose the ampersand. */
const ENTITY =
  /&(?:amp;)*(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z][a-zA-Z\d]{1,30});|(#\d{2,4}|quot|amp|nbsp);/y;

const inName = (code: number): boolean =>
  code === 35 || (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122);

export type Decode = (entity: string) => string;

const decodeCommon: Decode = (entity) => commonEntity(entity) ?? " ";

const tags: Cleaner = (text, edit) =>
  eachTag(text, (tag, index) =>
    edit(
      index,
      index + tag.length,
      isInline(tag) ? "" : breaksLine(tag) ? "\n".padEnd(tag.length) : undefined,
    ),
  );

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
