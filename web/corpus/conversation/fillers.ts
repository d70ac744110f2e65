import type { Cleaner } from "../clean/edit.ts";

const whole = (words: string): string =>
  String.raw`(?<![\p{L}\p{M}\d'’])(?:${words})(?![\p{L}\p{M}\d'’])`;

const HESITATIONS = "u+h+m*|u+mm+|e+rm+|h+m+|m+-?h+m+|ä+h+m*|ö+h+m*|e+hm+|euh+|heu";
const FILLER = new RegExp(
  [
    whole(
      `uh-(?:huh|uh|oh)|${HESITATIONS}|u+m|e+r|(?<!\\d )mm+|a+h+a?|o+h+|e+h+|huh|hein|bah|naja|ach|эм+|э-?э+|` +
        "yeah+|yea|yep|yup|nope|nah|ok(?:ay)?|alright|wow|gonna|wanna|gotta|kinda|sorta|dunno|" +
        "(?:ha|he|ja|je){2,12}h?|lol|lmao|omg|btw|k{3,30}|hi|hello|hey|" +
        "you know|i mean|(?<!(?:a|the|what|this|that|any|some) )(?:kind|sort) of",
    ),
    "えー+っ?と?|ええと|あのー+|うーん|[嗯呃]",
    // What a transcriber notes, a play's directions, and a chat's :smile:.
    String.raw`\[[^[\]]{1,200}\](?!\()|(?<![\p{L}\d]):[a-z_+-][a-z\d_+-]{0,40}:`,
    String.raw`\(\(?(?:laugh|chuckl|sigh|cough|(?:long |short )?pause|inaudible|unintelligible|unclear|crosstalk|applause|silence|interrupt|overlap|lach|unv|rire|risa)[^()]{0,40}\)\)?`,
    // What a transcribing program adds, and the annotations of CHAT files.
    String.raw`^[ \t]{0,9}\d\d?:\d\d ?[ap]m$|^(?:Transcribed by |Meeting ended after \d|This editable transcript was |%[a-z]{3,4}:\t)[^\n]{0,300}`,
    String.raw`^[^\n]{1,60} (?:(?:started|stopped) transcription|(?:joined|left) the meeting)$|^dear [^\n,.]{1,40},?$`,
  ].join("|"),
  "gimu",
);
const DIRECTION =
  /^[ \t]{0,60}(?:ACT|SCENE|Scene [IVX\d]|(?:Re-e|E)nter(?= \p{Lu})|Exit(?= \p{Lu}|\.?$)|Exeunt)\b[^\n]{0,200}/gmu;

/** Fillers of English that are words of another language. */
const WORDS: Record<string, string[]> = {
  de: ["er", "um", "eh", "nah"],
  pt: ["um"],
  nl: ["er"],
  da: ["er"],
  no: ["er"],
};

export const fillersOf =
  (language: string): Cleaner =>
  (text, edit) => {
    // The ER is a place.
    for (const { 0: found, index } of text.matchAll(FILLER))
      if (!/^(ER|UM|OH|MM|HM|HI)$/.test(found) && !WORDS[language]?.includes(found.toLowerCase()))
        edit(index, index + found.length);
  };

export const directions: Cleaner = (text, edit) => {
  for (const { 0: found, index } of text.matchAll(DIRECTION)) edit(index, index + found.length);
};

const HESITATION = new RegExp(`${whole(HESITATIONS)}|\\bum,`, "giu");
/** Speech that is written down word for word hesitates at least once in so many characters. */
const FLUENT = 1500;

/** Whether texts that name no speaker are speech all the same. */
export function areSpeech(texts: string[]): boolean {
  const step = Math.ceil(texts.length / 200);
  const sample = texts
    .filter((_, d) => d % step === 0)
    .map((text) => text.slice(0, Math.max(300, 60_000 / texts.length)))
    .join(" ");
  const found = sample.match(HESITATION)?.filter((one) => /\p{Ll}/u.test(one)) ?? [];
  return found.length >= Math.max(5, sample.length / FLUENT);
}
