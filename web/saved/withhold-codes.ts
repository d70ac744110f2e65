import type { Answer, Coding } from "../../shared/codes.ts";
import type { Corpus } from "../../shared/corpus.ts";
import { checkedUnder } from "../codes/coding.ts";
import { countCoding } from "../codes/counts.ts";
import type { Rule } from "./withhold.ts";

/** Which documents have a code goes with the documents, as their shares do. Its words are seeds, like a theme's. */
export function sentCoding(coding: Coding, corpus: Corpus | null, sent: Rule): Coding {
  const words = (list: string[]): string[] =>
    sent.texts && sent.notes ? sent.words.only(list) : [];
  const check = sent.documents ? coding.check : null;
  // Answers about a deleted code wait for its return, and would name it.
  const present = (names: string[]): string[] =>
    names.filter((name) => coding.codes.some((code) => code.name === name));
  const answers = (all: Answer[]): Answer[] =>
    all.map(({ document, yes, no }) => ({ document, yes: present(yes), no: present(no) }));
  const none = new Uint8Array();
  return {
    codes: coding.codes.map(({ name, seeds, has, chances, forms, cues, quotations }) => ({
      name,
      seeds: words(seeds),
      has: sent.documents ? has : none,
      chances: sent.documents ? chances : none,
      forms: words(forms),
      cues: words(cues),
      // Places in a text move when its title is taken out.
      quotations: sent.texts && sent.titles && sent.notes ? quotations : [],
    })),
    answers: sent.documents ? answers(coding.answers) : [],
    earlier: [],
    check: check && {
      answers: answers(check.answers),
      second: answers(check.second),
      // Without its words, a line that has changed since would pass for the same.
      codebook: coding.codes
        .filter((code) => checkedUnder(check, code))
        .map(({ name, seeds }) => ({ name, seeds: words(seeds) })),
      answered: check.answered,
      outgrown: check.outgrown,
      ...(check.size && { size: check.size }),
    },
    vectors: coding.vectors,
    pending: coding.pending,
    summary: sent.documents || !corpus ? coding.summary : countCoding(corpus, coding),
  };
}
