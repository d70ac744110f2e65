import { format, max, sum } from "d3";
import { formatCount, percent, plural } from "../base/wording.ts";
import type { Contrast } from "./contrast.ts";
import type { Effects } from "./effects.ts";
import type { Habit } from "./habits.ts";
import { FEWEST, type Verdict } from "./inference.ts";
import { daysOf, numbersIn } from "./metadata.ts";
import type { Outcomes } from "./outcome.ts";
import type { Size, Study, Subject, Subjects } from "./study.ts";
import { type Lines, sizesOf, type Trend } from "./trends.ts";
import type { Wording } from "./wording.ts";

// What each figure must say: what was compared, on how many observations, and what it takes as given.

const listOf = (items: string[]): string => new Intl.ListFormat("en").format(items);

export const sentences = (...all: unknown[]): string => all.filter(Boolean).join(" ");

/** In percentage points, with a sign. */
export const points = (difference: number, digits = 1): string =>
  `${difference < 0 ? "−" : "+"}${Math.abs(100 * difference).toFixed(digits)}`;

/** The same, with enough decimals for the largest of some estimates: a slope can be very small. */
export function pointsFor(estimates: { estimate: number }[]): (difference: number) => string {
  const largest = 100 * (max(estimates, ({ estimate }) => Math.abs(estimate)) || 1);
  const digits = Math.max(1, Math.min(10, Math.ceil(0.5 - Math.log10(largest)) + 1));
  return (difference) => points(difference, digits);
}

/** A number of the column's own, to three figures or to the unit. */
export const rounded = (value: number): string =>
  format(Math.abs(value) >= 100 ? ",d" : ".3r")(value);

const BARE = /^(true|false|yes|no|[tfyn])$/i;

/** A value or a range, with its column's name where it would say nothing alone: "treatment = 1". */
export function sideName({ column }: Pick<Study, "column">, side: string): string {
  const number = numbersIn(column) && !daysOf(column) && /^[-\d.]/.test(side);
  if (!number && !BARE.test(side)) return side;
  return `${column.name} ${/ to |–/.test(side) ? "from" : "="} ${side}`;
}

/** What a subject's values are called. */
export const measureOf = ({ noun }: Pick<Subjects, "noun">): string =>
  noun === "code" ? "Share of documents with the code" : "Mean share";

export const describeSize = ({ documents, texts }: Size): string =>
  `${plural(documents, "document")}${texts < documents ? ` in ${plural(texts, "observation")}` : ""}`;

/** Says so if the sources were found and not asked for. */
export const describeFound = ({ observations: { source, found }, by }: Study): string =>
  source && found
    ? `Each ${source.name} keeps to one ${by.name}, so its documents count as one observation.`
    : "";

function describeObservations(study: Study): string {
  const { source, passages, copies, found } = study.observations;
  const alike = [
    source && !found && `documents with the same ${source.name}`,
    !source && passages && "the passages of a text",
    copies.some((copy, d) => copy && study.counted[d]) && "a text and its copies",
  ].filter((one) => typeof one === "string");
  return sentences(
    describeFound(study),
    alike.length > 0 &&
      (found ? "So do a text and its copies." : `One observation is ${alike.join(", or ")}.`),
  );
}

export const describeGiven = ({ noun, unchecked, miscounts }: Subjects): string =>
  noun === "code"
    ? sentences(
        `Any mistakes in the coding${unchecked ? ", which has not been checked," : ""} are in these figures too.`,
        miscounts,
      )
    : "It takes the model as given.";

function describeMissing(count: number, names: string[]): string {
  const what = new Intl.ListFormat("en", { type: "disjunction" }).format(names);
  return count > 0
    ? `${plural(count, "document")} with no ${what} ${count === 1 ? "is" : "are"} left out.`
    : "";
}

/** The documents that have no place in a figure of the study's groups. */
export function describeLeftOut({ counted, by: { of, name, time } }: Study): string {
  const count = sum(of, (group, d) => (group < 0 ? counted[d] : 0));
  return describeMissing(count, [time?.period ?? name]);
}

export function describeHidden({ subjects, noun }: Subjects): string {
  const { length } = subjects.filter(({ hidden }) => hidden);
  return length > 0
    ? `${plural(length, `hidden ${noun}`)} ${length === 1 ? "is" : "are"} not shown.`
    : "";
}

function describeClear(
  { noun, subjects }: Study,
  tests: (Verdict & { subject: Subject })[],
  verbs = ["differs clearly", "differ clearly"],
  how = "",
): string {
  const { size } = new Set(tests.filter(({ clear }) => clear).map(({ subject }) => subject));
  return `${size} of ${plural(subjects.length, noun)} ${verbs[size === 1 ? 0 : 1]}${how}, at a false discovery rate of 5%.`;
}

/** A slope and two ranges of one column are different questions, and may have different answers. */
const describeSlopes = (study: Study, tests: (Verdict & { subject: Subject })[]): string =>
  describeClear(
    study,
    tests,
    ["has", "have"],
    ` a clear slope over the whole range of ${study.by.name}`,
  );

export const describeHeld = ({ adjusted }: Pick<Effects, "adjusted">): string =>
  adjusted.length > 0
    ? `, with ${listOf(adjusted.map(({ name, as }) => (as === "curve" ? `${name} (as a smooth curve)` : name)))} held equal`
    : "";

const namesIn = ({ by }: Study, { adjusted }: Pick<Effects, "adjusted">): string[] => [
  by.name,
  ...adjusted.map(({ name }) => name),
];

const TOO_FEW = `fewer than ${FEWEST} observations`;

export function describeContrast(study: Study, contrast: Contrast): string {
  const { sides, differences, leftOut } = contrast;
  const [first, second] = sides.map(
    (side) => `${sideName(study, side.name)} (${describeSize(side)})`,
  );
  const few = sides.filter(({ texts }) => texts < FEWEST).map(({ name }) => sideName(study, name));
  return sentences(
    `The difference in ${measureOf(study).toLowerCase()} between ${first} and ${second}, estimated by least squares${describeHeld(contrast)}.`,
    describeObservations(study),
    few.length > 0
      ? `With ${TOO_FEW} in ${listOf(few)}, there are no intervals, and no difference can be told from chance.`
      : `Intervals are at 95%. ${describeClear(study, differences, undefined, " between these two sides")}`,
    describeMissing(leftOut, namesIn(study, contrast)),
    describeGiven(study),
  );
}

/** What a slope is for: a year, one more of the column, or the step between its only two values. */
export function stepOf({ column, by: { labels } }: Study): string {
  if (daysOf(column)) return "each year";
  const [first, second] = labels;
  const two = labels.length === 2 && Number(second) - Number(first) === 1;
  return two ? `${column.name} = ${second} against ${first}` : `each unit of ${column.name}`;
}

export function describeEffects(study: Study, found: Effects): string {
  const { reference, terms, fewest, effects, leftOut } = found;
  const few = terms.filter((_, term) => fewest[term] < FEWEST);
  const against =
    reference === null
      ? `for ${stepOf(study)}`
      : `in each ${study.by.name} against ${sideName(study, reference)}`;
  return sentences(
    `The change in ${measureOf(study).toLowerCase()} ${against}, estimated by least squares on ${describeSize(found)}${describeHeld(found)}.`,
    describeObservations(study),
    few.length < terms.length &&
      `Intervals are at 95%. ${(reference === null ? describeSlopes : describeClear)(study, effects)}`,
    few.length > 0 &&
      `There is no interval for ${few.length > 5 ? plural(few.length, "value") : listOf(few)}, with ${TOO_FEW} on one side.`,
    describeMissing(leftOut, namesIn(study, found)),
    describeGiven(study),
  );
}

export function describeOutcomes(study: Study, found: Outcomes): string {
  const { by, noun } = study;
  return sentences(
    `Mean ${by.name} ${noun === "code" ? "of the documents with each code" : `for each ${noun}, weighting each document by its share`}, with 95% intervals.`,
    `Over all ${describeSize(found)} it is ${rounded(found.overall)}.`,
    describeObservations(study),
    describeSlopes(study, found.outcomes),
    found.outcomes.some(({ texts }) => texts < FEWEST) && `One in ${TOO_FEW} has no interval.`,
    describeMissing(found.leftOut, [by.name]),
    describeGiven(study),
  );
}

/** For trends over `shown` of the study's groups. */
export function describeTrends(study: Study, points: Size[], shown?: number): string {
  const sizes = sizesOf(study);
  const documents = sum(sizes, (size) => size.documents);
  const few = points.filter(({ texts }) => texts < FEWEST).length;
  const texts = new Set(
    study.observations.of.filter((_, d) => study.counted[d] && study.by.of[d] >= 0),
  );
  return sentences(
    `${measureOf(study)} by ${study.by.time?.period ?? study.by.name}${few < points.length ? ", with 95% intervals" : ""}, from ${describeSize({ documents, texts: texts.size })}.`,
    describeObservations(study),
    few > 0 &&
      (few < points.length
        ? `A point with ${TOO_FEW} has no interval.`
        : `Each point has ${TOO_FEW}, so none has an interval.`),
    describeLargest(shown ?? sizes.length, sizes.length),
    describeLeftOut(study),
    describeGiven(study),
  );
}

export function describeLines(study: Study, { second, groups, points }: Lines): string {
  const drawn = new Set(groups.map(({ group }) => group));
  const counted = study.counted.map((counts, d) => Number(counts && drawn.has(second.of[d])));
  const others = { ...study, by: second };
  return sentences(
    describeTrends({ ...study, counted }, points),
    `There is a line for each ${second.name}.`,
    describeLargest(groups.length, sizesOf(others).length, `values of ${second.name}`),
    describeLeftOut(others),
  );
}

export const describeLargest = (shown: number, all: number, noun = "groups"): string =>
  shown < all ? `These are the ${formatCount(shown)} largest of ${formatCount(all)} ${noun}.` : "";

/** The highest points, with no verdict: they were picked for being high. */
export function describePeaks(study: Study, trend: Trend): string {
  // A period of one document is highest by chance.
  const firm = trend.filter(({ texts, mean }) => texts >= FEWEST && mean > 0);
  const names = (firm.length > 1 ? firm : trend)
    .filter(({ mean }) => mean > 0)
    .sort((a, b) => b.mean - a.mean)
    .slice(0, Math.min(3, Math.ceil(trend.length / 3)))
    .map(
      (one) =>
        `${sideName(study, study.by.labels[one.group])} (${percent(one.mean)}; ${plural(one.documents, "document")})`,
    );
  return names.length > 0
    ? `Highest in ${listOf(names)}${firm.length > 1 && trend.some(({ texts }) => texts < FEWEST) ? ", of those with an interval" : ""}.`
    : "None of these documents has any of it.";
}

export const describeHabit = ({ column, source, part }: Habit): string =>
  `${percent(part)} of it is from one ${column}, ${source}`;

export function describeWording(study: Study, sides: Wording[]): string {
  return sentences(
    `The words that ${listOf(sides.map(({ name }) => sideName(study, name)))} each use more than the other, within this ${study.noun}.`,
    study.noun === "code"
      ? "Only the documents with the code count."
      : `Every document with some of the ${study.noun} counts, and its words are weighted by that share.`,
    `To set a side apart, a word needs at least ${FEWEST} whole uses there.`,
    "The lists are a guide to reading, and no test.",
    describeGiven(study),
  );
}
