import type { Corpus } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import { ORIGIN, topWords } from "../../shared/model.ts";
import { type Posteriors, probability } from "../../shared/posteriors.ts";
import type { Project } from "../../shared/project.ts";
import { themesOf } from "../topics/themes.ts";
import { topicName, wordAt } from "../topics/words.ts";
import type { Cell } from "./csv.ts";

export function* topicRows(project: Project): Iterable<Cell[]> {
  const { model, statistics } = project.fit;
  const themes = themesOf(project.fit);
  yield [
    "id",
    "name",
    ...Array.from({ length: 10 }, (_, i) => `word_${i + 1}`),
    "prevalence",
    "coherence",
    "theme",
    "hidden",
    "note",
  ];
  for (const [topic, words] of topWords(model).entries()) {
    const { hidden, note } = project.annotations[topic];
    const ten = Array.from({ length: 10 }, (_, i) => words[i] ?? "");
    yield [
      topic + 1,
      topicName(project, topic),
      ...ten,
      statistics.prevalence[topic],
      statistics.coherence[topic],
      themes.names[themes.of[topic]],
      hidden ? 1 : 0,
      note,
    ];
  }
}

export function* wordRows({ fit: { model, statistics } }: Project): Iterable<Cell[]> {
  const origins = Object.keys(ORIGIN);
  yield ["topic", "word", "weight", "origin", "information", "word_total"];
  for (let topic = 0; topic < model.unitBias.length; topic++) {
    for (let at = model.offsets[topic]; at < model.offsets[topic + 1]; at++) {
      yield [
        topic + 1,
        wordAt(model, at),
        model.weights[at],
        origins[model.origin[at]],
        model.information[at],
        statistics.wordTotals[model.words[at]],
      ];
    }
  }
}

export function* linkRows(project: Project): Iterable<Cell[]> {
  const { parent, linkWeight } = project.fit.model;
  yield ["a", "b", "weight", "correlation", "a_name", "b_name"];
  for (const [b, a] of parent.entries())
    if (a >= 0)
      yield [
        a + 1,
        b + 1,
        linkWeight[b],
        project.fit.statistics.correlation[b],
        topicName(project, a),
        topicName(project, b),
      ];
}

/** A row for each document. An empty one keeps its row, with no probabilities. */
export function* documentRows({
  corpus,
  posteriors,
}: {
  corpus: Corpus | null;
  posteriors: Posteriors | null;
}): Iterable<Cell[]> {
  if (!corpus || !posteriors)
    throw new InputError("This model was saved without its documents. Use infer to score some.");
  const { documents, codes, lengths } = posteriors;
  const topics = Array.from({ length: posteriors.topics }, (_, topic) => topic);
  const columns = [
    ...(corpus.titles ? [{ name: "title", values: corpus.titles }] : []),
    ...corpus.metadata,
  ];
  yield [
    "id",
    ...columns.map(({ name }) => name),
    "tokens",
    "empty",
    ...topics.map((topic) => `topic_${topic + 1}`),
  ];
  for (let d = 0; d < documents; d++) {
    const shares = topics.map((topic) =>
      lengths[d] > 0 ? Math.round(probability(codes[topic * documents + d]) * 1e4) / 1e4 : "",
    );
    yield [
      corpus.documentIds[d],
      ...columns.map(({ values }) => values[d]),
      lengths[d],
      lengths[d] > 0 ? 0 : 1,
      ...shares,
    ];
  }
}
