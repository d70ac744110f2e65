import { InputError } from "../../shared/errors.ts";
import { plural } from "../../shared/limits.ts";
import type { Division } from "./division.ts";
import type { Branch } from "./hierarchy.ts";
import { differenceOf, type Interval } from "./intervals.ts";
import { type Grouping, numberIn } from "./metadata.ts";
import { spanOf } from "./periods.ts";
import { type GroupShare, sizesOf, trendsOf } from "./trends.ts";

// Two groups or periods, compared.

export interface Difference<Group> extends Interval {
  node: Group;
  /** Its share of the first side, less that of the second. */
  difference: number;
  shares: [GroupShare, GroupShare];
  /** The interval leaves out zero. */
  clear: boolean;
}

export interface Contrast<Group> {
  sides: { name: string; documents: number; texts: number }[];
  /** From the most in favour of the first side to the most in favour of the second. */
  differences: Difference<Group>[];
}

/** A side is one of the labels or, along an axis, a range such as `1990..1999`. */
function sideOf(
  { name, of, labels, positions, time }: Grouping,
  side: string,
): (d: number) => boolean {
  const ends = labels.includes(side) || !positions ? [side] : side.split("..");
  const [from, to] = [ends[0], ends[ends.length - 1]];
  const [first, last] = [labels.indexOf(from), labels.indexOf(to)];
  if (first >= 0 && last >= 0) return (d) => of[d] >= first && of[d] <= last;
  if (time) {
    const [start, end] = [spanOf(from)[0], spanOf(to)[1]];
    return (d) => time.days[d] >= start && time.days[d] <= end;
  }
  const [low, high] = [numberIn(from), numberIn(to)];
  if (positions && low <= high) return (d) => positions[of[d]] >= low && positions[of[d]] <= high;
  throw new InputError(
    `No document's ${name} is "${side}". It has ${labels.slice(0, 5).join(", ")}${labels.length > 5 ? " and more" : ""}.`,
  );
}

/** Without `versus`, the second side is every other document that has a value. */
export function contrastOf<Group extends Pick<Branch, "units">>(
  division: Division,
  by: Grouping,
  nodes: Group[],
  group: string,
  versus?: string | null,
): Contrast<Group> {
  const [inFirst, inSecond] = [sideOf(by, group), versus ? sideOf(by, versus) : null];
  const names = [group, versus || "the rest"].map((side) =>
    by.positions ? side.replace("..", " to ") : side,
  );
  const of = by.of.map((own, d) => {
    if (inFirst(d) && inSecond?.(d))
      throw new InputError("The two sides overlap. Choose two that have no document in common.");
    return own < 0 ? -1 : inFirst(d) ? 0 : (inSecond?.(d) ?? true) ? 1 : -1;
  });
  const two = { name: by.name, of, labels: names, positions: null, texts: by.texts };
  const sizes = sizesOf(division, two);
  const empty = names.find((_, side) => !sizes.some((one) => one.group === side));
  if (empty !== undefined) throw new InputError(`There is no document to compare in ${empty}.`);
  const differences = trendsOf(division, two, nodes).map(([a, b], i): Difference<Group> => {
    const found = differenceOf(a, b);
    return { node: nodes[i], shares: [a, b], ...found, clear: found.low > 0 || found.high < 0 };
  });
  return {
    sides: sizes.map(({ documents, texts }, side) => ({ name: names[side], documents, texts })),
    differences: differences.sort((a, b) => b.difference - a.difference),
  };
}

/** What was compared and how sure it is, for a caption. */
export function describeContrast(
  { sides, differences }: Pick<Contrast<unknown>, "sides"> & { differences: { clear: boolean }[] },
  noun: string,
): string {
  const [first, second] = sides.map(
    ({ name, documents, texts }) =>
      `${name} (${plural(documents, "document")}${texts < documents ? ` from ${plural(texts, "text")}` : ""})`,
  );
  const clear = differences.filter((one) => one.clear).length;
  const chance = Math.round(differences.length / 20);
  const lone = sides.find(({ documents, texts }) => texts === 1 && documents > 1);
  return [
    `Mean share in ${first} less that in ${second}, with 95% intervals`,
    sides.some(({ documents, texts }) => texts < documents)
      ? " that count the parts of one text as one observation. "
      : ". ",
    lone
      ? `As ${lone.name} is a single text, no difference can be told from chance.`
      : `${clear} of ${plural(differences.length, noun)} ${clear === 1 ? "differs" : "differ"} clearly${chance > 0 ? `; up to ${chance} or so would by chance` : ""}.`,
  ].join("");
}

/** The largest differences, the clear ones first, in their order. */
export function largest<Group>(
  { differences }: Contrast<Group>,
  count: number,
): Difference<Group>[] {
  const kept = differences
    .toSorted(
      (a, b) =>
        Number(b.clear) - Number(a.clear) || Math.abs(b.difference) - Math.abs(a.difference),
    )
    .slice(0, count);
  return differences.filter((one) => kept.includes(one));
}
