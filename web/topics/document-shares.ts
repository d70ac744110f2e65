import { type Shares, WHOLE } from "../../shared/shares.ts";
import { memo } from "../base/memo.ts";
import { type Branch, ownersOf } from "./branches.ts";

/** Documents, each divided among a model's units. All that is said of shares is counted from one. */
export interface DocumentShares extends Shares {
  /** The model's number of units. */
  width: number;
  /** 1 for each document that counts: it is not empty, and it passes any filter. */
  counted: Uint8Array;
}

export function documentSharesOf(
  shares: Shares,
  width: number,
  passes?: (d: number) => boolean,
): DocumentShares {
  const counted = new Uint8Array(shares.lengths.length);
  for (let d = 0; d < counted.length; d++)
    counted[d] = shares.lengths[d] > 0 && (passes?.(d) ?? true) ? 1 : 0;
  return { ...shares, width, counted };
}

/** Reads one document at a time as shares of groups of units, which must not overlap. */
export class Regrouper {
  /** The groups that the document has some of are `found[0]` up to `found[size]`. */
  readonly found: Int32Array;
  size = 0;
  /** By group, in parts of WHOLE. */
  readonly sums: Uint32Array;
  private readonly owners: Int32Array;
  private readonly documentShares: DocumentShares;

  constructor(documentShares: DocumentShares, groups: Pick<Branch, "units">[]) {
    this.documentShares = documentShares;
    this.owners = ownersOf(groups, documentShares.width);
    this.found = new Int32Array(groups.length);
    this.sums = new Uint32Array(groups.length);
  }

  /** Gives the group of largest share, or -1. Of two that tie, it is the one with the largest topic. */
  read(d: number): number {
    const { found, sums, owners } = this;
    const { offsets, units, values } = this.documentShares;
    while (this.size > 0) sums[found[--this.size]] = 0;
    for (let at = offsets[d]; at < offsets[d + 1]; at++) {
      const group = owners[units[at]];
      if (group < 0 || values[at] === 0) continue;
      if (sums[group] === 0) found[this.size++] = group;
      sums[group] += values[at];
    }
    let main = -1;
    for (let i = 0; i < this.size; i++)
      if (main < 0 || sums[found[i]] > sums[main]) main = found[i];
    return main;
  }
}

/** One document's shares of some topics or themes. */
export interface Mixture<Group> {
  /** Those that it has some of, the main one first. */
  parts: { node: Group; share: number }[];
  /** Its share of each, in their order. */
  row(): number[];
  /** What none of them explains. */
  unexplained: number;
}

/** Gives a function from a document to its mixture, which is null if the document is empty. */
export function mixer<Group extends Pick<Branch, "units">>(
  documentShares: DocumentShares,
  groups: Group[],
): (d: number) => Mixture<Group> | null {
  const reader = new Regrouper(documentShares, groups);
  return (d) => {
    if (documentShares.lengths[d] === 0) return null;
    reader.read(d);
    const held = Array.from(reader.found.subarray(0, reader.size), (i) => ({
      i,
      sum: reader.sums[i],
    }));
    held.sort((a, b) => b.sum - a.sum);
    return {
      parts: held.map(({ i, sum }) => ({ node: groups[i], share: sum / WHOLE })),
      row() {
        const row = groups.map(() => 0);
        for (const { i, sum } of held) row[i] = sum / WHOLE;
        return row;
      },
      unexplained: held.reduce((left, { sum }) => left - sum, WHOLE) / WHOLE,
    };
  };
}

/** The same entries by unit, so that selecting a topic reads only its own. A filter shares them. */
const byUnit = memo((offsets: Uint32Array) => {
  let made: { starts: Uint32Array; documents: Uint32Array; parts: Uint16Array } | undefined;
  return ({ units, values, width }: DocumentShares) => {
    if (made) return made;
    const starts = new Uint32Array(width + 1);
    for (let at = 0; at < units.length; at++) starts[units[at] + 1]++;
    for (let unit = 0; unit < width; unit++) starts[unit + 1] += starts[unit];
    const [next, documents, parts] = [
      starts.slice(),
      new Uint32Array(units.length),
      values.slice(),
    ];
    for (let d = 0; d + 1 < offsets.length; d++) {
      for (let at = offsets[d]; at < offsets[d + 1]; at++) {
        documents[next[units[at]]] = d;
        parts[next[units[at]]++] = values[at];
      }
    }
    made = { starts, documents, parts };
    return made;
  };
});

/** Several views ask for the selection's column, and it is too large to keep for every node. */
const lastColumn = new WeakMap<DocumentShares, { of: number[]; column: Float32Array }>();

/** Every document's share of one topic or theme. It must not be changed. */
export function columnOf(
  documentShares: DocumentShares,
  group: Pick<Branch, "units">,
): Float32Array {
  const last = lastColumn.get(documentShares);
  if (last?.of === group.units) return last.column;
  const { starts, documents, parts } = byUnit(documentShares.offsets)(documentShares);
  const column = new Float32Array(documentShares.lengths.length);
  for (const unit of group.units) {
    for (let at = starts[unit], end = starts[unit + 1]; at < end; at++)
      column[documents[at]] += parts[at] / WHOLE;
  }
  lastColumn.set(documentShares, { of: group.units, column });
  return column;
}
