import { mean } from "d3";
import type { Category } from "../../shared/changes.ts";
import type { Corpus } from "../../shared/corpus.ts";
import { columnOf } from "../topics/document-shares.ts";
import type { Node, Topics } from "../topics/topics.ts";

const MOST = 5;
/** A word is taken if it is this sure a sign of the topic, beside the surest. */
const SURE = 0.6;

/** A topic's name, with those of its leading words whose documents are most about it. */
export function lineFrom(topics: Topics, { counts, vocabulary }: Corpus, node: Node): Category {
  const { name, leading } = node;
  if (!topics.documentShares) return { name, seeds: leading.slice(0, MOST) };
  const shares = columnOf(topics.documentShares, node);
  const held = new Map(leading.map((word) => [vocabulary.indexOf(word), [] as number[]]));
  for (let d = 0; d < counts.documents; d++) {
    for (let at = counts.offsets[d]; at < counts.offsets[d + 1]; at++)
      held.get(counts.ids[at])?.push(shares[d]);
  }
  const usual = mean(shares) ?? 0;
  const signs = leading.map(
    (word) => (mean(held.get(vocabulary.indexOf(word)) ?? []) ?? 0) - usual,
  );
  const bar = Math.min(SURE * Math.max(...signs), Math.max(...signs));
  return { name, seeds: leading.filter((_, i) => signs[i] >= bar).slice(0, MOST) };
}
