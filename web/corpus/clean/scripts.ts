import type { Cleaner } from "./edit.ts";

/** Arabic's short vowels and its stretching line, and Hebrew's points, which writers add at will. */
const OPTIONAL = /[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u0652\u0670]+/g;
/** Within a Hebrew acronym, a quotation mark stands for the gershayim (UAX 29, rules WB7b and WB7c). */
const IN_ACRONYM =
  /(?<=[א-ת]\uffff{0,3})["”״](?=[א-ת]\uffff{0,3}(?:[א-ת]{1,3}(?<=ים|ות|ית|י))?(?![א-ת]))/g;

/** What the tokenizer keeps within a word, and spells as a quotation mark. */
export const GERSHAYIM = "\ufffe";

const vowels: Cleaner = (text, edit) => {
  if (!/[\u0591-\u0670]/.test(text)) return;
  for (const { 0: found, index } of text.matchAll(OPTIONAL)) edit(index, index + found.length, "");
};

const acronyms: Cleaner = (text, edit) => {
  if (!/[א-ת]/.test(text)) return;
  for (const { index } of text.matchAll(IN_ACRONYM)) edit(index, index + 1, GERSHAYIM);
};

export const vowelMarks: Cleaner[] = [vowels, acronyms];
