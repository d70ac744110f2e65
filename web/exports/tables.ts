import { range } from "d3";
import type { Corpus } from "../../shared/corpus.ts";
import type { Fit } from "../../shared/fit.ts";
import { type NodeId, ORIGIN } from "../../shared/model.ts";
import { type Posteriors, probabilitiesOf } from "../../shared/posteriors.ts";
import type { DocumentMap } from "../layout/document-map.ts";
import { type DocumentShares, mixer } from "../topics/document-shares.ts";
import type { Cut, Node, Topics } from "../topics/topics.ts";
import { signed, type WordOrder } from "../topics/words.ts";
import { type Cell, distinct } from "./csv.ts";

/** How a reader is looking at the topics. */
export interface Outlook {
  topics: Topics;
  /** What is listed: the topics, or themes. */
  level: Cut;
  /** The themes that topics are said to be in. */
  themes: Cut;
  order?: WordOrder;
}

const TEN = range(10);

/** A row for each topic or theme, or for those that are given. */
export function* topicRows(
  { topics, level, themes, order }: Outlook,
  nodes: Node[] = level.nodes,
): Iterable<Cell[]> {
  const ten = (words: string[]): string[] => TEN.map((i) => words[i] ?? "");
  yield [
    ...[
      "id",
      "name",
      ...TEN.map((i) => `word_${i + 1}`),
      "prevalence",
      "coherence",
      "theme",
      "hidden",
      "note",
    ],
    ...[
      "share",
      "documents",
      "stability",
      "theme_id",
      "members",
      ...TEN.map((i) => `shown_${i + 1}`),
    ],
  ];
  for (const node of nodes) {
    const theme = themes.holding(node);
    yield [
      node.id,
      node.name,
      ...ten(topics.words(node, 10, "weight").map(({ word }) => word)),
      node.prevalence,
      node.coherence,
      theme.name,
      Number(node.hidden),
      node.note,
      node.share,
      level.documents(node),
      node.stability,
      theme.id,
      node.members.join(" "),
      ...ten(topics.words(node, 10, order).map(signed)),
    ];
  }
}

/** The same for a reader, who should meet the shown words before the rare ones that have the largest weights. */
export function weightsLast([header, ...rows]: Iterable<Cell[]>): Cell[][] {
  const [from, to] = ["word_1", "theme"].map((name) => header.indexOf(name));
  return [header, ...rows].map((row) => [
    ...row.slice(0, from),
    ...row.slice(to),
    ...row.slice(from, to),
  ]);
}

/** Every connection of a model. Without one, the words that a link carries. */
export function* wordRows(topics: Topics, fit: Fit | null): Iterable<Cell[]> {
  const origins = Object.keys(ORIGIN);
  yield ["topic", "word", "weight", "origin", "information", "word_total"];
  for (const [unit, node] of topics.all.entries()) {
    if (!fit) {
      for (const { word, weight, skeleton } of topics.words(node, Number.POSITIVE_INFINITY))
        yield [node.id, word, weight, skeleton ? "skeleton" : null, null, null];
      continue;
    }
    const { vocabulary, offsets, words, weights, origin, information } = fit.model;
    for (let at = offsets[unit]; at < offsets[unit + 1]; at++) {
      const total = fit.statistics.wordTotals[words[at]];
      yield [
        node.id,
        vocabulary[words[at]],
        weights[at],
        origins[origin[at]],
        information[at],
        total,
      ];
    }
  }
}

export function* linkRows({ links }: Topics): Iterable<Cell[]> {
  yield ["a", "b", "weight", "correlation", "a_name", "b_name"];
  for (const { a, b, weight, correlation } of links)
    yield [a.id, b.id, weight, correlation, a.name, b.name];
}

/** A row for each document: what it came with, then `cells`. */
function* perDocument(
  corpus: Corpus,
  lengths: Uint32Array,
  names: string[],
  cells: (d: number) => Cell[] | null,
  passes?: Uint8Array | null,
): Iterable<Cell[]> {
  const columns = [
    ...(corpus.titles ? [{ name: "title", values: corpus.titles }] : []),
    ...corpus.metadata,
  ];
  const added = ["tokens", "empty", ...names];
  yield [
    "id",
    ...distinct(
      columns.map(({ name }) => name),
      ["id", ...added],
    ),
    ...added,
  ];
  for (const [d, length] of lengths.entries()) {
    if (passes && !passes[d]) continue;
    yield [
      corpus.documentIds[d],
      ...columns.map(({ values }) => values[d]),
      length,
      length > 0 ? 0 : 1,
      ...(cells(d) ?? names.map(() => null)),
    ];
  }
}

/** Each topic's probability in each document. An empty one keeps its row, with none. */
export function probabilityRows(
  corpus: Corpus,
  posteriors: Posteriors,
  ids: ArrayLike<NodeId>,
): Iterable<Cell[]> {
  return perDocument(
    corpus,
    posteriors.lengths,
    Array.from(ids, (id) => `topic_${id}`),
    (d) => probabilitiesOf(posteriors, d)?.map((value) => Math.round(value * 1e4) / 1e4) ?? null,
  );
}

/** Each document's main topic or theme, and its shares: by id for programs, and again under any names that the user gave. */
export function shareRows(
  corpus: Corpus,
  documentShares: DocumentShares,
  { nodes }: Cut,
): Iterable<Cell[]> {
  const mixtureOf = mixer(documentShares, nodes);
  const named = range(nodes.length).filter((i) => nodes[i].given);
  const names = [
    ...["main", "main_name", "unexplained", ...nodes.map(({ id }) => `share_${id}`)],
    ...named.map((i) => `${nodes[i].given} (${nodes[i].title.toLowerCase()})`),
  ];
  return perDocument(corpus, documentShares.lengths, names, (d) => {
    const mixture = mixtureOf(d);
    if (!mixture) return null;
    const [main, shares] = [mixture.parts[0]?.node, mixture.row()];
    return [
      main?.id ?? null,
      main?.name ?? null,
      mixture.unexplained,
      ...shares,
      ...named.map((i) => shares[i]),
    ];
  });
}

/** Each document's place on the map, and its main theme. */
export function mapRows(
  corpus: Corpus,
  documentShares: DocumentShares,
  { nodes }: Cut,
  { x, y }: DocumentMap,
  passes?: Uint8Array | null,
): Iterable<Cell[]> {
  const mixtureOf = mixer(documentShares, nodes);
  const cells = (d: number): Cell[] | null => {
    const main = mixtureOf(d)?.parts[0]?.node;
    return main ? [x[d], y[d], main.id, main.name] : null;
  };
  return perDocument(
    corpus,
    documentShares.lengths,
    ["x", "y", "main", "main_name"],
    cells,
    passes,
  );
}
