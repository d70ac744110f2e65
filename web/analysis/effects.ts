import { mean, range } from "d3";
import type { Column } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import { indicesWhere } from "../base/indices.ts";
import { formatCount } from "../base/wording.ts";
import { curveSlots, Design, levelSlot, numberSlot, type Slot } from "./design.ts";
import { byValue, columnNamed, daysOf, numbersIn } from "./metadata.ts";
import { type Cells, cellsOf } from "./observations.ts";
import { type Estimate, regress } from "./regression.ts";
import type { Size, Study, Subject } from "./study.ts";

// Shares regressed on one column, with others held equal.

export interface Effect extends Estimate {
  subject: Subject;
  /** The column's name if it holds numbers or dates, and otherwise one of its values. */
  term: string;
}

export interface Effects extends Size {
  /** The value that the terms are set against. Null where the one term is a slope. */
  reference: string | null;
  terms: string[];
  /** The fewest observations on either side of each term. */
  fewest: number[];
  /** The columns that are held equal. */
  adjusted: { name: string; as: "groups" | "line" | "curve" }[];
  /** The documents that lack a value in one of the columns. */
  leftOut: number;
  /** Term by term within subject by subject. */
  effects: Effect[];
}

const [MOST_TERMS, MOST_ADJUSTED] = [200, 1000];

/** Dates are in years, unless they are bare years already. */
function scaleOf(column: Column): Float64Array | null {
  const [numbers, days] = [numbersIn(column), daysOf(column)];
  const years = numbers?.every((x) => !(x >= 10_000));
  return days && !years ? days.map((day) => day / 365.25) : numbers;
}

/** Each row's level, with the labels of those that occur, in the alphabet's order or after `reference`. */
function levelsOf(
  column: Column,
  rows: Int32Array,
  most: number,
  reference?: string | null,
): { levels: Int32Array; labels: string[] } {
  const { of, labels } = byValue(column);
  const isFirst = (group: number): number => Number(labels[group] === reference);
  const present = [...new Set(rows.map((d) => of[d]))].sort(
    (a, b) => isFirst(b) - isFirst(a) || a - b,
  );
  if (present.length > most)
    throw new InputError(
      `${column.name} has ${formatCount(present.length)} values, and up to ${formatCount(most)} can be set against one another. If it names sources, count each as one observation.`,
    );
  if (reference && !isFirst(present[0]))
    throw new InputError(`No document here has the ${column.name} "${reference}".`);
  const places = new Map(present.map((group, level) => [group, level]));
  return {
    levels: rows.map((d) => places.get(of[d]) as number),
    labels: present.map((group) => labels[group]),
  };
}

export function hasAll(columns: Column[]): (d: number) => boolean {
  const tests = columns.map((column) => {
    const scale = scaleOf(column);
    return (d: number) => (scale ? !Number.isNaN(scale[d]) : column.values[d] !== "");
  });
  return (d) => tests.every((test) => test(d));
}

/** The design that has `last` after the columns that are held equal. */
export function designWith(
  last: Slot,
  { column }: Study,
  held: Column[],
  { rows }: Cells,
): Pick<Effects, "adjusted"> & { design: Design } {
  const parts = held.map((one) => {
    const [{ name }, scale] = [one, scaleOf(one)];
    const own = scale && Float64Array.from(rows, (d) => scale[d]);
    if (own && daysOf(one)) return { name, as: "curve" as const, slots: curveSlots(own) };
    if (own) return { name, as: "line" as const, slots: [numberSlot(own)] };
    const { levels, labels } = levelsOf(one, rows, MOST_ADJUSTED);
    return { name, as: "groups" as const, slots: [levelSlot(levels, labels.length)] };
  });
  const design = new Design([...parts.flatMap(({ slots }) => slots), last]);
  if (!design.estimable.slice(-last.width).every(Boolean))
    throw new InputError(
      `${column.name} cannot be told apart from ${new Intl.ListFormat("en").format(held.map(({ name }) => name))}, since it does not vary once that is held equal. Adjust for less.`,
    );
  return { design, adjusted: parts.map(({ name, as }) => ({ name, as })) };
}

/** The columns that are named, between commas. A name may have commas of its own. */
export function columnsIn({ corpus, column }: Study, names?: string | null): Column[] {
  const pieces = names ? names.split(",") : [];
  const found = new Set<Column>();
  while (pieces.length > 0) {
    const nameOf = (count: number): string => pieces.slice(0, count).join(",").trim();
    const count =
      range(pieces.length, 0, -1).find((n) => corpus.metadata.some((c) => c.name === nameOf(n))) ??
      1;
    found.add(columnNamed(corpus, nameOf(count)));
    pieces.splice(0, count);
  }
  if (found.has(column)) throw new InputError(`${column.name} cannot be adjusted for itself.`);
  return [...found];
}

export function effectsOf(
  study: Study,
  { adjust, reference }: { adjust?: string | null; reference?: string | null } = {},
): Effects {
  const { column, counted, observations, subjects } = study;
  const held = columnsIn(study, adjust);
  const complete = hasAll([column, ...held]);
  const rows = indicesWhere(counted.length, (d) => counted[d] && complete(d));
  // A reference asks for a term for each value, even of numbers.
  const scale = reference ? null : scaleOf(column);
  const numbers = scale && Float64Array.from(rows, (d) => scale[d]);
  const centre = mean(numbers ?? []) ?? 0;
  const { levels, labels } = numbers
    ? { levels: Int32Array.from(numbers, (x) => Number(x > centre)), labels: ["", column.name] }
    : levelsOf(column, rows, MOST_TERMS, reference);
  if (new Set(numbers ?? levels).size < 2)
    throw new InputError(
      `There is nothing to compare: ${rows.length > 0 ? `these documents all have the same ${column.name}` : "no document has a value in each of these columns"}.`,
    );
  const groupOf = new Int32Array(counted.length).fill(-1);
  for (const [i, d] of rows.entries()) groupOf[d] = levels[i];
  const cells = cellsOf(observations, counted, (d) => groupOf[d]);
  const sizes = labels.map(() => 0);
  for (const group of cells.groups) sizes[group]++;
  const last = numbers ? numberSlot(numbers) : levelSlot(levels, labels.length);
  const { design, adjusted } = designWith(last, study, held, cells);
  const [terms, fewest] = [labels.slice(1), sizes.slice(1).map((size) => Math.min(size, sizes[0]))];
  const estimates = regress(subjects, design, cells, fewest, poolFor(study, groupOf));
  return {
    reference: numbers ? null : labels[0],
    terms,
    fewest,
    adjusted,
    documents: rows.length,
    texts: cells.observations,
    leftOut: counted.reduce((all, one) => all + one, 0) - rows.length,
    effects: subjects.flatMap((subject, i) =>
      estimates[i].map((estimate, term) => ({ subject, term: terms[term], ...estimate })),
    ),
  };
}

/** The observations that are not compared also show what shares one can have. */
export function poolFor({ observations, counted }: Study, groupOf: Int32Array): Cells {
  const { source } = observations;
  return cellsOf(observations, counted, (d) =>
    groupOf[d] < 0 && source?.values[d] === "" ? -1 : groupOf[d] + 1,
  );
}
