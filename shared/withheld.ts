/** What stands in a copy for a word that it may not hold. A number keeps the model's words apart. */
export const withheldWord = (number?: number): string => `[withheld${number ? `-${number}` : ""}]`;

export const isWithheld = (word: string): boolean => /^\[withheld(-\d+)?\]$/.test(word);

/** Alphabetical in every locale alike, with withheld words in the order of their numbers. */
export const bySpelling = (a: string, b: string): number =>
  (isWithheld(a) && isWithheld(b) ? a.length - b.length : 0) || Number(a > b) - Number(a < b);
