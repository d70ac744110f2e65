// Measures of topics against people's categories and against a second run. They know no model.
import { greatest, mean, range, rollup, sum } from "d3";

/** @type {(values: unknown[]) => number} */
function entropy(values) {
  const sizes = rollup(values, (some) => some.length, String).values();
  return sum(sizes, (size) => (size / values.length) * Math.log(values.length / size));
}

/** Mutual information over the mean entropy. No main topic is a class of its own. */
export function nmi(first, second) {
  const apart = entropy(first) + entropy(second);
  return 2 - (2 * entropy(first.map((value, d) => `${value}/${second[d]}`))) / apart;
}

export function purity(main, labels) {
  const cells = rollup(
    range(main.length),
    (some) => some.length,
    (d) => main[d],
    (d) => labels[d],
  );
  return sum(cells.values(), (row) => greatest(row.values())) / main.length;
}

/** Over the 45 pairs of each topic's ten words. A pair that never meets or is missing counts −1. */
export function npmi(topics, texts) {
  const holders = new Map(topics.flat().map((word) => [word, new Set()]));
  for (const [d, text] of texts.entries()) {
    const words = text.toLowerCase().replaceAll("’", "'");
    for (const [word] of words.matchAll(/[\p{L}\p{M}\p{N}]+(?:'\p{L}+)*/gu))
      holders.get(word)?.add(d);
  }
  const pair = (a, b) => {
    const [some, others] = [holders.get(a), holders.get(b)];
    const both = some && others ? sum(some, (d) => (others.has(d) ? 1 : 0)) / texts.length : 0;
    if (both === 0) return -1;
    return Math.log((some.size * others.size) / texts.length ** 2 / both) / Math.log(both);
  };
  return mean(topics, (words) =>
    mean(range(10).flatMap((i) => range(i).map((j) => pair(words[i], words[j])))),
  );
}

/** Pairs the topics one to one, those with most words in common first. */
function wordsBack(first, second) {
  const common = (a, b) => a.filter((word) => b.includes(word)).length;
  let pairs = first.flatMap((a) => second.map((b) => ({ a, b, size: common(a, b) })));
  let back = 0;
  while (pairs.length > 0) {
    const best = greatest(pairs, ({ size }) => size);
    back += best.size;
    pairs = pairs.filter(({ a, b }) => a !== best.a && b !== best.b);
  }
  return back / 10 / Math.max(first.length, second.length);
}

/** The total variation between the mean shares, with the unexplained part as one more topic. */
function drift(whole, thinned) {
  const rows = range(whole.length).filter((d) => whole[d] && thinned[d]);
  const moves = whole[rows[0]].map((_, j) => mean(rows, (d) => whole[d][j] - thinned[d][j]));
  return sum([...moves, sum(moves)], Math.abs) / 2;
}

/**
 * What a method says of every text: each topic's ten words, and each text's shares or null.
 * @typedef {{ words: string[][], shares: (number[] | null)[] }} Answer
 */

/**
 * @param {{ texts: string[], labels: string[] }} corpus
 * @param {{ first: Answer, second: Answer, thinned: Answer["shares"] }} runs
 */
export function scores({ texts, labels }, { first, second, thinned }) {
  const mainOf = ({ shares }) =>
    shares.map((row) => (row?.some(Boolean) ? row.indexOf(Math.max(...row)) : null));
  return {
    Count: first.words.length,
    NMI: nmi(mainOf(first), labels),
    Purity: purity(mainOf(first), labels),
    NPMI: npmi(first.words, texts),
    Diversity: new Set(first.words.flat()).size / 10 / first.words.length,
    "Documents back": nmi(mainOf(first), mainOf(second)),
    "Words back": wordsBack(first.words, second.words),
    Drift: drift(first.shares, thinned),
  };
}
