import type { NodeId } from "../../shared/model.ts";
import type { ThemeTree } from "../../shared/project.ts";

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
  /** Numbers its colour. When a theme divides, the larger part keeps it. */
  hue: number;
}

export interface Branches {
  /** The topics by unit, then the themes from the first made to the one that holds them all. */
  branches: Branch[];
  /** The branches of a cut, in order of id. `count` is from 1 to the number of topics. */
  cut(count: number): Branch[];
}

export function branchesOf(ids: ArrayLike<NodeId>, { joins }: ThemeTree): Branches {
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
  const halves = joins.map(({ id, parts }, step) => {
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
    return { theme, both: both.sort((a, b) => b.units.length - a.units.length) };
  });
  for (const { theme, both } of halves.reverse())
    [both[0].hue, both[1].hue] = [theme.hue, theme.cuts[1]];
  return {
    branches,
    cut: (wanted) =>
      branches
        .filter(({ cuts }) => cuts[0] <= wanted && wanted <= cuts[1])
        .sort((a, b) => a.id - b.id),
  };
}

/** For each unit, the position of the group that holds it, or -1. */
export function ownersOf(groups: Pick<Branch, "units">[], units: number): Int32Array {
  const owners = new Int32Array(units).fill(-1);
  for (const [i, group] of groups.entries()) for (const unit of group.units) owners[unit] = i;
  return owners;
}
