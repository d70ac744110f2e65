import type { Corpus } from "../../shared/corpus.ts";
import type { Project } from "../../shared/project.ts";

// A vocabulary that was read from texts has its words as they first came, and so spells out the
// first documents. These put it in alphabetical order, which says nothing.

/** The positions of some words, in alphabetical order. It is the same in every locale. */
const alphabetical = (words: string[], positions = [...words.keys()]): number[] =>
  positions.sort((a, b) => Number(words[a] > words[b]) - Number(words[a] < words[b]));

function inverse(order: number[], length: number): Uint32Array {
  const places = new Uint32Array(length);
  for (const [place, word] of order.entries()) places[word] = place;
  return places;
}

/** For sparse rows whose ids move to other places: the order of entries in which they rise again. */
function risingAgain(
  offsets: Uint32Array,
  ids: ArrayLike<number>,
  places: Uint32Array,
): Uint32Array {
  const order = new Uint32Array(ids.length);
  const entryOf = new Uint32Array(places.length);
  for (let row = 0; row + 1 < offsets.length; row++) {
    const [from, to] = [offsets[row], offsets[row + 1]];
    for (let at = from; at < to; at++) {
      order[at] = places[ids[at]];
      entryOf[order[at]] = at;
    }
    order.subarray(from, to).sort();
    for (let at = from; at < to; at++) order[at] = entryOf[order[at]];
  }
  return order;
}

type Numbers = Uint8Array | Uint16Array | Uint32Array | Int32Array | Float32Array | Float64Array;

function gathered<List extends Numbers>(list: List, order: ArrayLike<number>): List {
  return list.map((_, at) => list[order[at]]) as List;
}

/** With only the words that its documents use. */
export function sortedCorpus(corpus: Corpus): Corpus {
  const { counts, vocabulary } = corpus;
  const used = new Uint8Array(vocabulary.length);
  for (const id of counts.ids) used[id] = 1;
  const order = alphabetical(
    vocabulary,
    [...used.keys()].filter((word) => used[word]),
  );
  const places = inverse(order, vocabulary.length);
  const entries = risingAgain(counts.offsets, counts.ids, places);
  return {
    ...corpus,
    vocabulary: order.map((word) => vocabulary[word]),
    counts: {
      ...counts,
      words: order.length,
      ids: counts.ids.map((_, at) => places[counts.ids[entries[at]]]),
      values: gathered(counts.values, entries),
    },
  };
}

/** The same model. Whatever is kept by word, or by connection, is moved here. */
export function withSortedModel(project: Project): Project {
  const { fit, survey, reruns } = project;
  const { model, hierarchy, statistics } = fit;
  const order = alphabetical(model.vocabulary);
  const places = inverse(order, order.length);
  const entries = risingAgain(model.offsets, model.words, places);
  const moved = (words: number[]): number[] => words.map((word) => places[word]);
  return {
    ...project,
    fit: {
      ...fit,
      model: {
        ...model,
        vocabulary: order.map((word) => model.vocabulary[word]),
        wordBias: gathered(model.wordBias, order),
        words: entries.map((at) => places[model.words[at]]),
        weights: gathered(model.weights, entries),
        origin: gathered(model.origin, entries),
        information: gathered(model.information, entries),
        ...(model.removed && {
          removed: model.removed.map((unit) => ({
            ...unit,
            weights: gathered(unit.weights, order),
          })),
        }),
      },
      hierarchy: hierarchy && {
        ...hierarchy,
        levels: hierarchy.levels.with(0, gathered(hierarchy.levels[0], order)),
      },
      statistics: { ...statistics, wordTotals: gathered(statistics.wordTotals, order) },
    },
    survey: survey && {
      ...survey,
      accounts: gathered(survey.accounts, entries),
      reach: gathered(survey.reach, order),
    },
    reruns: reruns && {
      ...reruns,
      runs: reruns.runs.map(({ topics, themes }) => ({
        topics: topics.map(moved),
        themes: themes.map(moved),
      })),
    },
  };
}
