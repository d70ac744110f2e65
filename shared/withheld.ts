/** What stands in a copy for a word that it may not hold. A number keeps the model's words apart. */
export const withheldWord = (number?: number): string => `[withheld${number ? `-${number}` : ""}]`;

export const isWithheld = (word: string): boolean => /^\[withheld(-\d+)?\]$/.test(word);
