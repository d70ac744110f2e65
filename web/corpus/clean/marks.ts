import { blankAll, type Cleaner } from "./edit.ts";

const IN_URL = String.raw`[\w\-.~:/?#@!$&'*+,;=%\u00c0-\u024f\u0400-\u04ff\uffff]`;
const HOST = String.raw`[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){0,6}`;
const ADDRESS = new RegExp(
  [
    String.raw`(?:(?:https?|ftps?|file)://|\bwww\.(?=\w)|\bmailto:|\b(?:doi: ?)?10\.\d{4,9}/)${IN_URL}*(?:\(${IN_URL}{0,200}\)${IN_URL}*){0,20}`,
    String.raw`(?<![\w.+%-])[\w.+%-]{1,64}@${HOST}\.[a-z]{2,24}\b`,
    // With no scheme, it takes a path to tell an address from a name such as ASP.NET.
    String.raw`(?<![\w.-])${HOST}\.(?:com|org|edu|gov|co|ly|be|me|gl|it|tv|uk|de|fr)/${IN_URL}+`,
    String.raw`(?<=[a-z\d]{2})\.(?:com|org|edu|gov)\b`,
  ].join("|"),
  "gi",
);
/** Quick to look for, and part of every address. */
const SIGN = /[/@]|www\.|\.(?:com|org|edu|gov)\b/g;
const SPACE = /\s|$/g;

/** The points of "U.S." and "1.5" are in no name of a host. */
const isInName = (text: string, at: number): boolean =>
  text.charCodeAt(at + 2) > 47 && (text.charCodeAt(at + 1) > 57 || text.charCodeAt(at + 4) > 47);

/** Every address has a point with no space after it, or is on a host with no point at all. */
function mayHaveAddress(text: string): boolean {
  for (let at = text.indexOf("."); at >= 0; at = text.indexOf(".", at + 1))
    if (text.charCodeAt(at + 1) > 47 && isInName(text, at)) return true;
  return text.includes("//");
}

/** What is left of a link where a post was cut short. */
const STUMP = /\b(?:ht(?:t(?:ps?)?)?(?::\/?)?(?=…|\.\.\.)|https?:\/?(?=\s*$))/g;

export const cutAddresses: Cleaner = (text, edit) => {
  if (text.includes("htt") || text.includes(" ht…")) blankAll(text, STUMP, edit);
};

export const addresses: Cleaner = (text, edit) => {
  if (!mayHaveAddress(text)) return;
  SIGN.lastIndex = 0;
  for (let done = 0; SIGN.test(text); SIGN.lastIndex = done) {
    let from = SIGN.lastIndex - 1;
    while (from > done && text.charCodeAt(from - 1) > 32) from--;
    SPACE.lastIndex = SIGN.lastIndex;
    done = (SPACE.exec(text) as RegExpExecArray).index;
    const run = text.slice(from, done);
    if (run.includes(".") || run.includes("://")) blankAll(run, ADDRESS, edit, from);
  }
};

const BREAK = /[-‐\u00ad¬][ \t]{0,3}(?:\r?\n\s{0,3}\f|\r?\n|\f)[ \t]{0,40}(\p{Ll}{2,40})/gu;
/** A hyphen after one of these, or before a conjunction, belongs there. */
const COMPOUNDING =
  /^(self|well|ill|high|low|long|short|full|half|large|small|so|(twen|thir|for|fif|six|seven|eigh|nine)ty)$/;
const ENDING = /^(ness|ing|est|ers?|ly|ened|ish|fare|cial|ciet|lut|viet|lid|lar|vereign|phisti|ci)/;
const CONJUNCTION = /^(and|or|und|oder|bzw|sowie|och|og|eller)$/;

export const hyphens: Cleaner = (text, edit) => {
  if (!text.includes("\n")) return;
  let words: Set<string> | undefined;
  for (const { 0: found, 1: second, index } of text.matchAll(BREAK)) {
    const first = /\p{L}{2,}$/u.exec(text.slice(Math.max(0, index - 40), index))?.[0].toLowerCase();
    if (!first || CONJUNCTION.test(second)) continue;
    // The text's other lines show how it spells the word.
    words ??= new Set(
      text
        .toLowerCase()
        .replace(/\p{L}{1,40}-\s{1,40}\p{L}+/gu, " ")
        .match(/\p{L}+(?:-\p{L}+)?/gu),
    );
    const apart =
      words.has(`${first}-${second}`) ||
      (COMPOUNDING.test(first) && !ENDING.test(second)) ||
      (first.length > 3 && second.length > 3 && words.has(first) && words.has(second));
    if (!apart || words.has(first + second) || !"-‐".includes(found[0]))
      edit(index, index + found.length - second.length, "");
  }
};

const NO_ANSWER = new RegExp(
  String.raw`^[\s\p{P}<]*(?:${[
    "deleted|removed|n/?a|n\\.a|nan|null|nil|none|nothing|blank|empty|undefined|not applicable|not available",
    "no (?:further |other |additional )?(?:comments?|answer|response|opinion|text|content|description|abstract)(?: available| provided| given)?",
    "nothing (?:to add|else|further)|(?:see|same as|as) above|abstract (?:not |un)available",
    "(?:media|image|video|audio|sticker|gif) omitted|(?:this message was|you) deleted(?: this message)?|has (?:joined|left) the channel",
    "keine? (?:angabe|kommentar)|sin comentarios|sans commentaire|pas de commentaire|sem comentários|geen commentaar|nessun commento",
  ].join("|")})[\s\p{P}>]*$`,
  "iu",
);
const BRACKETED =
  /\[ ?(?:deleted(?: by user)?|removed(?: by \w+)?|redacted|no (?:abstract|title) available|music|applause|laughter|inaudible[\d :]{0,10}|crosstalk|silence) ?\]/gi;

/** Several answers may have been joined into one text. More paragraphs than this are prose. */
const MOST_ANSWERS = 8;

const noAnswers: Cleaner = (text, edit) => {
  if (text.length >= 70 && !text.includes("\n")) return;
  const answers = text.split("\n\n", MOST_ANSWERS + 1);
  let from = 0;
  for (const answer of answers.length > MOST_ANSWERS ? [] : answers) {
    if (answer.length < 70 && NO_ANSWER.test(answer)) edit(from, from + answer.length);
    from += answer.length + 2;
  }
};

export const placeholders: Cleaner[] = [
  noAnswers,
  (text, edit) => text.includes("[") && blankAll(text, BRACKETED, edit),
];

const CUT_MARK = new RegExp(
  String.raw`(?:${[
    String.raw`\[\+?\d+ (?:more )?(?:chars|characters)\]`,
    String.raw`[[(<](?:abstract |text |message )?truncated[^\])>]{0,20}[\])>]`,
    String.raw`(?<=(?:\.\.|[….\]\n]) {0,3})[[(]?(?:(?:read|see|show|view) (?:more|full (?:story|article))|continue reading|weiterlesen|lire la suite|leer más)[\s.…»›→>\])]*`,
    String.raw`(?<=(?:\.\.\.|…) ?)\(?more\)?`,
  ].join("|")})\s*$`,
  "gi",
);
/** The last letter or sign of every mark. */
const MAY_BE_CUT = /(?:[\])>»›→]|more|story|article|reading|lesen|suite|más)[\s.…]*$/i;

export const truncation: Cleaner = (text, edit) => {
  if (!MAY_BE_CUT.test(text.slice(-12))) return;
  const from = Math.max(0, text.length - 80);
  blankAll(text.slice(from), CUT_MARK, edit, from);
};
