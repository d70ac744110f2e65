import { InputError } from "../../shared/errors.ts";
import { levelSlot } from "./design.ts";
import { columnsIn, designWith, type Effects, hasAll, poolFor } from "./effects.ts";
import { datesIn, numberIn, numbersIn } from "./metadata.ts";
import { cellsOf } from "./observations.ts";
import { spanOf } from "./periods.ts";
import { type Estimate, regress } from "./regression.ts";
import type { Size, Study, Subject } from "./study.ts";

// Two groups or periods, compared.

/** `estimate` is its share of the first side less that of the second, with any columns held equal. */
export interface Difference extends Estimate {
  subject: Subject;
  /** Its mean share of each side, as it is. */
  shares: number[];
}

export interface Contrast extends Pick<Effects, "adjusted" | "leftOut"> {
  sides: (Size & { name: string })[];
  /** From the most in favour of the first side to the most in favour of the second. */
  differences: Difference[];
}

/** Of the two sides together. */
export const sizeOf = ({ sides: [first, second] }: Contrast): Size => ({
  documents: first.documents + second.documents,
  texts: first.texts + second.texts,
});

export interface Wish {
  group: string;
  /** By default, every other document that has a value. */
  versus?: string | null;
  adjust?: string | null;
}

/**
 * Whether a document is on a side, or null if that is not known. A side is one of the labels or,
 * of numbers or dates, a range such as `1990..1999`.
 */
function sideOf({ by, column }: Study, side: string): (d: number) => boolean | null {
  const { name, of, labels, positions, time } = by;
  const numbers = numbersIn(column);
  const ends = labels.includes(side) || !(positions || numbers) ? [side] : side.split("..");
  const [from, to] = [ends[0], ends[ends.length - 1]];
  const [first, last] = [labels.indexOf(from), labels.indexOf(to)];
  // A label may be its number rounded.
  const [low, high] = [from, to].map((end) =>
    Number.isNaN(numberIn(end)) ? Number.NaN : (positions?.[labels.indexOf(end)] ?? numberIn(end)),
  );
  if (numbers && !time && ends.length > 1 && low <= high)
    return (d) => (Number.isNaN(numbers[d]) ? null : numbers[d] >= low && numbers[d] <= high);
  const dates = time && datesIn(column);
  if (dates && ![from, to].some((end) => end.startsWith("week"))) {
    const [start, end, { days, lasts }] = [spanOf(from)[0], spanOf(to)[1], dates];
    // A bare year is neither within one of its months nor outside it.
    return (d) =>
      days[d] >= start && lasts[d] <= end ? true : lasts[d] < start || days[d] > end ? false : null;
  }
  if (first >= 0 && last >= 0) return (d) => (of[d] < 0 ? null : of[d] >= first && of[d] <= last);
  if (numbers && low === high) return (d) => (Number.isNaN(numbers[d]) ? null : numbers[d] === low);
  throw new InputError(
    `No document's ${name} is "${side}". It has ${labels.slice(0, 5).join(", ")}${labels.length > 5 ? " and more" : ""}.`,
  );
}

/** Each document's side: 0, 1, or -1 for neither. */
export function sidesIn(
  study: Study,
  { group, versus, adjust }: Wish,
): { of: Int32Array; names: string[]; leftOut: number } {
  const { by, counted, column } = study;
  const [inFirst, inSecond] = [sideOf(study, group), versus ? sideOf(study, versus) : null];
  const held = columnsIn(study, adjust);
  const complete = hasAll(held);
  let leftOut = 0;
  const others = new Set<number>();
  const of = Int32Array.from(counted, (counts, d) => {
    const [first, second] = [inFirst(d), inSecond ? inSecond(d) : inFirst(d) === false];
    if (first && second)
      throw new InputError("The two sides overlap. Choose two that have no document in common.");
    const known = first || second ? complete(d) : first !== null && second !== null;
    if (counts && !known) leftOut++;
    if (!counts || !known || !(first || second)) return -1;
    if (second) others.add(by.of[d]);
    return first ? 0 : 1;
  });
  // The rest has a name of its own only if it is the whole of one group.
  const [only] = others;
  const whole = others.size === 1 && by.of.every((own, d) => own !== only || of[d] !== 0);
  const names = [group, versus || (whole && by.labels[only]) || "the rest"].map((side) =>
    by.positions || numbersIn(column) ? side.replace("..", " to ") : side,
  );
  const empty = names.find((_, side) => !of.includes(side));
  if (empty !== undefined) throw new InputError(`There is no document to compare in ${empty}.`);
  return { of, names, leftOut };
}

export function contrastOf(study: Study, wish: Wish): Contrast {
  const { subjects, observations, counted } = study;
  const { of, names, leftOut } = sidesIn(study, wish);
  const cells = cellsOf(observations, counted, (d) => of[d]);
  const sides = names.map((name) => ({ name, documents: 0, texts: 0 }));
  for (const [cell, side] of cells.groups.entries()) {
    sides[side].documents += cells.sizes[cell];
    sides[side].texts++;
  }
  const inFirst = cells.rows.map((d) => 1 - of[d]);
  const held = columnsIn(study, wish.adjust);
  const { design, adjusted } = designWith(levelSlot(inFirst, 2), study, held, cells);
  const fewest = Math.min(sides[0].texts, sides[1].texts);
  const estimates = regress(subjects, design, cells, [fewest], poolFor(study, of));
  const differences = subjects.map((subject, i) => {
    const [values, sums] = [subject.values(), new Float64Array(2)];
    for (let d = 0; d < of.length; d++) if (values[d] > 0 && of[d] >= 0) sums[of[d]] += values[d];
    const shares = sides.map(({ documents }, side) => sums[side] / documents);
    return { subject, shares, ...estimates[i][0] };
  });
  return {
    sides,
    adjusted,
    leftOut,
    differences: differences.sort((a, b) => b.estimate - a.estimate),
  };
}

/** The largest of some estimates, the clear ones first, in their order. Hidden subjects are passed over. */
export function largest<One extends Estimate & { subject: Subject }>(
  all: One[],
  count: number,
): One[] {
  const kept = all
    .filter(({ subject }) => !subject.hidden)
    .sort(
      (a, b) => Number(b.clear) - Number(a.clear) || Math.abs(b.estimate) - Math.abs(a.estimate),
    )
    .slice(0, count);
  return all.filter((one) => kept.includes(one));
}
