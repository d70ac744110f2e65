import { extent, range, tickStep } from "d3";
import type { Column, Corpus } from "../../shared/corpus.ts";
import { type Posteriors, probabilityTable } from "../../shared/posteriors.ts";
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

export interface Share {
  group: number;
  documents: number;
  mean: number;
  /** A 95% interval for the mean. */
  low: number;
  high: number;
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

/** A topic's mean probability in each group that has documents, with Wilson's interval. */
export function sharesOf(
  { documents, codes, lengths }: Posteriors,
  { of, labels }: Grouping,
  topic: number,
): Share[] {
  const table = probabilityTable();
  const [sums, counts] = [new Float64Array(labels.length), new Float64Array(labels.length)];
  for (let d = 0; d < documents; d++) {
    if (of[d] < 0 || lengths[d] === 0) continue;
    sums[of[d]] += table[codes[topic * documents + d] + 32768];
    counts[of[d]]++;
  }
  const z = 1.96;
  return range(labels.length)
    .filter((group) => counts[group] > 0)
    .map((group) => {
      const [n, mean] = [counts[group], sums[group] / counts[group]];
      const centre = (mean + (z * z) / (2 * n)) / (1 + (z * z) / n);
      const reach =
        (z * Math.sqrt(Math.max(0, mean * (1 - mean)) / n + (z * z) / (4 * n * n))) /
        (1 + (z * z) / n);
      return {
        group,
        documents: n,
        mean,
        low: Math.max(0, centre - reach),
        high: Math.min(1, centre + reach),
      };
    });
}

/** Every topic's shares. */
export const allShares = memo((posteriors: Posteriors) =>
  memo((by: Grouping): Share[][] =>
    range(posteriors.topics).map((topic) => sharesOf(posteriors, by, topic)),
  ),
);

function overall(shares: Share[]): { documents: number; sum: number } {
  return shares.reduce(
    (all, { documents, mean }) => ({
      documents: all.documents + documents,
      sum: all.sum + documents * mean,
    }),
    { documents: 0, sum: 0 },
  );
}

/** The share of a topic's variation that lies between the groups. */
export function explained(shares: Share[]): number {
  const { documents, sum } = overall(shares);
  const mean = sum / documents;
  return (
    shares.reduce((total, share) => total + share.documents * (share.mean - mean) ** 2, 0) /
      (documents * mean * (1 - mean) + 1e-9) || 0
  );
}

/** The topics that are surely commoner in a group than outside it, by how much, with the two shares. */
export function setApart(
  all: Share[][],
  group: number,
): { topic: number; inside: Share; outside: number }[] {
  return all
    .flatMap((shares, topic) => {
      const inside = shares.find((share) => share.group === group);
      const rest = overall(shares.filter((share) => share !== inside));
      return inside && inside.low > rest.sum / rest.documents
        ? [{ topic, inside, outside: rest.sum / rest.documents }]
        : [];
    })
    .sort((a, b) => b.inside.low - b.outside - (a.inside.low - a.outside));
}

/** The groups where a topic is most surely common. */
export function peaks(shares: Share[], count = 3): Share[] {
  return shares.toSorted((a, b) => b.low - a.low).slice(0, count);
}
