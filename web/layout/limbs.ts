import { greatest, group, hierarchy, sum } from "d3";
import type { NodeId } from "../../shared/model.ts";
import type { Cut, Link, Node, Topics } from "../topics/topics.ts";

// The shape of the tree, for its figure and its outline alike: limbs on a trunk, and on each limb
// its topics, hung from one another by the model's links.

/** A topic with all that hangs from it, or a folded theme. */
export interface Shoot {
  node: Node;
  /** The link that it hangs by. The first of a limb has none, nor has one that no link reaches. */
  link: Link | null;
  children: Shoot[];
  /** The topics that are folded into it. */
  tucked: Node[];
}

export interface Limb {
  /** Null where there are no themes, and for the topics that are in none. */
  theme: Node | null;
  /** It holds the topics that are in no theme. */
  loose: boolean;
  /** Folded or not, from the largest. */
  topics: Node[];
  shoots: Shoot[];
}

export const IN_NO_THEME = "In no theme";

/** Where there are no themes, a limb has about so many topics, and there are at most so many limbs. */
const [TOPICS_A_LIMB, MOST_LIMBS] = [2, 12];

const bySize = (a: Node, b: Node): number => (b.share ?? 0) - (a.share ?? 0) || a.id - b.id;

export const shareOf = (nodes: Node[]): number => sum(nodes, ({ share }) => share ?? 0);

const within = (shoot: Shoot): Node[] =>
  hierarchy(shoot)
    .descendants()
    .flatMap(({ data }) => [data.node, ...data.tucked]);

/** Hangs each linked set of these topics from one near its middle, which keeps the shoots short. */
export function shootsOf(
  members: Node[],
  links: Link[],
  folded?: Set<NodeId>,
  seen?: Node | null,
): Shoot[] {
  const around = new Map(members.map((node): [Node, Link[]] => [node, []]));
  for (const link of links)
    if (around.has(link.a) && around.has(link.b))
      for (const end of [link.a, link.b]) around.get(end)?.push(link);
  const grow = (node: Node, link: Link | null): Shoot => ({
    node,
    link,
    tucked: [],
    children: (around.get(node) as Link[])
      .filter((next) => next !== link)
      .map((next) => grow(next.a === node ? next.b : next.a, next))
      .sort((a, b) => bySize(a.node, b.node)),
  });
  const fold = (shoot: Shoot): Shoot =>
    folded?.has(shoot.node.id) && !within(shoot).includes(seen as Node, 1)
      ? { ...shoot, children: [], tucked: within(shoot).slice(1) }
      : { ...shoot, children: shoot.children.map(fold) };
  const left = new Set(members.toSorted(bySize));
  const shoots: Shoot[] = [];
  for (const largest of left) {
    // The middle of the longest path is the topic from which no other is far.
    const end = greatest(hierarchy(grow(largest, null)), ({ depth }) => depth)?.data.node as Node;
    const path = greatest(hierarchy(grow(end, null)), ({ depth }) => depth)?.ancestors() ?? [];
    const middles = path.filter((_, i) => Math.abs(2 * i + 1 - path.length) <= 2);
    const shoot = grow(middles.map(({ data }) => data.node).sort(bySize)[0], null);
    for (const node of within(shoot)) left.delete(node);
    shoots.push(fold(shoot));
  }
  return shoots;
}

/** Groups of related topics that go unnamed, so that a few topics still make a tree. */
function sprays(topics: Topics, shown: Node[]): Node[][] {
  const wanted = Math.min(MOST_LIMBS, Math.ceil(shown.length / TOPICS_A_LIMB));
  for (let count = wanted; ; count++) {
    const groups = group(shown, topics.cut(count).holding);
    if (groups.size >= wanted) return [...groups.values()];
  }
}

export interface Pruning {
  /** A topic that no fold may hide. */
  seen?: Node | null;
  /** Themes and topics whose branches are folded. */
  folded?: Set<NodeId>;
  /** The one theme that is shown. */
  only?: Node | null;
}

/** The limbs, with related themes near each other, and last the topics that are in no theme. */
export function limbsOf(topics: Topics, themes: Cut, { folded, only, seen }: Pruning = {}): Limb[] {
  const shown = (only ?? (topics.source.hierarchy.branches.at(-1) as Node)).units
    .map((unit) => topics.all[unit])
    .filter(({ hidden }) => !hidden);
  const limb = (members: Node[], theme: Node | null = null, loose = false): Limb => ({
    theme,
    loose,
    topics: members.toSorted(bySize),
    shoots:
      theme && folded?.has(theme.id) && !members.includes(seen as Node)
        ? [{ node: theme, link: null, children: [], tucked: members }]
        : shootsOf(members, topics.links, folded, seen),
  });
  const held = group(shown, (topic) => {
    const holder = themes.holding(topic);
    return holder.kind === "theme" ? holder : null;
  });
  if (held.size < 2) return sprays(topics, shown).map((members) => limb(members));
  const loose = held.get(null);
  return [
    ...[...held].flatMap(([theme, members]) => (theme ? limb(members, theme) : [])),
    ...(loose ? [limb(loose, null, true)] : []),
  ];
}
