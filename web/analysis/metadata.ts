import { extent, tickStep } from "d3";
import type { Column, Corpus } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import { type Dates, datesOf } from "../base/dates.ts";
import { memo } from "../base/memo.ts";
import { PERIODS, type Period, periodStarts, periodsFor } from "./periods.ts";

/** A metadata column as groups of documents. */
export interface Grouping {
  name: string;
  /** Each document's group, or -1. */
  of: Int32Array;
  labels: string[];
  /** Where each group lies on an axis; null if the groups have no order. */
  positions: number[] | null;
  /** For dates, whose positions are milliseconds since 1970: their unit, and the same in others. */
  time?: { period: Period; periods: Period[]; per(period: Period): Grouping };
}

/** A column of more values than this names its documents' sources, more than it groups them. */
export const MOST_GROUPS = 200;
const MOST_POINTS = 130;
/** The part of a column's different values that must be numbers. */
const MOSTLY_NUMBERS = 0.9;

/** The column that says which text each passage was cut from. */
export const SOURCE_COLUMN = "source text";

export const numberIn = (value: string): number => (value === "" ? Number.NaN : Number(value));

const MISSING = /^(n\/?a|nan|null|none|[-.?])?$/i;

/** A column as numbers, with NaN where it has none; null if it is not one of numbers. */
export const numbersIn = memo(({ values }: Column): Float64Array | null => {
  const filled = [...new Set(values)].filter((value) => !MISSING.test(value));
  const numeric = filled.filter((value) => Number.isFinite(numberIn(value))).length;
  if (numeric === 0 || numeric < MOSTLY_NUMBERS * filled.length) return null;
  return Float64Array.from(values, numberIn).map((x) => (Number.isFinite(x) ? x : Number.NaN));
});

export const datesIn = memo(datesOf);

export const daysOf = (column: Column): Float64Array | null => datesIn(column)?.days ?? null;

const NAMES_GROUPS = /^(label|class|group|category)$/i;
const NAMES_RATING = /rating|score|stars?\b|satisf|nps|overall|grade/i;

/** Whether a column's numbers are amounts whose mean says something: not dates, ids, or the two sides of an experiment. */
const isAmount = memo((column: Column): boolean => {
  const numbers = numbersIn(column);
  if (!numbers || daysOf(column) || NAMES_GROUPS.test(column.name)) return false;
  const known = numbers.filter(Number.isFinite);
  const { size } = new Set(known);
  const ids =
    /(^|[^a-z])id$/i.test(column.name) ||
    (size === known.length && size > 20 && known.every(Number.isInteger));
  return NAMES_RATING.test(column.name) ? size > 1 : size > 4 && !ids;
});

/** Only its name can tell a rating from an age or a scale of party. */
export const isRating = (column: Column): boolean =>
  NAMES_RATING.test(column.name) && isAmount(column);

/** A column with one value tells no documents apart. */
export const varies = memo(({ values }: Column): boolean =>
  values.some((one) => one !== values[0]),
);

/** The ratings come first. */
export const amountsOf = memo(({ metadata }: Corpus): Column[] => {
  const rank = ({ name }: Column): number => Number(!NAMES_RATING.test(name));
  return metadata.filter(isAmount).sort((a, b) => rank(a) - rank(b));
});

/** The column that dates the documents. */
export function axisOf({ metadata }: Corpus): Column | undefined {
  return metadata.find((column) => column.dateOrder) ?? metadata.find(daysOf);
}

export function columnNamed({ metadata }: Corpus, name: string): Column {
  const column = metadata.find((one) => one.name === name);
  if (column) return column;
  const names = metadata.map((one) => one.name).join(", ");
  throw new InputError(
    `There is no column "${name}". ${names ? `The columns are ${names}.` : "These documents have no metadata."}`,
  );
}

function along(
  name: string,
  places: ArrayLike<number> & Iterable<number>,
  label: (place: number) => string,
): Grouping {
  const positions = [...new Set(places)].filter(Number.isFinite).sort((a, b) => a - b);
  const index = new Map(positions.map((value, i) => [value, i]));
  return {
    name,
    of: Int32Array.from(places, (value) => index.get(value) ?? -1),
    labels: positions.map(label),
    positions,
  };
}

/** 0.66667002 as 0.667. */
function shortNumber(value: number): string {
  const digits = Math.max(3, Math.ceil(Math.log10(Math.abs(value))) + 2);
  return String(/\.\d{6}/.test(String(value)) ? Number(value.toPrecision(digits)) : value);
}

function byNumber(name: string, places: number[]): Grouping {
  const distinct = [...new Set(places)];
  if (distinct.length <= MOST_POINTS) {
    const apart = new Set(distinct.map(shortNumber)).size === distinct.length;
    return along(name, places, apart ? shortNumber : String);
  }
  const [low, high] = extent(places.filter(Number.isFinite)) as number[];
  const step = tickStep(low, high, 50);
  const round = (value: number): number => Number(value.toPrecision(12));
  return along(
    name,
    places.map((value) => round(Math.floor(value / step) * step)),
    (value) => `${value}–${round(value + step)}`,
  );
}

function byTime(name: string, dates: Dates): Grouping {
  const { periods, usual } = periodsFor(dates);
  const made = new Map<Period, Grouping>();
  const per = (period: Period): Grouping => {
    if (!made.has(period)) {
      const grouped = along(name, periodStarts(dates, period), (start) =>
        PERIODS[period].name(new Date(start)),
      );
      made.set(period, { ...grouped, time: { period, periods, per } });
    }
    return made.get(period) as Grouping;
  };
  return per(usual);
}

/** A group for each distinct value. */
export const byValue = memo(({ name, values }: Column): Grouping => {
  const labels = [...new Set(values)]
    .filter((value) => value !== "")
    .sort(new Intl.Collator("en", { numeric: true }).compare);
  const index = new Map(labels.map((label, i) => [label, i]));
  return {
    name,
    of: Int32Array.from(values, (value) => index.get(value) ?? -1),
    labels,
    positions: null,
  };
});

function grouping(column: Column): Grouping[] {
  const { name, values } = column;
  const distinct = new Set(values);
  distinct.delete("");
  if (distinct.size < 2) return [];
  const numeric = [...distinct].filter((value) => Number.isFinite(numberIn(value))).length;
  const dates = datesIn(column);
  // A few years are groups to compare, and centuries of them need bins.
  const plainYears =
    dates?.precision === "year" &&
    numeric === distinct.size &&
    (numeric <= 4 || numeric > MOST_POINTS);
  if (dates && !plainYears) return [byTime(name, dates)].filter(({ labels }) => labels.length > 1);
  if (distinct.size > 4 && numbersIn(column) && !NAMES_GROUPS.test(name))
    return [byNumber(name, values.map(numberIn))];
  if (distinct.size > MOST_GROUPS || (distinct.size === values.length && values.length > 20))
    return [];
  return [byValue(column)];
}

/** The columns that can be charted: times and numbers first, and splits into training and test last. */
export const groupingsOf = memo((corpus: Corpus): Grouping[] => {
  const axis = corpus.metadata.find((column) => column.dateOrder)?.name;
  const rank = ({ name, time, positions, labels }: Grouping): number =>
    positions && name === axis ? -2 : time ? -1 : positions ? 0 : labels.includes("train") ? 2 : 1;
  return corpus.metadata.flatMap(grouping).sort((a, b) => rank(a) - rank(b));
});

/** Any column as groups; by default, the first that can be charted. */
export function groupingFor(
  corpus: Corpus,
  { column, per }: { column?: string | null; per?: string | null },
): Grouping {
  const all = groupingsOf(corpus);
  if (!column && all.length === 0)
    throw new InputError("These documents have no column to group them by.");
  const whole = column
    ? (all.find(({ name }) => name === column) ?? byValue(columnNamed(corpus, column)))
    : all[0];
  const period = whole.time?.periods.find((one) => one === per);
  if (per && !period)
    throw new InputError(
      whole.time
        ? `${whole.name} can be grouped per ${whole.time.periods.join(", ")}, but not per ${per}.`
        : `${whole.name} does not hold dates.`,
    );
  return (period && whole.time?.per(period)) ?? whole;
}

/** Under a filter, time is divided more finely only while each period keeps this many documents. */
const WORTH_DIVIDING = 20;

/** The unit of time that suits some of a column's dates, if it can be grouped by that. */
export function periodFor(
  column: Column,
  { time }: Grouping,
  passes: Uint8Array,
): Period | undefined {
  const dates = time && datesIn(column);
  if (!dates) return undefined;
  const { usual } = periodsFor(
    { ...dates, days: dates.days.filter((_, d) => passes[d]) },
    WORTH_DIVIDING,
  );
  return time.periods.find((period) => period === usual);
}
