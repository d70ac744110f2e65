import type { NodeId } from "../../../../shared/model.ts";
import { percent, plural } from "../../../base/wording.ts";
import type { TreeData } from "../../../charts/tree.ts";
import { themeColour } from "../../../figures/marks.ts";
import { layoutOf } from "../../../layout/tree.ts";
import type { Cut, Node, Topics } from "../../../topics/topics.ts";

export interface TreeFilter {
  lit?: Map<NodeId, number> | null;
  folded?: Set<NodeId>;
  /** Draw links by their weights in the model, not by their topics' correlation. */
  byWeight?: boolean;
  keep?(topic: Node): boolean;
}

function tipOf(node: Node, peers: Cut, more = ""): string[] {
  const documents = peers.documents(node);
  const facts = [
    node.share !== null && `Share ${percent(node.share)}`,
    documents !== null && `main in ${plural(documents, "document")}`,
    more,
  ].filter(Boolean);
  return [
    `${node.title}${node.given && `: ${node.given}`}`,
    node.leading.slice(0, 7).join(", "),
    facts.join("; "),
  ];
}

/** Topics, links and themes as the tree chart takes them. */
export function treeOf(
  topics: Topics,
  themes: Cut,
  { lit, folded, byWeight, keep }: TreeFilter = {},
): Pick<TreeData, "nodes" | "links" | "regions"> {
  const { all } = topics;
  const { x, y, inward, sizes } = layoutOf(topics.source);
  const wanted = (node: Node): boolean => !node.hidden && (keep?.(node) ?? true);
  // A branch stays folded only into a topic that is there to unfold it.
  const folds = (node: Node): boolean => wanted(node) && Boolean(folded?.has(node.id));
  const tucked = (unit: number): boolean =>
    inward[unit] >= 0 && (folds(all[inward[unit]]) || tucked(inward[unit]));
  const shown = new Set(all.filter((node, unit) => wanted(node) && !tucked(unit)));
  const nodes = Array.from(shown, (node) => {
    const [unit] = node.units;
    const inside = folds(node) ? sizes[unit] - 1 : 0;
    return {
      id: node.id,
      x: x[unit],
      y: y[unit],
      size: node.share,
      name: node.given,
      colour: themeColour(themes.holding(node).hue),
      words: node.leading,
      folded: inside,
      light: lit ? (lit.get(node.id) ?? 0) : null,
      priority: 4 * Math.sqrt(node.share ?? 0) + (node.coherence ?? 0) + Math.min(1, inside),
      tip: tipOf(node, topics.cut(), inside ? `${plural(inside, "topic")} folded in` : ""),
    };
  });
  const links = topics.links
    .filter(({ a, b }) => shown.has(a) && shown.has(b))
    .map(({ a, b, weight, correlation }) => ({
      a: a.id,
      b: b.id,
      weight: byWeight ? weight : (correlation ?? 0),
      far: themes !== topics.cut() && themes.holding(a) !== themes.holding(b),
    }));
  const regions = themes.nodes
    .map((theme) => ({
      theme,
      members: theme.units.map((unit) => all[unit]).filter((node) => shown.has(node)),
    }))
    .filter(({ members }) => members.length > 1)
    .map(({ theme, members }) => ({
      id: theme.id,
      members: members.map(({ id }) => id),
      colour: themeColour(theme.hue),
      tip: tipOf(theme, themes),
    }));
  return { nodes, links, regions };
}
