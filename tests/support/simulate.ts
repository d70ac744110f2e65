import { range } from "d3";
import { corpusOf, subjectsOf } from "../../tools/bench/studies.mjs";
import { studyOf } from "../../web/analysis/study.ts";

/** From columns by name, and each topic's shares. Documents with the same key are copies. */
export function studyFrom(columns, shares, { keys = range(shares[0].length), ...wishes } = {}) {
  const metadata = Object.entries(columns).map(([name, values]) => ({ name, values }));
  return studyOf(corpusOf(keys, metadata), subjectsOf(shares), wishes);
}
