import { LANGUAGES, NONE } from "../../shared/read-options.ts";
import { listedWords } from "./stop-lists.ts";
import { eachWord, spellingOf } from "./tokenize.ts";

const BY_SCRIPT: [string, RegExp][] = [
  ["ja", /\p{sc=Hiragana}/u],
  ["ko", /\p{sc=Hangul}/u],
  ["th", /\p{sc=Thai}/u],
  ["zh", /\p{sc=Han}/u],
];

/** A language is looked for in so many texts. More would find a rarer second one. */
const SAMPLE = 200;
/** The share of the texts from which a language gets its own stop list. */
const SECOND_SHARE = 0.03;

/** A language's own list has at least this share of the commonest short words. */
const GOOD_FIT = 0.8;

type Weights = Map<string, number>;

export function stopList(language: string): string[] {
  return [...new Set(listedWords(language).map(spellingOf(language).normalize))];
}

/** A user's list: words apart by spaces, commas or lines, with # comments. */
export function parseWords(text: string, language: string): string[] {
  const words = text.replace(/(^|\s)#.*/g, " ").split(/[\s,;"]+/);
  return [...new Set(words.filter(Boolean).map(spellingOf(language).normalize))];
}

let index: Map<string, string[]> | undefined;

/** The languages in which a word is a stop word. A single Latin letter says too little. */
function languagesWith(word: string): string[] {
  if (!index) {
    index = new Map();
    for (const language of LANGUAGES) {
      for (const stop of new Set(listedWords(language)))
        index.get(stop)?.push(language) ?? index.set(stop, [language]);
    }
  }
  return /^[a-z]$/.test(word) ? [] : (index.get(word) ?? []);
}

function shareOf(weights: Weights, test: (word: string) => boolean): number {
  let [hit, all] = [0, 0];
  for (const [word, weight] of weights) {
    all += weight;
    if (test(word)) hit += weight;
  }
  return hit / (all || 1);
}

/** The language whose stop list covers most of the words, and the share that it covers. */
function bestList(weights: Weights): { code: string; share: number } {
  const scores = new Map(LANGUAGES.map((code) => [code, { code, weight: 0, words: 0 }]));
  let [all, foreign] = [0, false];
  for (const [word, weight] of weights) {
    all += weight;
    foreign ||= word.charCodeAt(0) > 0xdff;
    for (const code of languagesWith(word)) {
      const score = scores.get(code) as { weight: number; words: number };
      score.weight += weight;
      score.words++;
    }
  }
  const scripted =
    foreign &&
    BY_SCRIPT.find(
      ([code, script]) =>
        shareOf(weights, (word) => script.test(word)) > (code === "ja" ? 0.1 : 0.3),
    );
  if (scripted) return { code: scripted[0], share: 1 };
  // One or two hits may be chance: "dog" and "men" are Danish stop words.
  const best = [...scores.values()].reduce((a, b) => (b.words > 2 && b.weight > a.weight ? b : a), {
    code: NONE,
    weight: 0,
    words: 0,
  });
  return { code: best.code, share: best.weight / (all || 1) };
}

/** The language of the weighted words. */
export function languageOf(weights: Weights): string {
  const { code, share } = bestList(weights);
  if (share > 0.08) return code;
  // Few stop words of any language: the texts were cleaned already, or are very short.
  return shareOf(weights, (word) => /^[a-z']+$/.test(word)) > 0.9
    ? "en"
    : share > 0.02
      ? code
      : NONE;
}

function pooled(all: Weights[]): Weights {
  const sum: Weights = new Map();
  for (const weights of all)
    for (const [word, weight] of weights) sum.set(word, (sum.get(word) ?? 0) + weight);
  return sum;
}

/** Short words so common that they can only be function words, if the texts have a language's share of them. */
function functionWords(weights: Weights): string[] {
  const tokens = [...weights.values()].reduce((sum, weight) => sum + weight, 0);
  if (tokens < 150 || weights.size < 50) return [];
  const common = [...weights]
    .sort((a, b) => b[1] - a[1])
    .slice(0, 40)
    .filter(([word, weight]) => word.length <= 3 && weight >= Math.max(3, 0.004 * tokens));
  const shortest = common.filter(([word]) => word.length <= 2);
  const enough =
    shortest.length >= 3 && shortest.reduce((sum, [, weight]) => sum + weight, 0) > 0.05 * tokens;
  return enough ? common.map(([word]) => word) : [];
}

export interface Detected {
  language: string;
  /** Languages that some of the texts are in, the commonest first. */
  others: string[];
  /** What can stand in for a stop list, where the language has none. */
  standIns: string[];
  /** The language's list fits badly, as that of a neighbour would: these common words are not in it. */
  misfits: string[] | null;
}

export function detectLanguages(texts: string[]): Detected {
  const size = Math.min(SAMPLE, texts.length);
  const sample = Array.from({ length: size }, (_, i) => {
    // Steps of the golden ratio do not fall in with texts that alternate.
    const d = size < SAMPLE ? i : Math.floor(((i * 0.618_033_988_75) % 1) * texts.length);
    const weights: Weights = new Map();
    eachWord(texts[d].slice(0, size < 20 ? 10_000 : 600), (word) =>
      weights.set(word, (weights.get(word) ?? 0) + 1),
    );
    return weights;
  }).filter((weights) => weights.size > 0);

  const whole = pooled(sample);
  const language = languageOf(whole);
  const bests = sample.map(bestList);
  const others = LANGUAGES.filter((code) => code !== language)
    .map((code) => ({
      code,
      texts: sample.filter((_, i) => bests[i].code === code && bests[i].share > 0.2),
    }))
    .filter(({ code, texts: own }) => {
      if (own.length < Math.max(2, SECOND_SHARE * sample.length)) return false;
      // Kindred languages share many stop words, so the first list must really miss these.
      const words = pooled(own);
      if (BY_SCRIPT.some(([scripted]) => scripted === code))
        return !(code === "zh" && language === "ja");
      const missed = (word: string): boolean =>
        languagesWith(word).includes(code) && !languagesWith(word).includes(language);
      return shareOf(words, missed) > 0.15 && [...words.keys()].filter(missed).length >= 6;
    })
    .sort((a, b) => b.texts.length - a.texts.length)
    .map(({ code }) => code);

  const standIns = functionWords(whole);
  const common = new Map(
    standIns.filter((word) => word.length > 1).map((word) => [word, whole.get(word) as number]),
  );
  const listed = shareOf(common, (word) =>
    languagesWith(word).some((code) => code === language || others.includes(code)),
  );
  const { share } = bestList(whole);
  // English terms and quotations stand in texts of every script.
  const foreign = language === "en" && shareOf(whole, (word) => /^\p{sc=Latin}/u.test(word)) < 0.5;
  if (language === NONE || foreign || (common.size > 0 && listed < 0.5 && share < 0.25))
    return {
      language: NONE,
      others: foreign || others.includes("en") ? ["en"] : [],
      standIns,
      misfits: null,
    };
  const poor =
    common.size > 0
      ? listed < GOOD_FIT && !BY_SCRIPT.some(([code]) => code === language)
      : share < 0.03 && whole.size > 300;
  const misfits = poor
    ? [...common.keys()].filter((word) => !languagesWith(word).includes(language))
    : null;
  return { language, others: others.slice(0, 3), standIns: [], misfits };
}
