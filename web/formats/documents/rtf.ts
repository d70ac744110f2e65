import { type Aside, Collector, type Extracted } from "./extracted.ts";

/** A control word with its number, a byte, a control symbol, a brace, or plain text. */
const TOKEN =
  /\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([\da-fA-F]{2})|\\([^a-zA-Z])|([{}])|([^\\{}\r\n]+)/g;

/** Groups that hold no running text, besides those marked with \*. */
const UNSEEN =
  /^(fonttbl|colortbl|stylesheet|info|pict|object|fldinst|listtable|listoverridetable|listtext|pntext|revtbl|xe|tc|sp|shprslt|nonshppict)$/;
/** Marked groups that do: shapes and drawings with their text boxes, notes and comments. */
const READ = /^(shpinst|do|footnote|annotation)$/;

function asideOf(name: string): Aside | undefined {
  if (name === "footnote") return "footnotes";
  if (name === "annotation") return "comments";
  return /^(header|footer)[lrf]?$/.test(name) ? "page-headers" : undefined;
}

const CHARACTERS: Record<string, string> = {
  par: "\n\n",
  shptxt: "\n\n",
  dptxbxtext: "\n\n",
  sect: "\n\n",
  page: "\n\n",
  row: "\n\n",
  cell: "\n\n",
  nestcell: "\n\n",
  "\n": "\n\n",
  "\r": "\n\n",
  line: "\n",
  tab: "\t",
  emdash: "—",
  endash: "–",
  emspace: " ",
  enspace: " ",
  bullet: "•",
  lquote: "‘",
  rquote: "’",
  ldblquote: "“",
  rdblquote: "”",
  "~": "\u00a0",
  _: "-",
  "\\": "\\",
  "{": "{",
  "}": "}",
};

/** The code page of each of a font's character sets. */
const CHARSETS: Record<string, number> = {
  77: 10000,
  128: 932,
  129: 949,
  134: 936,
  136: 950,
  161: 1253,
  162: 1254,
  163: 1258,
  177: 1255,
  178: 1256,
  186: 1257,
  204: 1251,
  222: 874,
  238: 1250,
};
const ENCODINGS: Record<number, string> = {
  932: "shift_jis",
  936: "gbk",
  949: "euc-kr",
  950: "big5",
  874: "windows-874",
  10000: "macintosh",
  65001: "utf-8",
};

function decode(bytes: number[], page: number): string {
  const encoding = ENCODINGS[page] ?? `windows-${page >= 1250 && page <= 1258 ? page : 1252}`;
  return new TextDecoder(encoding).decode(Uint8Array.from(bytes), { stream: true });
}

/** `rtf` has a character for each byte of the file. */
export function rtfText(rtf: string): Extracted {
  const out = new Collector();
  const fonts = new Map<number, number>();
  const outer: (typeof group)[] = [];
  let group = {
    unseen: false,
    hidden: false,
    deleted: false,
    font: -1,
    standIns: 1,
    aside: undefined as Aside | undefined,
  };
  let [page, skip, marked] = [1252, 0, false];
  const add = (text: string): void => out.add(text, group.hidden ? "hidden-text" : group.aside);
  let bytes: number[] = [];
  const flush = (): void => {
    if (bytes.length > 0) add(decode(bytes, fonts.get(group.font) ?? page));
    bytes = [];
  };
  const tokens = new RegExp(TOKEN);
  for (let token = tokens.exec(rtf); token; token = tokens.exec(rtf)) {
    const [, word, digits, hex, symbol, brace, plain] = token;
    const shown = !group.unseen && !group.deleted;
    if (hex || plain) {
      // Readers that know \u pass over the characters that stand in for it.
      const all = hex ? String.fromCharCode(Number.parseInt(hex, 16)) : plain;
      if (shown) for (let at = skip; at < all.length; at++) bytes.push(all.charCodeAt(at));
      skip = Math.max(0, skip - all.length);
      continue;
    }
    flush();
    skip = 0;
    const [name, number] = [word ?? symbol, Number(digits ?? 1)];
    if (marked && !READ.test(name)) group.unseen = true;
    marked = name === "*";
    const aside = asideOf(name);
    if (aside) {
      group.aside = aside;
      out.begin(aside);
    } else if (brace === "{") outer.push({ ...group });
    else if (brace) group = outer.pop() ?? group;
    else if (UNSEEN.test(name)) group.unseen = true;
    else if (name === "v") {
      group.hidden = number !== 0;
      out.begin("hidden-text");
    } else if (name === "deleted") group.deleted = number !== 0;
    else if (name === "plain") [group.hidden, group.deleted] = [false, false];
    else if (name === "super" && shown && /\d/.test(rtf.charAt(tokens.lastIndex))) add(" ");
    else if (name === "bin") tokens.lastIndex += Math.max(0, number);
    else if (name === "ansicpg") page = number;
    else if (name === "f" || name === "deff") group.font = number;
    else if (name === "fcharset" && CHARSETS[number]) fonts.set(group.font, CHARSETS[number]);
    else if (name === "uc") group.standIns = Math.max(0, number);
    else if (name === "u") {
      if (shown) add(String.fromCharCode(number));
      skip = group.standIns;
    } else if (shown && Object.hasOwn(CHARACTERS, name)) add(CHARACTERS[name]);
  }
  flush();
  return out.finish();
}
