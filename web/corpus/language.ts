import {
  ara,
  ben,
  bul,
  cat,
  ces,
  dan,
  deu,
  ell,
  fas,
  fin,
  fra,
  heb,
  hin,
  hrv,
  hun,
  ind,
  ita,
  jpn,
  kor,
  nld,
  nob,
  pol,
  por,
  ron,
  rus,
  slk,
  spa,
  swe,
  tha,
  tur,
  ukr,
  urd,
  vie,
  zho,
} from "stopword";
import { NONE } from "../../shared/read-options.ts";
import { ENGLISH } from "./english.ts";
import { eachWord, normalize } from "./tokenize.ts";

const LISTS: Record<string, string[]> = {
  en: ENGLISH,
  ar: ara,
  bg: bul,
  bn: ben,
  ca: cat,
  cs: ces,
  da: dan,
  de: deu,
  el: ell,
  es: spa,
  fa: fas,
  fi: fin,
  fr: fra,
  he: heb,
  hi: hin,
  hr: hrv,
  hu: hun,
  id: ind,
  it: ita,
  ja: jpn,
  ko: kor,
  nl: nld,
  no: nob,
  pl: pol,
  pt: por,
  ro: ron,
  ru: rus,
  sk: slk,
  sv: swe,
  th: tha,
  tr: tur,
  uk: ukr,
  ur: urd,
  vi: vie,
  zh: zho,
};

const BY_SCRIPT: [string, RegExp][] = [
  ["ja", /\p{sc=Hiragana}/u],
  ["ko", /\p{sc=Hangul}/u],
  ["th", /\p{sc=Thai}/u],
  ["zh", /\p{sc=Han}/u],
];

export function stopList(language: string): string[] {
  return [...new Set((LISTS[language] ?? []).map(normalize))];
}

/** A user's list: words apart by spaces, commas or lines, with # comments. */
export function parseWords(text: string): string[] {
  const words = text.replace(/(^|\s)#.*/g, " ").split(/[\s,;"]+/);
  return [...new Set(words.filter(Boolean).map(normalize))];
}

/** The language whose stop list covers most of the weighted words. */
export function languageOf(weights: Map<string, number>): string {
  const share = (test: (word: string) => boolean): number => {
    let [hit, all] = [0, 0];
    for (const [word, weight] of weights) {
      all += weight;
      if (test(word)) hit += weight;
    }
    return hit / (all || 1);
  };
  const scripted = BY_SCRIPT.find(
    ([code, script]) => share((word) => script.test(word)) > (code === "ja" ? 0.1 : 0.3),
  );
  if (scripted) return scripted[0];
  const scores = Object.keys(LISTS).map((code) => {
    const list = new Set(stopList(code));
    const stops = (word: string): boolean => list.has(word) && !/^[a-z]$/.test(word);
    // One or two hits may be chance: "dog" and "men" are Danish stop words.
    return { code, score: [...weights.keys()].filter(stops).length > 2 ? share(stops) : 0 };
  });
  const best = scores.reduce((a, b) => (b.score > a.score ? b : a));
  if (best.score > 0.08) return best.code;
  // Few stop words of any language: the texts were cleaned already, or are very short.
  return share((word) => /^[a-z']+$/.test(word)) > 0.9
    ? "en"
    : best.score > 0.02
      ? best.code
      : NONE;
}

export function detectLanguage(texts: string[]): string {
  const weights = new Map<string, number>();
  for (let d = 0; d < texts.length; d += Math.ceil(texts.length / 100)) {
    eachWord(texts[d].slice(0, texts.length < 20 ? 10_000 : 1000), (word) =>
      weights.set(word, (weights.get(word) ?? 0) + 1),
    );
  }
  return languageOf(weights);
}
