import type { Coding } from "../../shared/codes.ts";
import type { Rule } from "./withhold.ts";

/** Which documents have a code goes with the documents, as their shares do. Words go with the texts. */
export function sentCoding(coding: Coding, sent: Rule): Coding | null {
  if (!sent.documents) return null;
  const words = (list: string[]): string[] => (sent.texts ? sent.words.only(list) : []);
  const { check } = coding;
  return {
    codes: coding.codes.map(({ name, seeds, has, chances, forms, cues, quotations }) => ({
      name,
      seeds: words(seeds),
      has,
      chances,
      forms: words(forms),
      cues: words(cues),
      // Places in a text move when its title is taken out.
      quotations: sent.texts && sent.titles && sent.notes ? quotations : [],
    })),
    answers: coding.answers,
    earlier: [],
    check: check && {
      answers: check.answers,
      second: check.second,
      codebook: check.codebook.map(({ name, seeds }) => ({ name, seeds: words(seeds) })),
      answered: check.answered,
      outgrown: check.outgrown,
    },
    vectors: coding.vectors,
    pending: coding.pending,
    summary: null,
  };
}
