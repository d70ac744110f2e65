import type { Tokenizing } from "../../shared/corpus.ts";
import type { Pace } from "../base/pace.ts";
import { adjacent, eachWord, spellingOf, type Visit } from "./tokenize.ts";

const MOST_PHRASES = 2000;
/** Pairs are counted in about this many characters, spread over the texts. */
const SAMPLE = 40_000_000;
const LEAST_NPMI = 0.45;

/** Pairs of neighbouring words that come together far more than chance would have it, commonest first. */
export async function findPhrases(
  texts: string[],
  { language, stopWords, others = [] }: Tokenizing,
  pace: Pace,
): Promise<string[]> {
  const stops = new Set([...stopWords, ...others.flatMap((other) => other.stopWords)]);
  const counts = new Map<string, number>();
  const tally = (term: string): void => void counts.set(term, (counts.get(term) ?? 0) + 1);
  const stride = Math.ceil(texts.reduce((sum, text) => sum + text.length, 1) / SAMPLE);
  let tokens = 0;
  for (let d = 0; d < texts.length; d += stride) {
    let [last, lastEnd] = ["", 0];
    const visit: Visit = (word, start, end) => {
      tokens++;
      if (stops.has(word)) return;
      tally(word);
      if (last && last !== word && adjacent(texts[d], lastEnd, start)) tally(`${last} ${word}`);
      [last, lastEnd] = [word, end];
    };
    eachWord(texts[d], visit, spellingOf(language));
    await pace(d / texts.length);
  }
  const least = Math.max(3, Math.min(10, tokens / 2000), tokens / 100_000);
  const bound = ([phrase, count]: [string, number]): boolean => {
    if (count < least || !phrase.includes(" ")) return false;
    const [first, second] = phrase.split(" ").map((word) => counts.get(word) as number);
    return Math.log((count * tokens) / (first * second)) / Math.log(tokens / count) >= LEAST_NPMI;
  };
  return [...counts]
    .filter(bound)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_PHRASES)
    .map(([phrase]) => phrase);
}
