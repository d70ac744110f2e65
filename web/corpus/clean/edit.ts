/**
 * Cleaning never changes a text's length, so that every word keeps its place in the original.
 * What is left out becomes spaces; what is left out of a word becomes this, which words ignore.
 */
export const FILL = "\uffff";

/** Puts `text`, which is no longer than they are, in place of the characters from `from` up to `to`. */
export type Edit = (from: number, to: number, text?: string) => void;

/** Finds what to change in a text, from its start to its end. */
export type Cleaner = (text: string, edit: Edit) => void;

export function blankAll(text: string, pattern: RegExp, edit: Edit, offset = 0): void {
  for (const { 0: found, index } of text.matchAll(pattern))
    edit(offset + index, offset + index + found.length);
}
