import { type Fit, type FitNotice, hasNotice } from "../../shared/fit.ts";
import { plural } from "../base/wording.ts";
import { worder } from "./notice.ts";

/** What to bring for a small corpus that the built-in vectors do not serve. `how` it is added depends on the step. */
export const adviseVectors = (how: string): string =>
  `So few words say little by their counts alone, and the built-in word vectors are for English. Get word vectors for this language, such as the “text” file that fasttext.cc has for it (.vec.gz), or embeddings of the documents (.npy), and ${how}. Or ask for a number of topics`;

export const wordFitNotice = worder<FitNotice>({
  "no-structure": () =>
    "The words show no structure: they occur together no more than chance would have it.",
  copies: ({ count = 0 }) =>
    `Learning left out ${plural(count, "document")} whose words repeat another's. Shares and counts include every one.`,
  "none-held-out": () =>
    "There are too few documents to hold any out, so the perplexity is that of the training documents.",
  diverged: ({ count = 0 }) =>
    `Training diverged ${plural(count, "time")}, and went on from the last sound model with smaller steps.`,
  "no-better": () =>
    "The model predicts no better than word frequencies alone. More documents, or fewer words, would help.",
  "no-vectors": () =>
    `${adviseVectors("drop that file on the page together with the texts (--vectors, --embeddings)")} before learning (--topics).`,
  "no-table": () =>
    "This copy of Espalier has no word vectors, so it learned from the counts alone, which serves small corpora badly. Use the full app, built with its vectors, or ask for a number of topics (--topics).",
  "vectors-idle": () =>
    "The vectors that you gave did not shape the topics. Word vectors are not used where the counts leave them nothing to add, or for long texts: split those into passages (--passages).",
  names: ({ count = 0 }) =>
    `People's names fill ${plural(count, "topic")}. To find subjects and not casts, learn again with “Leave out people's names” (--drop-names).`,
  "seen-before": () =>
    "The model that this one learned on from had seen the documents that are now held out, so the perplexity is flattering. Evaluate it on others.",
});

/** Where vectors are what is missing, more documents are the wrong advice. */
export const adviseMore = (fit: Pick<Fit, "notices">): string[] =>
  hasNotice(fit, "no-structure") && !hasNotice(fit, "no-vectors") && !hasNotice(fit, "no-table")
    ? ["More documents, or longer ones, may show topics."]
    : [];

/** Whether it says how to get better topics, which whoever made them should see at once. */
export const isAdvice = ({ code }: FitNotice): boolean =>
  ["no-vectors", "no-table", "vectors-idle", "names"].includes(code);

/** Why a perplexity is not trusted, in the order of the engine's `Doubt`. */
export const DOUBTS = [
  "",
  "A search found combinations of topics that annealing had missed; the figure allows for them, but more may exist and the true perplexity may be higher.",
  "The annealing runs disagree with one another, so the true perplexity may be higher; more runs may settle it.",
  "One annealing run cannot show how far off it is; use more.",
];
