import { mean } from "d3";
import type { Corpus } from "../../shared/corpus.ts";
import type { Project } from "../../shared/project.ts";
import { topicsOf } from "./sources.ts";

/**
 * For each list, the mean over its pairs of words of their normalised pointwise mutual information in
 * the documents: from -1 for a pair that is never together to 1 for one that always is.
 */
export function coherenceOf(
  { vocabulary, counts }: Corpus,
  lists: string[][],
): (number | undefined)[] {
  const holders = new Map(lists.flat().map((word) => [word, new Set<number>()]));
  const wanted = vocabulary.map((word) => holders.get(word));
  let documents = 0;
  for (let d = 0; d < counts.documents; d++) {
    if (counts.offsets[d + 1] > counts.offsets[d]) documents++;
    for (let at = counts.offsets[d]; at < counts.offsets[d + 1]; at++)
      wanted[counts.ids[at]]?.add(d);
  }
  const npmi = (a: Set<number>, b: Set<number>): number => {
    let both = 0;
    for (const d of a) if (b.has(d)) both++;
    if (both === 0 || both === documents) return both === 0 ? -1 : 1;
    return Math.log((both * documents) / a.size / b.size) / Math.log(documents / both);
  };
  return lists.map((words) => {
    const sets = words
      .map((word) => holders.get(word) as Set<number>)
      .sort((a, b) => a.size - b.size);
    return mean(sets.flatMap((a, i) => sets.slice(i + 1).map((b) => npmi(a, b))));
  });
}

/** The topics' mean. People judge one by the words that they are shown, and its strongest weights may be of rare ones. */
export function shownCoherence(project: Project): number {
  const topics = topicsOf(project);
  const shown = topics.all.map((node) => topics.words(node, 10).map(({ word }) => word));
  return mean(coherenceOf(project.corpus as Corpus, shown)) ?? 0;
}
