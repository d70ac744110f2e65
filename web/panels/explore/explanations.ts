export const PERPLEXITY =
  "How surprised the model is by documents that it did not learn from: as if it chose each word among this many. Lower is better. The unigram knows only how common each word is. The range is a 95% interval for the estimate.";

export const CHECK =
  "Perplexity is estimated by sampling, and a search then looks for anything that the sampling missed. The check is of that one figure. It does not say whether the topics make sense: for that, read their documents and see their stability.";

export const COHERENCE =
  "How much a topic's ten leading words occur in the same documents (NPMI): 0 is chance and 1 is always. Above about 0.1, a topic usually reads well. A pair that never meets counts −1, so short documents score low even with good topics.";

export const COHERENCE_BY_WEIGHT =
  "The paper's measure: how much a topic's ten words of largest |W| occur in the same documents (NPMI), from −1 to 1. With word vectors those are often rare words that never meet, so it is low even for a good topic.";

export const BY_WEIGHT =
  "This is the paper's order, by the size of a word's weight whatever its sign. A weight of 1 makes a word e ≈ 2.7 times likelier where the topic is present.";

export const LINKS =
  "r is the two topics' correlation over the documents, from −1 to 1. J is the link's weight in the model, for each word of a document. Shared words already draw related topics together and J tempers that, so it is often negative.";

export const SHARE =
  "Each document's words are divided among the topics that explain them. A share is the mean over the documents, and a theme's is the sum of its topics'. With the part that no topic explains, they add up to 100%.";

export const MAIN =
  "How many documents have a larger share of it than of any other in its list, of topics or of themes. A document with too little to go on has no main one.";

/** A perplexity, which for a ruined model can be astronomical. */
export function figure(value: number): string {
  return value < 100
    ? value.toFixed(1)
    : value < 1e6
      ? Math.round(value).toLocaleString("en-US")
      : value.toExponential(0);
}
