const ACCENTS: Record<string, string> = {
  "`": "\u0300",
  "'": "\u0301",
  "^": "\u0302",
  "~": "\u0303",
  "=": "\u0304",
  u: "\u0306",
  ".": "\u0307",
  '"': "\u0308",
  r: "\u030a",
  H: "\u030b",
  v: "\u030c",
  d: "\u0323",
  c: "\u0327",
  k: "\u0328",
};

const SYMBOLS: Record<string, string> = {
  ss: "ß",
  o: "ø",
  O: "Ø",
  aa: "å",
  AA: "Å",
  ae: "æ",
  AE: "Æ",
  oe: "œ",
  OE: "Œ",
  l: "ł",
  L: "Ł",
  i: "ı",
  dh: "ð",
  th: "þ",
  dj: "đ",
  alpha: "α",
  beta: "β",
  gamma: "γ",
  delta: "δ",
  kappa: "κ",
  lambda: "λ",
  mu: "μ",
  pi: "π",
  sigma: "σ",
  omega: "ω",
  TeX: "TeX",
  LaTeX: "LaTeX",
  textendash: "–",
  textemdash: "—",
  textquoteright: "’",
  textquotesingle: "'",
  textquoteleft: "‘",
  textquotedblleft: "“",
  textquotedblright: "”",
  textless: "<",
  textgreater: ">",
  copyright: "©",
  textcopyright: "©",
  ldots: "…",
  dots: "…",
  par: " ",
  quad: " ",
  times: "×",
  pm: "±",
};

/** The text that LaTeX would set, near enough: accents are applied, and other commands dropped. */
export function fromLatex(source: string): string {
  return source
    .replace(/\\(?:cite[a-z]*|ref|label|begin|end)\{[^{}]*\}/g, " ")
    .replace(
      /\\(?:([`'^~=."])\s?|([urHvdck])(?=[\s{])\s?)(?:\{\\?(\p{L})\s?\}|\\([ij])(?![a-z]) ?|(\p{L}))/gu,
      (_, sign, letter, ...bases) =>
        `${bases.slice(0, 3).find(Boolean)}${ACCENTS[sign ?? letter]}`.normalize(),
    )
    .replace(/\\([a-zA-Z]+) ?|\\(.)|[{}$]|(~)/gs, (_, command, sign, tie) => {
      if (command) return Object.hasOwn(SYMBOLS, command) ? SYMBOLS[command] : "";
      return tie || /[\\\s,;]/.test(sign ?? "") ? " " : /[&%$#_{}]/.test(sign ?? "") ? sign : "";
    })
    .replace(/\s+/g, " ")
    .trim();
}
