import { breaksLine, eachTag, isInline } from "./tags.ts";

/** The table of all entities is large, so the views do with the commonest, and with numbers. */
const ENTITIES = new Map(
  `amp & quot " apos ' lt < gt > nbsp \u00a0 lsquo ‘ rsquo ’ ldquo “ rdquo ” ndash – mdash — hellip … euro € pound £ copy ©
  szlig ß aelig æ oslash ø`
    .split(/[ \n]+/)
    .flatMap((name, i, all) => (i % 2 === 0 ? [[name, all[i + 1]] as const] : [])),
);
const ACCENTS = new Map(
  Object.entries({
    grave: "\u0300",
    acute: "\u0301",
    circ: "\u0302",
    tilde: "\u0303",
    uml: "\u0308",
    ring: "\u030a",
    cedil: "\u0327",
  }),
);

/** The character of an entity such as "&amp;", if it is a common one. */
export function commonEntity(entity: string): string | undefined {
  const name = entity.slice(1, -1);
  const code = name[0] === "#" ? Number(name.slice(1).replace(/^x/i, "0x")) : 0;
  if (code > 8 && code <= 0x10ffff) return String.fromCodePoint(code);
  const accent = ACCENTS.get(name.slice(1));
  return accent ? (name[0] + accent).normalize() : ENTITIES.get(name);
}

/** A text as its author meant it to look: without tags, entities and page breaks. */
export function readable(text: string): string {
  let [plain, done] = ["", 0];
  eachTag(text, (tag, index) => {
    const before = text.slice(done, index);
    done = index + tag.length;
    const parts = /[\p{L}\p{N}]/u.test(text.charAt(done)) && /[^\s(]/.test(before.slice(-1));
    plain += before + (breaksLine(tag) ? "\n" : parts && !isInline(tag) ? " " : "");
  });
  plain += text.slice(done);
  return (done > 0 ? plain.replace(/\n\s*\n/g, "\n\n").trim() : plain)
    .replace(/&(?:amp;){0,3}(#?\w{2,8};)/g, (all, name) => commonEntity(`&${name}`) ?? all)
    .replaceAll("\f", "\n");
}

/** The first characters of a text, as they are meant to look. */
export function readableStart(text: string, length: number): string {
  return readable(text.slice(0, length + 3000)).slice(0, length);
}
