import type { Corpus } from "../../shared/corpus.ts";
import type { Model } from "../../shared/model.ts";
import { probabilitiesOf } from "../../shared/posteriors.ts";
import { matchWords } from "../base/match.ts";
import { memo } from "../base/memo.ts";
import type { Measurer } from "./measure.ts";

/** One document, looked at closely. */
export interface Explanation {
  /** Each unit's posterior probability; null if the document is empty. */
  probabilities: number[] | null;
  /** For each of its words, as the corpus spells it, the part that went to each unit. */
  parts: Map<string, { unit: number; part: number }[]>;
}

const matched = memo((corpus: Corpus) =>
  memo((model: Model) => matchWords(corpus.vocabulary, model.vocabulary)),
);

export async function explain(
  measurer: Measurer,
  model: Model,
  corpus: Corpus,
  d: number,
): Promise<Explanation> {
  const { offsets, ids, values } = corpus.counts;
  const positions = matched(corpus)(model);
  const own: number[] = [];
  for (let at = offsets[d]; at < offsets[d + 1]; at++) if (positions[ids[at]] >= 0) own.push(at);
  const alone: Corpus = {
    counts: {
      documents: 1,
      words: own.length,
      offsets: Uint32Array.of(0, own.length),
      ids: Uint32Array.from(own.keys()),
      values: Uint32Array.from(own, (at) => values[at]),
    },
    vocabulary: own.map((at) => model.vocabulary[positions[ids[at]]]),
    documentIds: [],
    titles: null,
    texts: null,
    metadata: [],
  };
  const request = { model, corpus: alone };
  const [attribution, posteriors] = await Promise.all([
    measurer.attribute(request),
    measurer.infer(request),
  ]);
  const spelling = new Map(own.map((at) => [positions[ids[at]], corpus.vocabulary[ids[at]]]));
  const parts: Explanation["parts"] = new Map();
  for (const [i, position] of attribution.words.entries()) {
    const word = spelling.get(position) as string;
    parts.set(word, [
      ...(parts.get(word) ?? []),
      { unit: attribution.units[i], part: attribution.parts[i] },
    ]);
  }
  return { probabilities: probabilitiesOf(posteriors, 0), parts };
}
