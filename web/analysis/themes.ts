import { group, range } from "d3";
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

const MOST_THEMES = 14;

/** Topics grouped by the latent tree's lowest level above them that has few enough latents. */
export const themesOf = memo((learned: Learned): Themes => {
  const { hierarchy, statistics } = learned;
  const topics = range(learned.model.unitBias.length);
  let of = hierarchy ? topics : topics.map(() => 0);
  for (const [l, level] of (hierarchy?.levels.slice(hierarchy.unitLevel) ?? []).entries()) {
    const above = of.map((latent) => level[latent]);
    const [now, next] = [new Set(of).size, new Set(above).size];
    if (l > 0 && (now <= MOST_THEMES || (next < 4 && now <= 2 * MOST_THEMES))) break;
    of = above;
  }
  const members = [...group(topics, (topic) => of[topic]).values()].sort((a, b) => b.length - a.length);
  const result = new Int32Array(topics.length);
  for (const [theme, some] of members.entries()) for (const topic of some) result[topic] = theme;
  // A topic that is in most documents says little about its theme.
  const weight = (topic: number): number => Math.min(0.25, statistics.prevalence[topic]) * (0.05 + Math.max(0, statistics.coherence[topic])) ** 2;
  const words = leadingWords(learned);
  const names = members.map((some) => {
    const ranked = some.toSorted((a, b) => weight(b) - weight(a));
    return [...new Set([0, 1, 2].flatMap((rank) => ranked.flatMap((topic) => words[topic][rank] ?? [])))].slice(0, 3).join(", ");
  });
  return { of: result, members, names };
});

/** A topic's skeleton words, in the groups that the latent tree's first level made of them. */
export function islandsOf({ model, hierarchy }: Learned, topic: number): number[][] {
  const own = range(model.offsets[topic], model.offsets[topic + 1]).filter((at) => model.origin[at] === ORIGIN.skeleton);
  own.sort((a, b) => model.weights[b] - model.weights[a]);
  return [...group(own.map((at) => model.words[at]), (word) => hierarchy?.levels[0][word]).values()];
}
