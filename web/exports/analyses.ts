import type { NodeId } from "../../shared/model.ts";
import type { Agreement } from "../analysis/agreement.ts";
import type { Contrast } from "../analysis/contrast.ts";
import type { Grouping } from "../analysis/metadata.ts";
import { isBounded, type Trend } from "../analysis/trends.ts";
import type { Node } from "../topics/topics.ts";
import type { Cell } from "./csv.ts";

// Shares against metadata, as records for the command line and the API, and as rows for a CSV.

/** One topic's or theme's mean share of one group. A single text has no interval. */
export interface TrendRecord {
  id: NodeId;
  name: string;
  group: string;
  documents: number;
  texts: number;
  share: number;
  low: number | null;
  high: number | null;
}

export function trendRecords({ labels }: Grouping, nodes: Node[], trends: Trend[]): TrendRecord[] {
  return nodes.flatMap(({ id, name }, i) =>
    trends[i].map((point) => {
      const { group, documents, texts, mean, low, high } = point;
      return {
        id,
        name,
        group: labels[group],
        documents,
        texts,
        share: mean,
        ...(isBounded(point) ? { low, high } : { low: null, high: null }),
      };
    }),
  );
}

/** Its share of the first side and of the second, and their difference with a 95% interval. */
export interface DifferenceRecord {
  id: NodeId;
  name: string;
  first: number;
  second: number;
  difference: number;
  low: number;
  high: number;
  clear: boolean;
}

export function differenceRecords({ differences }: Contrast<Node>): DifferenceRecord[] {
  return differences.map(
    ({ node: { id, name }, shares: [a, b], difference, low, high, clear }) => ({
      id,
      name,
      first: a.mean,
      second: b.mean,
      difference,
      low,
      high,
      clear,
    }),
  );
}

function rowsOf(records: object[]): Cell[][] {
  const cell = (value: Cell | boolean): Cell =>
    typeof value === "boolean" ? Number(value) : value;
  return [
    Object.keys(records[0] ?? {}),
    ...records.map((record) => Object.values(record).map(cell)),
  ];
}

export const trendRows = (by: Grouping, nodes: Node[], trends: Trend[]): Cell[][] =>
  rowsOf(trendRecords(by, nodes, trends));

export const contrastRows = (contrast: Contrast<Node>): Cell[][] =>
  rowsOf(differenceRecords(contrast));

export function agreementRows({ table }: Agreement, { labels }: Grouping, nodes: Node[]): Cell[][] {
  return [
    ["id", "name", ...labels],
    ...nodes.map(({ id, name }, row) => [id, name, ...table[row]]),
  ];
}
