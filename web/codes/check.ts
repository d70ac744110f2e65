import type { Answer, Check, Code, Coding } from "../../shared/codes.ts";
import type { Corpus } from "../../shared/corpus.ts";
import { checkedUnder, merged, verdicts, withChecks } from "./coding.ts";
import { sampleOrder } from "./review.ts";

// A check that is made one document at a time, and brought up to date after a change.

/** The codes whose words have changed since they were checked. */
export function reworded({ codes, check }: Coding): Code[] {
  return codes.filter(
    (code) => check && verdicts(check.answers, code.name).size > 0 && !checkedUnder(check, code),
  );
}

const only = (answers: Answer[], wanted: (name: string) => boolean): Answer[] =>
  merged(
    [],
    answers.map(({ document, yes, no }) => ({
      document,
      yes: yes.filter(wanted),
      no: no.filter(wanted),
    })),
  );

/** The user says that those codes mean what they did, so their blind answers stand. */
export function withRewordedKept(coding: Coding): Coding {
  return withChecks(coding, coding.check?.answers ?? [], coding.check?.outgrown);
}

/** Or that they do not, so both coders' answers for them go. */
export function withRewordedDropped(coding: Coding): Coding {
  const { check } = coding;
  const gone = new Set(reworded(coding).map(({ name }) => name));
  const kept = (name: string): boolean => !gone.has(name);
  return {
    ...coding,
    check: check && {
      ...check,
      answers: only(check.answers, kept),
      second: only(check.second, kept),
      codebook: check.codebook.filter(({ name }) => kept(name)),
    },
  };
}

/** Whether a document of the sample's order was passed over. */
function hasGaps(corpus: Corpus, coding: Coding, answers: Answer[]): boolean {
  const coded = new Set(answers.map(({ document }) => document));
  const drawn = sampleOrder(corpus, coding).map((d) => coded.has(d));
  return drawn.slice(0, drawn.lastIndexOf(true) + 1).includes(false);
}

/** After documents have come or gone: keeps the answers that fall in a sample of this size. */
export function resampled(corpus: Corpus, coding: Coding, size: number): Coding {
  if (!coding.check) return coding;
  const drawn = new Set(sampleOrder(corpus, coding).slice(0, size));
  const answers = coding.check.answers.filter(({ document }) => drawn.has(document));
  return {
    ...coding,
    check: { ...coding.check, answers, outgrown: hasGaps(corpus, coding, answers) },
  };
}

/** One answer of a sample of `size`. An outgrown check counts again once its sample is whole. */
export function withBlindAnswer(
  corpus: Corpus,
  coding: Coding,
  given: Answer,
  size: number,
): Coding {
  const { outgrown = false, answers = [] } = coding.check ?? {};
  const next = withChecks(
    coding,
    [given],
    outgrown && hasGaps(corpus, coding, [...answers, given]),
  );
  return { ...next, check: { ...(next.check as Check), size } };
}
