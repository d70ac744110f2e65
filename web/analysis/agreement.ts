import { maxIndex, range, sort, sum } from "d3";
import { formatCount, percent, plural } from "../base/wording.ts";
import type { Branch } from "../topics/branches.ts";
import { type DocumentShares, Regrouper } from "../topics/document-shares.ts";
import type { Node, Topics } from "../topics/topics.ts";
import type { Grouping } from "./metadata.ts";
import type { Study } from "./study.ts";

/** How far the documents' main topics agree with a column. */
export interface Agreement {
  /** Documents, with a row for each topic or theme and a column for each group. */
  table: number[][];
  /** Each group's documents. Only with codes, where a column does not add up to them. */
  sizes?: number[];
  /** Those in the table, and those left out for having no main topic or no value. */
  documents: number;
  leftOut: number;
  /** Mutual information over the mean of the two entropies. Both are null if the table is empty. */
  nmi: number | null;
  /** The part of the documents that are in the commonest group of their row. */
  purity: number | null;
}

function entropy(counts: number[], total: number): number {
  return -sum(counts, (count) => (count > 0 ? (count / total) * Math.log(count / total) : 0));
}

export const columnTotals = (table: number[][]): number[] =>
  table[0].map((_, column) => sum(table, (row) => row[column]));

export function agreementOf(
  documentShares: DocumentShares,
  { of, labels }: Grouping,
  nodes: Pick<Branch, "units">[],
): Agreement {
  const reader = new Regrouper(documentShares, nodes);
  const table = nodes.map(() => labels.map(() => 0));
  let [documents, leftOut] = [0, 0];
  for (let d = 0; d < of.length; d++) {
    if (!documentShares.counted[d]) continue;
    const main = reader.read(d);
    if (main < 0 || of[d] < 0) leftOut++;
    else {
      table[main][of[d]]++;
      documents++;
    }
  }
  if (documents === 0) return { table, documents, leftOut, nmi: null, purity: null };
  const apart =
    entropy(
      table.map((row) => sum(row)),
      documents,
    ) + entropy(columnTotals(table), documents);
  const shared = Math.max(0, apart - entropy(table.flat(), documents));
  return {
    table,
    documents,
    leftOut,
    nmi: apart > 0 ? (2 * shared) / apart : 1,
    purity: sum(table, (row) => row[maxIndex(row)]) / documents,
  };
}

/** A study's documents by main topic or theme. Codes overlap, so they are only counted. */
export function tableOf({ noun, subjects, by, counted }: Study, topics: Topics): Agreement {
  if (noun !== "code") {
    const nodes = subjects.map(({ id }) => topics.node(id) as Node);
    return agreementOf(topics.documentShares as DocumentShares, by, nodes);
  }
  const rows = range(counted.length).filter((d) => counted[d] && by.of[d] >= 0);
  const table = subjects.map((subject) => {
    const [has, counts] = [subject.values(), by.labels.map(() => 0)];
    for (const d of rows) counts[by.of[d]] += has[d];
    return counts;
  });
  const leftOut = sum(counted) - rows.length;
  const sizes = by.labels.map(() => 0);
  for (const d of rows) sizes[by.of[d]]++;
  return { table, sizes, documents: rows.length, leftOut, nmi: null, purity: null };
}

/** The rows and the largest columns that have documents, ordered so that agreement is a diagonal. */
export function arranged(
  { table, sizes }: Agreement,
  { positions }: Grouping,
  most: number,
): { rows: number[]; columns: number[] } {
  const totals = sizes ?? columnTotals(table);
  const columns = range(totals.length)
    .filter((column) => totals[column] > 0)
    .sort((a, b) => totals[b] - totals[a])
    .slice(0, most);
  if (positions) columns.sort((a, b) => a - b);
  if (sizes) return { rows: sort(range(table.length), (row) => -sum(table[row])), columns };
  const peaks = table.map((row) => maxIndex(columns, (column) => row[column]));
  const rows = range(table.length)
    .filter((row) => sum(table[row]) > 0)
    .sort((a, b) => peaks[a] - peaks[b] || sum(table[b]) - sum(table[a]));
  return { rows, columns };
}

export function describeAgreement(
  { table, documents, leftOut, nmi, purity }: Agreement,
  column: string,
  noun: string,
): string {
  if (nmi === null || purity === null)
    return `No document has both a main ${noun} and a ${column}.`;
  const guess = columnTotals(table).reduce((a, b) => Math.max(a, b)) / documents;
  const rest =
    leftOut > 0
      ? ` ${formatCount(leftOut)} with no main ${noun} or no ${column} ${leftOut === 1 ? "is" : "are"} left out.`
      : "";
  return `Of ${plural(documents, "document")}, ${percent(purity)} have the ${column} that is commonest in their main ${noun} (purity), against ${percent(guess)} with no ${noun}s. Normalised mutual information is ${nmi.toFixed(2)}, where 0 is none and 1 is the same grouping.${rest}`;
}
