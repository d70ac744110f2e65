import { patternOf } from "../documents/mentions.ts";

// A code's terms: words and phrases, `tax*` for any ending, and `-taxi` for an exclusion.

export const isExclusion = (seed: string): boolean => /^[-−–]\s*\S/.test(seed);

export const termsOf = (seeds: string[]): string[] => seeds.filter((seed) => !isExclusion(seed));

export const exclusionsOf = (seeds: string[]): string[] =>
  seeds.filter(isExclusion).map((seed) => seed.slice(1).trim());

/** A part of a text, from one position up to another. */
export type Span = [start: number, end: number];

/** Gives a function that finds these spellings in a text. 100 is not found in 1,100 or in 100.5. */
export function locator(spellings: string[]): (text: string) => Span[] {
  const pattern = patternOf(
    spellings.toSorted((a, b) => b.length - a.length),
    "g",
  );
  const inNumber = (text: string, at: number): boolean =>
    at >= 0 && /^\d[.,]\d/.test(text.slice(at, at + 3));
  return (text) => {
    const spans: Span[] = [];
    pattern.lastIndex = 0;
    for (let found = pattern.exec(text); found?.[0]; found = pattern.exec(text)) {
      const end = pattern.lastIndex;
      if (!inNumber(text, found.index - 2) && !inNumber(text, end - 1))
        spans.push([found.index, end]);
    }
    return spans;
  };
}

export const overlap = (a: Span, b: Span): boolean => a[0] < b[1] && b[0] < a[1];
