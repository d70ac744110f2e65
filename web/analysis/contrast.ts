import { sum } from "d3";
import { InputError } from "../../shared/errors.ts";
import { plural } from "../base/wording.ts";
import type { Branch } from "../topics/branches.ts";
import type { DocumentShares } from "../topics/document-shares.ts";
import { differenceOf, type Interval } from "./intervals.ts";
import { type Grouping, numberIn } from "./metadata.ts";
import { spanOf } from "./periods.ts";
import { alikeIn, type GroupShare, sizesOf, trendsOf } from "./trends.ts";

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
  /** The column whose values are the observations, and how many documents of each side have none. */
  unit?: { name: string; blanks: number[] };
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
  documentShares: DocumentShares,
  by: Grouping,
  nodes: Group[],
  group: string,
  versus?: string | null,
): Contrast<Group> {
  const [inFirst, inSecond] = [sideOf(by, group), versus ? sideOf(by, versus) : null];
  const of = by.of.map((own, d) => {
    if (inFirst(d) && inSecond?.(d))
      throw new InputError("The two sides overlap. Choose two that have no document in common.");
    return own < 0 ? -1 : inFirst(d) ? 0 : (inSecond?.(d) ?? true) ? 1 : -1;
  });
  const others = new Set(by.of.filter((_, d) => of[d] === 1 && documentShares.counted[d]));
  const rest = others.size === 1 ? by.labels[[...others][0]] : "the rest";
  const names = [group, versus || rest].map((side) =>
    by.positions ? side.replace("..", " to ") : side,
  );
  const two = { name: by.name, of, labels: names, positions: null, texts: by.texts };
  const sizes = sizesOf(documentShares, two);
  const empty = names.find((_, side) => !sizes.some((one) => one.group === side));
  if (empty !== undefined) throw new InputError(`There is no document to compare in ${empty}.`);
  const differences = trendsOf(documentShares, two, nodes).map(([a, b], i): Difference<Group> => {
    return { node: nodes[i], shares: [a, b], ...differenceOf(a, b) };
  });
  const blanksIn = (side: number): number =>
    sum(by.texts ?? [], (text, d) => (text < 0 && of[d] === side ? documentShares.counted[d] : 0));
  return {
    sides: sizes.map(({ documents, texts }, side) => ({ name: names[side], documents, texts })),
    ...(by.unit && { unit: { name: by.unit, blanks: [0, 1].map(blanksIn) } }),
    differences: differences.sort((a, b) => b.difference - a.difference),
  };
}

/** What was compared and how sure it is, for a caption. */
export function describeContrast(
  {
    sides,
    unit,
    differences,
  }: Pick<Contrast<unknown>, "sides" | "unit"> & { differences: { clear: boolean }[] },
  noun: string,
): string {
  const [first, second] = sides.map(({ name, documents, texts }, side) => {
    const blanks = unit?.blanks[side] ?? 0;
    const from = unit
      ? `; ${plural(texts - blanks, "value")} of ${unit.name}${blanks > 0 ? `, and ${plural(blanks, "blank")} counted singly` : ""}`
      : ` from ${plural(texts, "text")}`;
    return `${name} (${plural(documents, "document")}${texts < documents ? from : ""})`;
  });
  const clear = differences.filter((one) => one.clear).length;
  const chance = Math.round(differences.length / 20);
  const lone = sides.find(({ documents, texts }) => texts === 1 && documents > 1);
  return [
    `Mean share in ${first} less that in ${second}, with 95% intervals`,
    sides.some(({ documents, texts }) => texts < documents)
      ? ` that count ${alikeIn(unit?.name)} as one observation. `
      : ". ",
    lone
      ? `As ${lone.name} ${unit ? `has a single ${unit.name}` : "is a single text"}, no difference can be told from chance.`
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
