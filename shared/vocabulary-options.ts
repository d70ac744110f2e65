import type { OptionTable, Values } from "./option.ts";

export const VOCABULARY_OPTIONS = {
  words: {
    kind: "integer",
    flag: "words",
    label: "Words",
    help: "How many words to model. By default, all of a matrix of up to 12,000; otherwise 1,000 to 4,000.",
    min: 2,
    max: 65_536,
    default: null,
  },
  rank: {
    kind: "choice",
    flag: "rank",
    label: "Choose by",
    help: "Mean TF-IDF prefers words that gather in some documents; frequency takes the commonest.",
    choices: ["tfidf", "frequency"],
    default: "tfidf",
  },
  minDocuments: {
    kind: "integer",
    flag: "min-documents",
    label: "Fewest documents",
    help: "Leave out words that are in fewer documents than this. By default, scaled to the corpus, and 1 for a word that has a vector.",
    min: 1,
    max: 1_000_000,
    default: null,
  },
  maxShare: {
    kind: "number",
    flag: "max-share",
    label: "Largest share of documents",
    help: "Leave out words that are in a larger share of the documents than this, from 0 to 1.",
    min: 0,
    max: 1,
    default: null,
  },
  dropNames: {
    kind: "switch",
    flag: "drop-names",
    label: "Leave out people's names",
    help: "Leave out the words that the texts write as the names of people, so that topics are not casts.",
    default: false,
  },
} as const satisfies OptionTable;

export type VocabularyOptions = Values<typeof VOCABULARY_OPTIONS>;

/** Why a word is in or out. */
export const REASON = {
  chosen: 0,
  unused: 1,
  dropped: 2,
  rare: 3,
  common: 4,
  stopWord: 5,
  notAWord: 6,
  outranked: 7,
  name: 8,
} as const;

/** For each value of REASON, in order. */
export const REASON_LABELS = [
  "Modelled",
  "Never used",
  "Dropped by you",
  "In too few documents",
  "In too many documents",
  "Stop word",
  "A number, a sign or a single letter",
  "Ranked too low",
  "A person's name",
] as const;

/** The words to model. Each array but `words` has one entry for each word of the corpus. */
export interface WordSelection {
  /** Rising positions in the corpus's vocabulary. */
  words: Uint32Array;
  /** A value of REASON. */
  reasons: Uint8Array;
  /** Tokens of the word. */
  totals: Float64Array;
  /** Documents that have the word. */
  documents: Uint32Array;
  /** Mean TF-IDF: tokens x ln(documents / documents with the word) / documents. */
  tfidf: Float64Array;
  /** The options as applied, with the derived values filled in. */
  applied: { [Key in keyof VocabularyOptions]: NonNullable<VocabularyOptions[Key]> };
  notices: string[];
  /** They are of texts too few for their counts alone, and no vectors apply. */
  wantsVectors?: boolean;
}
