export const PERPLEXITY =
  "How surprised the model is by documents that it did not learn from: as if it chose each word among this many. Lower is better. The unigram knows only how common each word is. The range is a 95% interval for the estimate.";

export const COHERENCE =
  "How much a topic's ten strongest words occur in the same documents (NPMI): 0 is chance and 1 is always. Above about 0.1, a topic usually reads well. A pair that never meets counts −1, so short documents score low even with good topics.";

/** A perplexity, which for a ruined model can be astronomical. */
export function figure(value: number): string {
  return value < 100
    ? value.toFixed(1)
    : value < 1e6
      ? Math.round(value).toLocaleString("en-US")
      : value.toExponential(0);
}
