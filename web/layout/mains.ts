import type { Branch } from "../topics/branches.ts";
import { type DocumentShares, Regrouper } from "../topics/document-shares.ts";
import type { DocumentMap } from "./document-map.ts";

/** Each document's main group, or -1. */
export function mainsOf(
  documentShares: DocumentShares,
  groups: Pick<Branch, "units">[],
): Int32Array {
  const reader = new Regrouper(documentShares, groups);
  return new Int32Array(documentShares.lengths.length).map((_, d) => reader.read(d));
}

/** A side of the grid in which a group's fullest cell is sought. */
const CELLS = 14;

/** Where on the map each group's documents lie thickest, which is where its name goes. */
export function centresOf(
  { x, y }: DocumentMap,
  mains: Int32Array,
  counted: Uint8Array,
  groups: number,
): ({ x: number; y: number } | null)[] {
  const [counts, xs, ys] = [0, 1, 2].map(() => new Float64Array(groups * CELLS ** 2));
  const step = (place: number): number => Math.min(CELLS - 1, Math.floor(place * CELLS));
  for (let d = 0; d < mains.length; d++) {
    if (mains[d] < 0 || !counted[d]) continue;
    const cell = (mains[d] * CELLS + step(x[d])) * CELLS + step(y[d]);
    counts[cell]++;
    xs[cell] += x[d];
    ys[cell] += y[d];
  }
  return Array.from({ length: groups }, (_, group) => {
    let best = group * CELLS ** 2;
    for (let cell = best; cell < (group + 1) * CELLS ** 2; cell++)
      if (counts[cell] > counts[best]) best = cell;
    return counts[best] > 0 ? { x: xs[best] / counts[best], y: ys[best] / counts[best] } : null;
  });
}
