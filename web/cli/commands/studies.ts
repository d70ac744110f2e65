import { groups } from "d3";
import { describeHabit, points, pointsFor, rounded } from "../../analysis/captions.ts";
import type { Habit } from "../../analysis/habits.ts";
import type { Interval, Verdict } from "../../analysis/inference.ts";
import { percent, plural } from "../../base/wording.ts";
import {
  contrastIn,
  effectsIn,
  outcomesIn,
  type StudyRecord,
  trendsIn,
  wordingIn,
} from "../../jobs/studies.ts";
import { openMeasured } from "../../node/open.ts";
import { QUESTION_OPTIONS } from "../../node/options.ts";
import { command, notify, type Outcome } from "../command.ts";

type Row = Interval & Verdict & { id: number | null; name: string; habit: Habit | null };

const idOf = (id: number | null): string => (id === null ? "" : `${String(id).padStart(4)}  `);

function line(row: Row, value: number | null, show: (value: number) => string, more = ""): string {
  const { id, name, low, high, clear, habit } = row;
  const interval = low === null || high === null ? "" : `(${show(low)} to ${show(high)})`;
  return `${idOf(id)}${(value === null ? "–" : show(value)).padStart(7)}${clear ? "*" : " "} ${interval.padEnd(20)}${more} ${name}${habit ? ` [${describeHabit(habit)}]` : ""}`;
}

const IN_POINTS = "Figures are percentage points, and * marks a clear one.";

function answer(found: StudyRecord, lines: string[], key = ""): Outcome {
  if (found.unit?.found)
    notify(
      `The documents with the same ${found.unit.name} count as one observation. To overrule that, give --cluster none.`,
    );
  return { json: found, text: [...lines, "", `${found.caption} ${key}`.trim()].join("\n") };
}

export const trends = command({
  name: "trends",
  operands: "MODEL",
  summary: "Give each topic's share over time or by group, with intervals.",
  options: QUESTION_OPTIONS.trends,
  async run([path], options, json) {
    const found = trendsIn(await openMeasured(path, options), options);
    if (found.groupsLeftOut > 0)
      notify(
        `The ${plural(found.groupsLeftOut, "smallest group")} would not fit, and are left out. Pick them with --where, or ask for fewer --themes.`,
      );
    const lines = groups(
      json ? [] : found.shares,
      ({ id, name }) => idOf(id) + name,
      ({ by }) => (by === undefined ? "" : `${by}: `),
    ).flatMap(([name, own]) => [
      name,
      ...own.map(
        ([by, all]) =>
          `      ${by}${all.map((one) => `${one.group} ${percent(one.share)}`).join(", ")}`,
      ),
    ]);
    return answer(found, lines);
  },
});

export const contrast = command({
  name: "contrast",
  operands: "MODEL",
  summary: "Say which topics differ between two groups or periods, and by how much.",
  options: QUESTION_OPTIONS.contrast,
  async run([path], options) {
    const found = contrastIn(await openMeasured(path, options), options);
    const lines = found.differences.map((row) => line(row, row.difference, points));
    return answer(found, lines, IN_POINTS);
  },
});

export const effects = command({
  name: "effects",
  operands: "MODEL",
  summary: "Regress each topic's share on a column, with other columns held equal.",
  options: QUESTION_OPTIONS.effects,
  async run([path], options) {
    const found = effectsIn(await openMeasured(path, options), options);
    const show = pointsFor(found.effects);
    const lines = groups(found.effects, ({ term }) => term).flatMap(([term, rows]) => [
      found.reference === null ? term : `${term} against ${found.reference}`,
      ...rows.sort((a, b) => b.estimate - a.estimate).map((row) => line(row, row.estimate, show)),
    ]);
    return answer(found, lines, IN_POINTS);
  },
});

export const outcome = command({
  name: "outcome",
  operands: "MODEL",
  summary: "Give the mean of a rating, or of any number, for each topic.",
  options: QUESTION_OPTIONS.outcome,
  async run([path], options) {
    const found = outcomesIn(await openMeasured(path, options), options);
    const lines = found.outcomes
      .toSorted((a, b) => (a.mean ?? found.overall) - (b.mean ?? found.overall))
      .map((row) => line(row, row.mean, rounded, `${percent(row.share).padStart(5)} `));
    return answer(found, lines, "Each has its share beside it, and * marks a clear one.");
  },
});

export const wording = command({
  name: "wording",
  operands: "MODEL",
  summary: "Show the words that each of two groups favours within one topic.",
  options: QUESTION_OPTIONS.wording,
  async run([path], options) {
    const found = wordingIn(await openMeasured(path, options), options);
    const lines = found.sides.flatMap(({ name, words, commonest }) => [
      `${name}${words.length > 0 ? "" : `: no word stands out. Commonest: ${commonest.join(", ") || "none"}`}`,
      ...words.map(({ word, quotation }) => `  ${word.padEnd(16)} ${quotation?.text ?? ""}`),
    ]);
    return answer(found, lines);
  },
});
