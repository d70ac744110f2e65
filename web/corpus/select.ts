import type { Corpus } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import {
  REASON,
  type VocabularyOptions,
  type WordSelection,
} from "../../shared/vocabulary-options.ts";
import { fingerprints, repeatedRows } from "../base/repeats.ts";
import { formatCount } from "../base/wording.ts";
import { wordReadNotice } from "../notices/read.ts";
import { containing } from "./dropped.ts";
import { languageOf, stopList } from "./language.ts";
import { tallyWords } from "./match.ts";

/** A matrix of up to so many words is modelled as it is. */
const WHOLE = 2000;
/** And one of up to so many, less its function words if nobody removed them. */
const KEPT = 12_000;
/** Function words are about half of running text, and what stop lists miss of them is far less. */
const NEVER_REMOVED = 0.25;

const MOST_WORDS = 4000;

/** A word for every 30 tokens. More words match people's categories better, and take longer. */
function usualWords(tokens: number): number {
  return Math.min(MOST_WORDS, Math.max(1000, 500 * Math.round(tokens / 30 / 500)));
}

/** With vectors, a small corpus has most to gain from its rare words, and can afford twice as many. */
function informedWords(tokens: number): number {
  return tokens < 50_000 ? 2 * MOST_WORDS : MOST_WORDS;
}

export interface SelectRequest {
  corpus: Corpus;
  /** The counts were given as such, and not made here from texts. */
  matrix: boolean;
  options: VocabularyOptions;
  /** Words that the user took out. */
  dropped?: string[];
  /** People's names, if those are to be left out. */
  names?: string[];
  /** Whether a word has a vector, which places it however rare it is. */
  knows?: (word: string) => boolean;
  /** The groups of word forms, where those were counted together. */
  forms?: string[];
}

function refuse(
  reasons: Uint8Array,
  { minDocuments, maxShare }: WordSelection["applied"],
): InputError {
  const filters: [number, string][] = [
    [REASON.rare, `in fewer than ${minDocuments} documents (lower “Fewest documents”)`],
    [
      REASON.common,
      `in more than ${maxShare} of the documents (raise “Largest share of documents”)`,
    ],
    [REASON.dropped, "dropped by you"],
    [REASON.name, "names of people"],
    [REASON.stopWord, "stop words"],
    [REASON.notAWord, "numbers or single letters"],
  ];
  const causes = filters.flatMap(([reason, text]) => {
    const count = reasons.filter((other) => other === reason).length;
    return count > 0 ? [`${formatCount(count)} ${text}`] : [];
  });
  return new InputError(
    causes.length > 0
      ? `Fewer than two words are left to model. Left out: ${causes.join("; ")}.`
      : "Fewer than two words are left to model. If the texts hold only stop words, use no stop list.",
    {
      cures: [
        ...(reasons.includes(REASON.rare) ? [{ option: "minDocuments", value: 1 }] : []),
        ...(reasons.includes(REASON.common) ? [{ option: "maxShare", value: 1 }] : []),
        ...(causes.length === 0 ? [{ option: "language", value: "none" }] : []),
      ],
    },
  );
}

/** Chooses the words to model, and says of every word why it is in or out. */
export function selectWords({
  corpus,
  matrix,
  options,
  dropped = [],
  names = [],
  knows,
  forms,
}: SelectRequest): WordSelection {
  const { vocabulary } = corpus;
  // Repeated texts are not learned from, so they do not choose the words either.
  const repeats = repeatedRows(corpus.counts, fingerprints(corpus));
  const all = corpus.counts.documents - repeats.length;
  const { totals, documents } = tallyWords(corpus.counts, repeats);
  const tfidf = totals.map((total, word) =>
    total > 0 ? (total * Math.log(all / documents[word])) / all : 0,
  );
  const used = vocabulary.map((_, word) => word).filter((word) => totals[word] > 0);
  const tokens = totals.reduce((sum, total) => sum + total, 0);

  // Someone has already chosen the words of a matrix.
  const asItIs = matrix && used.length <= Math.max(WHOLE, options.words ?? 0);
  const whole = asItIs || (matrix && options.words === null && used.length <= KEPT);
  const applied: WordSelection["applied"] = {
    words:
      options.words ??
      (whole ? Math.max(WHOLE, used.length) : knows ? informedWords(tokens) : usualWords(tokens)),
    rank: options.rank,
    dropNames: options.dropNames,
    minDocuments:
      options.minDocuments ?? (whole || all < 20 ? 1 : all < 200 ? 2 : all < 1000 ? 3 : 5),
    maxShare: options.maxShare ?? (whole || all < 50 ? 1 : 0.7),
  };
  const commonest = used.toSorted((a, b) => totals[b] - totals[a]).slice(0, 2000);
  const stops = new Set(
    asItIs || !matrix
      ? []
      : stopList(languageOf(new Map(commonest.map((word) => [vocabulary[word], totals[word]])))),
  );
  const isStop = (word: number): boolean => stops.has(vocabulary[word].toLowerCase());
  const stopped = used.filter(isStop).reduce((sum, word) => sum + totals[word], 0);
  if (whole && stopped < NEVER_REMOVED * tokens) stops.clear();
  const out = containing(dropped, forms);
  const people = new Set(names);
  const spare =
    used.filter((word) => documents[word] >= applied.minDocuments).length < applied.words;
  const vouches = options.minDocuments === null && spare ? knows : undefined;
  const lettered =
    commonest.filter((word) => /\p{L}{2}/u.test(vocabulary[word])).length > commonest.length / 2;
  const reasonFor = (word: number): number => {
    if (totals[word] === 0) return REASON.unused;
    if (out(vocabulary[word])) return REASON.dropped;
    if (people.has(vocabulary[word])) return REASON.name;
    if (isStop(word)) return REASON.stopWord;
    if (!whole && lettered && /^(\P{L}*|\p{sc=Latin})$/u.test(vocabulary[word]))
      return REASON.notAWord;
    if (documents[word] < applied.minDocuments && !vouches?.(vocabulary[word])) return REASON.rare;
    return documents[word] > applied.maxShare * all ? REASON.common : REASON.chosen;
  };
  const reasons = Uint8Array.from(vocabulary, (_, word) => reasonFor(word));
  const score = options.rank === "tfidf" ? tfidf : totals;
  const ranked = used
    .filter((word) => reasons[word] === REASON.chosen)
    .sort((a, b) => score[b] - score[a] || totals[b] - totals[a] || a - b);
  if (ranked.length < 2) throw refuse(reasons, applied);
  for (const word of ranked.slice(applied.words)) reasons[word] = REASON.outranked;
  const words = Uint32Array.from(ranked.slice(0, applied.words)).sort();
  const outranked = ranked.length > words.length;
  const chosen = { count: words.length, of: used.length, rank: outranked ? options.rank : null };
  const notices =
    words.length < used.length ? [wordReadNotice({ code: "words-chosen", ...chosen, whole })] : [];
  return { words, reasons, ...tallyWords(corpus.counts), tfidf, applied, notices };
}
