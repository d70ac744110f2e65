import { extent, tickStep } from "d3";
import type { Column, Corpus } from "../../shared/corpus.ts";
import { memo } from "./memo.ts";

/** A metadata column as groups of documents. */
export interface Grouping {
  name: string;
  /** Each document's group, or -1. */
  of: Int32Array;
  labels: string[];
  /** Where each group lies on an axis; null if the groups have no order. */
  positions: number[] | null;
}

const MOST_GROUPS = 200;
const MOST_POINTS = 130;

/** A number as itself, and an ISO date as a year with a fraction for its month. */
function position(value: string): number {
  const date = /^(\d{4})[-/](\d\d?)\b/.exec(value);
  return date
    ? Number(date[1]) + (Number(date[2]) - 1) / 12
    : value === ""
      ? Number.NaN
      : Number(value);
}

function ordered({ name, values }: Column, places: number[]): Grouping {
  const [low, high] = extent(places.filter(Number.isFinite)) as number[];
  const dates = values.some((value) => /^\d{4}[-/]\d/.test(value));
  const monthly = dates && high - low < 6;
  let snapped = dates && !monthly ? places.map(Math.floor) : places;
  let step = 0;
  if (new Set(snapped).size > MOST_POINTS) {
    step = tickStep(low, high, 50);
    snapped = places.map((value) => Number((Math.floor(value / step) * step).toPrecision(12)));
  }
  const positions = [...new Set(snapped)].filter(Number.isFinite).sort((a, b) => a - b);
  const index = new Map(positions.map((value, i) => [value, i]));
  const label = (value: number): string =>
    monthly
      ? `${Math.floor(value)}-${String(Math.round((value % 1) * 12) + 1).padStart(2, "0")}`
      : step
        ? `${value}–${Number((value + step).toPrecision(12))}`
        : String(value);
  return {
    name,
    of: Int32Array.from(snapped, (value) => index.get(value) ?? -1),
    labels: positions.map(label),
    positions,
  };
}

function grouping(column: Column): Grouping[] {
  const { name, values } = column;
  const distinct = new Set(values);
  distinct.delete("");
  if (distinct.size < 2) return [];
  const numeric = [...distinct].filter((value) => Number.isFinite(position(value))).length;
  if (
    distinct.size > 4 &&
    numeric >= 0.9 * distinct.size &&
    !/^(label|class|group|category)$/i.test(name)
  )
    return [ordered(column, values.map(position))];
  if (distinct.size > MOST_GROUPS || (distinct.size === values.length && values.length > 20))
    return [];
  const labels = [...distinct].sort(new Intl.Collator(undefined, { numeric: true }).compare);
  const index = new Map(labels.map((label, i) => [label, i]));
  return [
    {
      name,
      of: Int32Array.from(values, (value) => index.get(value) ?? -1),
      labels,
      positions: null,
    },
  ];
}

/** The columns that can be charted: times and numbers first, and splits into training and test last. */
export const groupingsOf = memo((corpus: Corpus): Grouping[] => {
  const rank = ({ positions, labels }: Grouping): number =>
    positions ? 0 : labels.includes("train") ? 2 : 1;
  return corpus.metadata.flatMap(grouping).sort((a, b) => rank(a) - rank(b));
});
