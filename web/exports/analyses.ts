import type { NodeId } from "../../shared/model.ts";
import type { Trial } from "../../shared/search.ts";
import type { Agreement } from "../analysis/agreement.ts";
import { sideName } from "../analysis/captions.ts";
import { type Contrast, sizeOf } from "../analysis/contrast.ts";
import type { Effects } from "../analysis/effects.ts";
import { type Habit, habitIn } from "../analysis/habits.ts";
import type { Interval, Verdict } from "../analysis/inference.ts";
import type { Grouping } from "../analysis/metadata.ts";
import type { Outcome, Outcomes } from "../analysis/outcome.ts";
import type { Estimate } from "../analysis/regression.ts";
import type { Size, Study, Subject } from "../analysis/study.ts";
import type { Lines, Trend } from "../analysis/trends.ts";
import { type Cell, distinct } from "./csv.ts";

// Shares against metadata, as records for the command line and the API, and as rows for a CSV.

/** A code has no id. */
interface Named {
  id: NodeId | null;
  name: string;
}

type Flagged = Named & { habit: Habit | null };

const named = ({ id, name }: Subject): Named => ({ id, name });

/** One subject's mean share of one group, within one value of any second column. */
export type TrendRecord = Named & Size & Interval & { by?: string; group: string; share: number };

export function trendRecords(
  { labels }: Grouping,
  subject: Subject,
  trend: Trend,
  by?: string,
): TrendRecord[] {
  return trend.map(({ group, documents, texts, mean, low, high }) => ({
    ...named(subject),
    ...(by !== undefined && { by }),
    ...{ group: labels[group], documents, texts, share: mean, low, high },
  }));
}

export const lineRecords = ({ by }: Study, lines: Lines, subject: Subject): TrendRecord[] =>
  lines
    .of(subject)
    .flatMap((trend, i) =>
      trendRecords(by, subject, trend, lines.second.labels[lines.groups[i].group]),
    );

/** Its share of the first side and of the second, and their difference. */
export type DifferenceRecord = Flagged &
  Interval &
  Verdict & { first: number; second: number; difference: number; se: number | null };

export function differenceRecords(study: Study, { differences }: Contrast): DifferenceRecord[] {
  return differences.map(({ subject, shares: [first, second], estimate, ...rest }) => ({
    ...named(subject),
    ...{ first, second, difference: estimate, ...rest, habit: habitIn(study)(subject) },
  }));
}

export type EffectRecord = Flagged & Estimate & { term: string };

export function effectRecords(study: Study, { effects }: Effects): EffectRecord[] {
  return effects.map(({ subject, ...rest }) => ({
    ...named(subject),
    ...{ ...rest, habit: habitIn(study)(subject) },
  }));
}

export type OutcomeRecord = Flagged & Omit<Outcome, "subject">;

export function outcomeRecords(study: Study, { outcomes }: Outcomes): OutcomeRecord[] {
  return outcomes.map(({ subject, ...rest }) => ({
    ...named(subject),
    ...{ ...rest, habit: habitIn(study)(subject) },
  }));
}

const UNSCORED = { perplexity: null, low: null, high: null, trusted: null };

export const trialRecord = ({ asked, topics, heldOut, ...rest }: Trial) => ({
  ...{ topics, asked },
  ...(heldOut ?? UNSCORED),
  ...rest,
});

/** `headings` stand in for some of the records' keys. */
export function rowsOf(records: object[], headings: Record<string, string> = {}): Cell[][] {
  const cell = (value: Cell | boolean | Habit): Cell =>
    typeof value === "boolean"
      ? Number(value)
      : typeof value === "object"
        ? (value?.source ?? null)
        : value;
  return [
    distinct(Object.keys(records[0] ?? {}).map((key) => headings[key] ?? key)),
    ...records.map((record) => Object.values(record).map(cell)),
  ];
}

/** What every estimate of one regression rests on, so that a saved table says it too. */
const basisOf = ({ documents, texts }: Size, { adjusted }: Pick<Effects, "adjusted">) => ({
  documents,
  observations: texts,
  "held equal": adjusted.map(({ name }) => name).join(", "),
});

export const effectRows = (study: Study, found: Effects): Cell[][] =>
  rowsOf(effectRecords(study, found).map((record) => ({ ...record, ...basisOf(found, found) })));

export function contrastRows(study: Study, contrast: Contrast): Cell[][] {
  const [first, second] = contrast.sides.map(({ name }) => `share in ${sideName(study, name)}`);
  const basis = basisOf(sizeOf(contrast), contrast);
  return rowsOf(
    differenceRecords(study, contrast).map((record) => ({ ...record, ...basis })),
    { first, second },
  );
}

export function agreementRows(
  { table, sizes }: Agreement,
  { by: { labels }, subjects }: Study,
): Cell[][] {
  return [
    distinct(["id", "name", ...labels]),
    ...subjects.map(({ id, name }, row) => [id, name, ...table[row]]),
    ...(sizes ? [[null, "All documents", ...sizes]] : []),
  ];
}
