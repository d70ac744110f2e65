import { greatest, group, least, range } from "d3";
import { ORIGIN } from "../../shared/model.ts";
import { memo } from "./memo.ts";
import { type Learned, leadingWords } from "./words.ts";

export interface Themes {
  /** Each topic's theme. */
  of: Int32Array;
  /** Each theme's topics. Themes are numbered from the largest. */
  members: number[][];
  names: string[];
}

const MOST_THEMES = 10;

/**
 * The groups that the latent tree's next level makes of the topics. It goes on to join groups that
 * exclude each other as readily as groups that go together, so from there the smallest group joins
 * the neighbour that it is most correlated with, until each can have a colour.
 */
function groupTopics({ model: { parent }, hierarchy, statistics }: Learned): number[][] {
  const topics = range(parent.length);
  const [next, higher] = hierarchy?.levels.slice(hierarchy.unitLevel) ?? [];
  const of = topics.map((topic) => next?.[topic] ?? (hierarchy ? topic : 0));
  const groups = group(topics, (topic) => of[topic]);
  while (groups.size > MOST_THEMES) {
    const [smallest, members] = least(groups, ([, some]) => some.length) as [number, number[]];
    const exits = topics.filter(
      (topic) =>
        parent[topic] >= 0 && (of[topic] === smallest) !== (of[parent[topic]] === smallest),
    );
    const beyond = (topic: number): number =>
      of[topic] === smallest ? of[parent[topic]] : of[topic];
    const appeal = (topic: number): number =>
      statistics.correlation[topic] +
      (higher?.[beyond(topic)] === higher?.[smallest] ? 0.1 : 0) -
      (groups.get(beyond(topic))?.length ?? 0) / topics.length;
    const exit = greatest(exits, appeal);
    groups.delete(smallest);
    const target =
      exit === undefined
        ? (least(groups, ([, some]) => some.length) as [number, number[]])[0]
        : beyond(exit);
    for (const topic of members) of[topic] = target;
    groups.get(target)?.push(...members);
  }
  return [...groups.values()].sort(
    (a, b) => b.length - a.length || Math.min(...a) - Math.min(...b),
  );
}

export const themesOf = memo((learned: Learned): Themes => {
  const { statistics } = learned;
  const members = groupTopics(learned);
  const result = new Int32Array(statistics.prevalence.length);
  for (const [theme, some] of members.entries()) for (const topic of some) result[topic] = theme;
  // A theme is named after its hubs: the topics most correlated with their neighbours in it.
  const ties = Float32Array.from(statistics.coherence, (npmi) => Math.max(0, npmi) / 2);
  for (const [topic, above] of learned.model.parent.entries()) {
    if (above < 0 || result[topic] !== result[above]) continue;
    for (const end of [topic, above]) ties[end] += Math.max(0, statistics.correlation[topic]);
  }
  const weight = (topic: number): number => ties[topic];
  const words = leadingWords(learned);
  const names = members.map((some) => {
    const ranked = some.toSorted((a, b) => weight(b) - weight(a));
    return [
      ...new Set([0, 1, 2].flatMap((rank) => ranked.flatMap((topic) => words[topic][rank] ?? []))),
    ]
      .slice(0, 3)
      .join(", ");
  });
  return { of: result, members, names };
});

/** A topic's skeleton words, in the groups that the latent tree's first level made of them. */
export function islandsOf({ model, hierarchy }: Learned, topic: number): number[][] {
  const own = range(model.offsets[topic], model.offsets[topic + 1]).filter(
    (at) => model.origin[at] === ORIGIN.skeleton,
  );
  own.sort((a, b) => model.weights[b] - model.weights[a]);
  return [
    ...group(
      own.map((at) => model.words[at]),
      (word) => hierarchy?.levels[0][word],
    ).values(),
  ];
}
