// Tells which topics of two models are the same, by their leading words.

/** How many of a topic's words are compared: those that a reader is shown. */
export const COMPARED = 10;

export interface Match {
  /** A position in the second list, or -1. */
  partner: number;
  /** The share of the topic's words that its partner has too. */
  kept: number;
}

/** Every pair with a word in common, the closest first. Of two as close, the one that agrees earlier. */
function pairsOf<Word>(first: Word[][], second: Word[][]): (Match & { own: number })[] {
  const holders = new Map<Word, [list: number, rank: number][]>();
  for (const [list, words] of second.entries())
    for (const [rank, word] of words.slice(0, COMPARED).entries())
      holders.set(word, [...(holders.get(word) ?? []), [list, rank]]);
  return first
    .flatMap((all, own) => {
      const words = all.slice(0, COMPARED);
      const met = new Map<number, { shared: number; depth: number }>();
      for (const [rank, word] of words.entries())
        for (const [partner, theirs] of holders.get(word) ?? []) {
          const { shared, depth } = met.get(partner) ?? { shared: 0, depth: 0 };
          met.set(partner, { shared: shared + 1, depth: depth + rank + theirs });
        }
      return Array.from(met, ([partner, { shared, depth }]) => ({
        own,
        partner,
        kept: shared / words.length,
        depth,
      }));
    })
    .sort((a, b) => b.kept - a.kept || a.depth - b.depth);
}

/**
 * Gives each of `first` a partner in `second`, the closest pairs first. No partner is taken twice,
 * unless it `mayShare`, as themes that lie inside one another must.
 */
export function matchTopics<Word>(first: Word[][], second: Word[][], mayShare = false): Match[] {
  const matches = first.map((): Match => ({ partner: -1, kept: 0 }));
  const taken = new Set<number>();
  for (const { own, partner, kept } of pairsOf(first, second)) {
    if (matches[own].partner >= 0 || taken.has(partner)) continue;
    matches[own] = { partner, kept };
    if (!mayShare) taken.add(partner);
  }
  return matches;
}
