import type { NodeId } from "../../shared/model.ts";
import type { ThemeTree } from "../../shared/project.ts";

/** The hue of "Other" and of a topic that belongs in no theme, which have no colour. */
export const NO_HUE = -1;

/** A topic or a theme, as far as the hierarchy alone knows it. */
export interface Branch {
  id: NodeId;
  kind: "topic" | "theme";
  /** The smallest theme that holds it. */
  parent: NodeId | null;
  /** Its topics; a topic's own alone. */
  members: NodeId[];
  /** Their positions in the model's arrays, with every smaller theme in one run. */
  units: number[];
  /** It is in the cuts from this many themes up to that many. */
  cuts: [from: number, to: number];
  /** Numbers its colour. When a theme divides, its first part keeps it. */
  hue: number;
}

export interface Branches {
  /** The topics by unit, then the themes from the first made to the one that holds them all. */
  branches: Branch[];
  /** The branches of a cut, in order of id. `count` is from 1 to the number of topics. */
  cut(count: number): Branch[];
}

/** Colours the top level, and from there the rest. `parts` has each theme's two, from the first made. */
function colour(
  top: Branch[],
  parts: Map<Branch, Branch[]>,
  { usual, hues = {} }: ThemeTree,
): void {
  const themed = top.some(({ kind }) => kind === "theme");
  const taken = new Set(top.map(({ id }) => hues[id]));
  const unused = (): number => {
    let hue = 0;
    while (taken.has(hue)) hue++;
    taken.add(hue);
    return hue;
  };
  const themes = [...parts];
  const inside = themes.length + 1 - usual;
  const firstIn = (branch: Branch): Branch | undefined => {
    if (top.includes(branch)) return themed && branch.kind === "topic" ? undefined : branch;
    const [first, second] = parts.get(branch) as Branch[];
    return firstIn(first) ?? firstIn(second);
  };
  for (const branch of top) branch.hue = NO_HUE;
  // From the root down, so that the coarser levels have the first colours, and no two the same.
  const downwards = [
    ...themes
      .slice(inside)
      .reverse()
      .flatMap(([, both]) => both),
    ...top,
  ];
  for (const branch of new Set(downwards.map(firstIn)))
    if (branch) branch.hue = hues[branch.id] ?? unused();
  const beyond = Math.max(...top.map(({ hue }) => hue)) + 1;
  for (const [i, [theme, [first, second]]] of themes.slice(0, inside).reverse().entries())
    [first.hue, second.hue] = [theme.hue, beyond + i];
  for (const [theme] of themes.slice(inside)) theme.hue = firstIn(theme)?.hue ?? NO_HUE;
}

export function branchesOf(ids: ArrayLike<NodeId>, tree: ThemeTree): Branches {
  const count = ids.length;
  const branches = Array.from(
    ids,
    (id, unit): Branch => ({
      id,
      kind: "topic",
      parent: null,
      members: [id],
      units: [unit],
      cuts: [1, count],
      hue: 0,
    }),
  );
  const byId = new Map(branches.map((branch) => [branch.id, branch]));
  const halves = tree.joins.map(({ id, parts }, step): [Branch, Branch[]] => {
    const both = parts.map((part) => byId.get(part) as Branch);
    const left = count - 1 - step;
    for (const part of both) [part.parent, part.cuts[0]] = [id, left + 1];
    const theme: Branch = {
      id,
      kind: "theme",
      parent: null,
      members: both.flatMap((part) => part.members).sort((a, b) => a - b),
      units: both.flatMap((part) => part.units),
      cuts: [1, left],
      hue: 0,
    };
    byId.set(id, theme);
    branches.push(theme);
    return [theme, both];
  });
  const cut = (wanted: number): Branch[] =>
    branches
      .filter(({ cuts }) => cuts[0] <= wanted && wanted <= cuts[1])
      .sort((a, b) => a.id - b.id);
  colour(cut(tree.usual), new Map(halves), tree);
  return { branches, cut };
}

/** For each unit, the position of the group that holds it, or -1. */
export function ownersOf(groups: Pick<Branch, "units">[], units: number): Int32Array {
  const owners = new Int32Array(units).fill(-1);
  for (const [i, group] of groups.entries()) for (const unit of group.units) owners[unit] = i;
  return owners;
}
