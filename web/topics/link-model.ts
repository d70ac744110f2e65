import type { Exploration, LinkModel } from "../../shared/project.ts";
import type { Themes } from "../../shared/theme-options.ts";
import { ownMains } from "./own.ts";
import { topicsOf } from "./sources.ts";
import { LEADING, NAME_WORDS, type Node } from "./topics.ts";

/** For each topic and each theme that is shown. More makes a link longer. */
const WORDS = 8;

const round = (value: number, decimals: number): number => Number(value.toFixed(decimals));

/** What a link carries of an exploration whose reader is looking at so many themes. Notes and seeds stay behind. */
export function linkModelOf(explored: Exploration, themes?: Themes | null): LinkModel {
  const topics = topicsOf(explored);
  const { units, moments, mains, stabilities } = topics.source;
  const shown = topics.themes(themes).nodes;
  const wordsOf = (node: Node): LinkModel["words"][number] => {
    const ranked = topics.words(node, LEADING);
    // Every theme keeps the words of its name, so that it has the same one for the receiver.
    const named =
      ranked.findIndex(({ word }) => word === node.leading.slice(0, NAME_WORDS).at(-1)) + 1;
    const kept = ranked.slice(
      0,
      Math.max(named, node.kind === "topic" || node.own || shown.includes(node) ? WORDS : 0),
    );
    return [
      kept.map(({ word }) => word),
      kept.map(({ weight }) => round(weight, 2)),
      kept.reduce((bits, { skeleton }, i) => bits | (Number(skeleton) << i), 0),
    ];
  };
  const rounded = (values: ArrayLike<number> | null, decimals: number): number[] =>
    Array.from(values ?? [], (value) => round(value, decimals));
  return {
    kind: "topics",
    id: "",
    name: explored.name,
    fit: null,
    outline: explored.outline,
    ...(explored.foundNames && { foundNames: explored.foundNames }),
    mine: explored.mine && {
      themes: explored.mine.themes.map(({ id, members }) => ({
        id,
        name: topics.node(id)?.given ?? "",
        seeds: [],
        members,
      })),
      other: explored.mine.other,
      placed: [],
    },
    stability:
      stabilities() &&
      Object.fromEntries(
        // Rounded down, so that no mark improves.
        Object.entries(stabilities() ?? {}).map(([id, value]) => [
          id,
          Math.floor(100 * value + 1e-7) / 100,
        ]),
      ),
    annotations: Object.fromEntries(
      topics
        .everyNode()
        .map(
          ({ id, kind, given, hidden }) =>
            [id, { name: given, note: "", hidden: hidden && kind === "topic" }] as const,
        )
        .filter(([, { name, hidden }]) => name || hidden),
    ),
    units: {
      ids: topics.all.map(({ id }) => id),
      parent: Array.from(units.parent),
      linkWeight: rounded(units.linkWeight, 3),
      coherence: rounded(units.coherence, 2),
      prevalence: rounded(units.prevalence, 3),
    },
    summary: {
      shares: moments.shares && rounded(moments.shares, 5),
      correlations: topics.all.map((_, unit) => {
        const correlation = moments.correlations[unit] ?? null;
        return correlation === null ? null : round(correlation, 2);
      }),
      mains: Object.fromEntries(
        [topics.all.length, shown[0].own ? topics.source.usual : shown.length].flatMap((count) => {
          const counts = mains(count);
          return counts ? [[count, counts]] : [];
        }),
      ),
      own: ownMains(topics),
    },
    words: Object.fromEntries(topics.everyNode().map((node) => [node.id, wordsOf(node)])),
  };
}
