import type { EarlierAnswer } from "../../shared/codes.ts";
import type { Corpus, Tokenizing } from "../../shared/corpus.ts";
import { termReader } from "../corpus/tokenize.ts";

/** A document that is not the project's own. */
export interface Guest {
  text: string;
  words: Map<string, number>;
}

export function guestsOfAnswers(earlier: EarlierAnswer[], tokenizing: Tokenizing | null): Guest[] {
  const read = tokenizing && termReader(tokenizing);
  return earlier.map(({ text }) => {
    const words = new Map<string, number>();
    const count = (word: string): unknown => words.set(word, (words.get(word) ?? 0) + 1);
    if (read) read(text, count);
    else text.split("\n").forEach(count);
    return { text, words };
  });
}

export function guestsOfCorpus({ counts, vocabulary, texts }: Corpus): Guest[] {
  return Array.from({ length: counts.documents }, (_, d) => {
    const words = new Map<string, number>();
    for (let at = counts.offsets[d]; at < counts.offsets[d + 1]; at++)
      words.set(vocabulary[counts.ids[at]], counts.values[at]);
    return { text: texts?.[d] ?? [...words.keys()].join("\n"), words };
  });
}

/** The texts and counts of a corpus, followed by those of some guests. */
export function joined(corpus: Corpus, guests: Guest[]): Corpus {
  if (guests.length === 0) return corpus;
  const { counts, texts } = corpus;
  const columns = new Map(corpus.vocabulary.map((word, column) => [word, column]));
  const vocabulary = [...corpus.vocabulary];
  const cells = guests.reduce((sum, { words }) => sum + words.size, counts.ids.length);
  const documents = counts.documents + guests.length;
  const [offsets, ids, values] = [documents + 1, cells, cells].map((n) => new Uint32Array(n));
  offsets.set(counts.offsets);
  ids.set(counts.ids);
  values.set(counts.values);
  let at = counts.ids.length;
  for (const [i, { words }] of guests.entries()) {
    for (const [word, count] of words) {
      if (!columns.has(word)) columns.set(word, vocabulary.push(word) - 1);
      ids[at] = columns.get(word) as number;
      values[at++] = count;
    }
    offsets[counts.documents + i + 1] = at;
  }
  return {
    ...corpus,
    counts: { documents, words: vocabulary.length, offsets, ids, values },
    vocabulary,
    texts: texts && [...texts, ...guests.map(({ text }) => text)],
  };
}
