/** A control word with its number, a byte, a control symbol, a brace, or plain text. */
const TOKEN =
  /\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([\da-fA-F]{2})|\\([^a-zA-Z])|([{}])|([^\\{}\r\n]+)/g;

/** Groups that hold no running text, besides those marked with \*. */
const UNSEEN =
  /^(fonttbl|colortbl|stylesheet|info|pict|object|fldinst|listtable|listoverridetable|listtext|pntext|revtbl|(header|footer)[lrf]?|footnote|xe|tc|shpinst|nonshppict)$/;

const CHARACTERS: Record<string, string> = {
  par: "\n\n",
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
export function rtfText(rtf: string): string {
  const parts: string[] = [];
  const fonts = new Map<number, number>();
  const outer: (typeof group)[] = [];
  let group = { unseen: false, hidden: false, font: -1, standIns: 1 };
  let [page, skip] = [1252, 0];
  let bytes: number[] = [];
  const flush = (): void => {
    if (bytes.length > 0) parts.push(decode(bytes, fonts.get(group.font) ?? page));
    bytes = [];
  };
  const tokens = new RegExp(TOKEN);
  for (let token = tokens.exec(rtf); token; token = tokens.exec(rtf)) {
    const [, word, digits, hex, symbol, brace, plain] = token;
    const shown = !group.unseen && !group.hidden;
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
    if (brace === "{") outer.push({ ...group });
    else if (brace) group = outer.pop() ?? group;
    else if (name === "*" || UNSEEN.test(name)) group.unseen = true;
    else if (name === "v" || name === "deleted") group.hidden = number !== 0;
    else if (name === "plain") group.hidden = false;
    else if (name === "bin") tokens.lastIndex += Math.max(0, number);
    else if (name === "ansicpg") page = number;
    else if (name === "f" || name === "deff") group.font = number;
    else if (name === "fcharset" && CHARSETS[number]) fonts.set(group.font, CHARSETS[number]);
    else if (name === "uc") group.standIns = Math.max(0, number);
    else if (name === "u") {
      if (shown) parts.push(String.fromCharCode(number));
      skip = group.standIns;
    } else if (shown && Object.hasOwn(CHARACTERS, name)) parts.push(CHARACTERS[name]);
  }
  flush();
  return parts.join("");
}
