import { range } from "d3";
import { plural } from "../../../shared/limits.ts";
import type { Annotation } from "../../../shared/project.ts";
import { percent, themeColour } from "../../charts/chart.ts";
import type { TreeData } from "../../charts/tree.ts";
import { layoutOf } from "../../topics/layout.ts";
import { themesOf } from "../../topics/themes.ts";
import { type Learned, leadingWords } from "../../topics/words.ts";

export interface TreeFilter {
  annotations?: Annotation[];
  lit?: Map<number, number> | null;
  folded?: Set<number>;
  /** Draw links by their weights in the model, not by their topics' correlation. */
  byWeight?: boolean;
  keep?(topic: number): boolean;
}

/** A model's topics and links as the tree chart takes them. */
export function treeOf(
  learned: Learned,
  { annotations, lit, folded, byWeight, keep }: TreeFilter = {},
): Pick<TreeData, "nodes" | "links"> {
  const { model, statistics } = learned;
  const { x, y, inward, sizes } = layoutOf(learned);
  const themes = themesOf(learned);
  const words = leadingWords(learned);
  const tucked = (topic: number): boolean =>
    inward[topic] >= 0 && (folded?.has(inward[topic]) || tucked(inward[topic]));
  const shown = new Set(
    range(inward.length).filter(
      (topic) => !tucked(topic) && !annotations?.[topic].hidden && (keep?.(topic) ?? true),
    ),
  );
  const nodes = Array.from(shown, (topic) => {
    const name = annotations?.[topic].name ?? "";
    const prevalence = statistics.prevalence[topic];
    const inside = folded?.has(topic) ? sizes[topic] - 1 : 0;
    return {
      topic,
      x: x[topic],
      y: y[topic],
      prevalence,
      name,
      colour: themeColour(themes.of[topic]),
      words: words[topic],
      folded: inside,
      light: lit ? (lit.get(topic) ?? 0) : null,
      priority:
        Math.sqrt(prevalence) +
        2 * statistics.coherence[topic] +
        0.08 * Math.log(sizes[topic]) +
        Math.min(1, inside),
      tip: [
        `Topic ${topic + 1}${name && `: ${name}`}`,
        words[topic].slice(0, 7).join(", "),
        `In ${percent(prevalence)} of documents${inside ? `; ${plural(inside, "topic")} folded in` : ""}`,
      ],
    };
  });
  const links = [...shown]
    .filter((topic) => shown.has(model.parent[topic]))
    .map((topic) => ({
      a: model.parent[topic],
      b: topic,
      weight: (byWeight ? model.linkWeight : statistics.correlation)[topic],
    }));
  return { nodes, links };
}
