import type {
  Accuracy,
  Code,
  CodeCount,
  CodeCounts,
  CodeNotice,
  Coding,
} from "../../shared/codes.ts";
import type { Corpus } from "../../shared/corpus.ts";
import type { Exploration } from "../../shared/project.ts";
import { SOURCE_COLUMN } from "../analysis/metadata.ts";
import { formatCount, percent, plural } from "../base/wording.ts";
import { accuracyOf, kappaOf } from "./accuracy.ts";
import { checkedUnder, verdicts } from "./coding.ts";

// Every figure of a code is counted here, so that it is the same wherever it is shown.

function checkOf(
  code: Code,
  { answers, check }: Coding,
  passes: Uint8Array | null,
): Pick<CodeCount, "state" | "accuracy"> {
  const counts = (d: number): boolean => !passes || passes[d] > 0;
  const said = verdicts(answers, code.name);
  if ([...said.keys()].some(counts) && code.has.every((_, d) => said.has(d) || !counts(d)))
    return { state: "answered", accuracy: null };
  const blind = verdicts(check?.answers ?? [], code.name);
  if (!check || (blind.size === 0 && !check.codebook.some(({ name }) => name === code.name)))
    return { state: "unchecked", accuracy: null };
  if (check.outgrown || !checkedUnder(check, code)) return { state: "stale", accuracy: null };
  const strata = [0, 1].map(() => ({ size: 0, sampled: 0, found: 0 }));
  for (let d = 0; d < code.has.length; d++) if (counts(d)) strata[code.has[d]].size++;
  let answered = 0;
  for (const [d, yes] of said) {
    blind.delete(d);
    if (!counts(d)) continue;
    strata[code.has[d]].size--;
    answered += Number(yes);
  }
  for (const [d, yes] of blind) {
    if (!counts(d)) continue;
    strata[code.has[d]].sampled++;
    strata[code.has[d]].found += Number(yes);
  }
  const accuracy = accuracyOf(answered, strata[1], strata[0]);
  return accuracy.sample > 0
    ? { state: "checked", accuracy }
    : { state: "unchecked", accuracy: null };
}

/** Over the documents that pass. */
export function countCoding(
  corpus: Corpus,
  coding: Coding,
  passes: Uint8Array | null = null,
): CodeCounts {
  const { codes, answers, check } = coding;
  const rows = [...corpus.documentIds.keys()].filter((d) => !passes || passes[d]);
  const sources = corpus.metadata.find(({ name }) => name === SOURCE_COLUMN)?.values;
  const textsAmong = (some: number[]): number | null =>
    sources ? new Set(some.map((d) => sources[d])).size : null;
  const judged = [...answers, ...(check?.answers ?? [])];
  return {
    codes: codes.map((code) => {
      const holders = rows.filter((d) => code.has[d]);
      return {
        name: code.name,
        documents: holders.length,
        texts: textsAmong(holders),
        ...checkOf(code, coding, passes),
        kappa: check && kappaOf(verdicts(check.second, code.name), verdicts(judged, code.name)),
      };
    }),
    documents: rows.length,
    texts: textsAmong(rows),
    uncoded: rows.filter((d) => !codes.some(({ has }) => has[d])).length,
    answered: answers.filter(({ document }) => !passes || passes[document]).length,
  };
}

/** Null if there are no codes. A copy without documents remembers its figures. */
export function countCodes(explored: Exploration, passes?: Uint8Array | null): CodeCounts | null {
  if (!explored.fit || !explored.coding?.codes.length) return null;
  const { corpus, coding } = explored;
  return corpus ? countCoding(corpus, coding, passes) : coding.summary;
}

/** Says why the check, or a part of it, no longer holds. */
export function staleness(corpus: Corpus, coding: Coding): CodeNotice[] {
  const names = coding.check
    ? countCoding(corpus, coding)
        .codes.filter(({ state }) => state === "stale")
        .map(({ name }) => name)
    : [];
  if (names.length === 0) return [];
  return [coding.check?.outgrown ? { code: "stale-documents" } : { code: "stale-words", names }];
}

const ofAll = (count: number, all: number, noun: string): string =>
  `${plural(count, noun)} (${percent(count / Math.max(1, all))})`;

/** "231 documents (10%)", or the passages and then their texts. */
export function describeCount(
  { documents, texts }: Pick<CodeCount, "documents" | "texts">,
  all: CodeCounts,
): string {
  if (all.texts === null) return ofAll(documents, all.documents, "document");
  const passages = ofAll(documents, all.documents, "passage");
  return texts === null ? passages : `${passages} in ${ofAll(texts, all.texts, "text")}`;
}

export const describeRange = ({ estimate, low, high }: Accuracy): string =>
  `${formatCount(estimate)} (${formatCount(low)} to ${formatCount(high)})`;

/** Neither a check nor a person's answers stand behind its count. */
export const isUnchecked = ({ state }: Pick<CodeCount, "state">): boolean =>
  state === "unchecked" || state === "stale";

/** What a count is, if it lies outside the interval of the true one. */
export function miscountOf({
  documents,
  accuracy,
}: Pick<CodeCount, "documents" | "accuracy">): "undercounted" | "overcounted" | null {
  if (accuracy && documents < accuracy.low) return "undercounted";
  return accuracy && documents > accuracy.high ? "overcounted" : null;
}

export const MISCOUNTS = {
  undercounted: "the machine misses documents that should have the code",
  overcounted: "the machine gives the code to documents that should not have it",
};

/** "“Delays” is undercounted: the machine misses…", a sentence for each kind that there is. */
export function describeMiscounts(codes: CodeCount[]): string {
  return Object.entries(MISCOUNTS)
    .flatMap(([kind, meaning]) => {
      const names = codes.filter((one) => miscountOf(one) === kind).map(({ name }) => `“${name}”`);
      return names.length > 0
        ? `By the check, ${new Intl.ListFormat("en").format(names)} ${names.length > 1 ? "are" : "is"} ${kind}: ${meaning}.`
        : [];
    })
    .join(" ");
}

export const RATES = ["precision", "recall"] as const;

/** "1 of 9": the sampled documents that a rate rests on. */
export const basisOf = (accuracy: Accuracy, rate: (typeof RATES)[number]): string =>
  `${formatCount(accuracy.byBoth)} of ${formatCount(rate === "precision" ? accuracy.byMachine : accuracy.byCoder)}`;

/** "precision 100% (1 of 1)" and "recall 11% (1 of 9)", where the sample gives them. */
export const describeRates = (accuracy: Accuracy): string[] =>
  RATES.flatMap((rate) => {
    const share = accuracy[rate];
    return share === null ? [] : `${rate} ${percent(share)} (${basisOf(accuracy, rate)})`;
  });
