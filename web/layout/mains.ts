import type { Branch } from "../topics/branches.ts";
import { type DocumentShares, Regrouper } from "../topics/document-shares.ts";

/** Each document's main group, or -1. */
export function mainsOf(
  documentShares: DocumentShares,
  groups: Pick<Branch, "units">[],
): Int32Array {
  const reader = new Regrouper(documentShares, groups);
  return new Int32Array(documentShares.lengths.length).map((_, d) => reader.read(d));
}
