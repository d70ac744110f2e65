import { range } from "d3";
import type { NodeId } from "../../shared/model.ts";
import type { ThemeTree } from "../../shared/project.ts";
import type { Joins } from "../../shared/shares.ts";

// Between the saved hierarchy, which is of ids, and the engine's, which is of positions.

export function joinsOf(ids: ArrayLike<NodeId>, { joins, usual }: ThemeTree): Joins {
  const places = new Map(
    [...Array.from(ids), ...joins.map(({ id }) => id)].map((id, i) => [id, i]),
  );
  return {
    merges: joins.flatMap(({ parts }) => parts.map((id) => places.get(id) as number)),
    usual,
  };
}

/** Gives each theme an id. One that has the same topics as a theme of `before` keeps that one's. */
export function themeTreeOf(
  ids: ArrayLike<NodeId>,
  { merges, usual }: Joins,
  before?: Pick<ThemeTree, "joins" | "nextId">,
  /** Or else the ids that some of the joins keep, by their position. */
  kept?: Map<number, NodeId>,
): ThemeTree {
  const topics = new Map<NodeId, NodeId[]>();
  const gather = (parts: NodeId[]): NodeId[] =>
    parts.flatMap((part) => topics.get(part) ?? part).sort((a, b) => a - b);
  const known = new Map<string, NodeId>();
  for (const { id, parts } of before?.joins ?? []) {
    topics.set(id, gather(parts));
    known.set(String(topics.get(id)), id);
  }
  const nodes = Array.from(ids);
  let nextId = Math.max(before?.nextId ?? 0, ...nodes.map((id) => id + 1));
  const joins = range(ids.length - 1).map((join) => {
    const parts: [NodeId, NodeId] = [nodes[merges[2 * join]], nodes[merges[2 * join + 1]]];
    const members = gather(parts);
    const id = kept?.get(join) ?? known.get(String(members)) ?? nextId++;
    topics.set(id, members);
    nodes.push(id);
    return { id, parts };
  });
  return { joins, usual, nextId };
}

/**
 * Joins for a model whose documents have not been measured: along its links, the smallest groups
 * first, and what has no link last. Any `groups` are each made whole before two are joined.
 */
export function joinAlongLinks(parent: ArrayLike<number>, groups?: ArrayLike<number>): Joins {
  const count = parent.length;
  const units = range(count);
  const inGroups = groups ? units.toSorted((a, b) => groups[a] - groups[b]) : units;
  const pairs = [
    ...units.flatMap((b) => (parent[b] < 0 ? [] : [{ a: parent[b], b, delay: 0 }])),
    ...inGroups.slice(1).map((b, i) => ({ a: inGroups[i], b, delay: count })),
  ];
  for (const pair of pairs) if (groups?.[pair.a] !== groups?.[pair.b]) pair.delay += 2 * count;
  const top = [...units];
  const sizes = units.map(() => 1);
  const merges: number[] = [];
  for (let node = count; node < 2 * count - 1; node++) {
    let [first, second, least] = [0, 0, Number.POSITIVE_INFINITY];
    for (const { a, b, delay } of pairs) {
      const cost = delay + sizes[top[a]] + sizes[top[b]];
      if (top[a] !== top[b] && cost < least) [first, second, least] = [top[a], top[b], cost];
    }
    merges.push(first, second);
    sizes.push(sizes[first] + sizes[second]);
    for (const unit of units) if (top[unit] === first || top[unit] === second) top[unit] = node;
  }
  return { merges, usual: groups ? new Set(Array.from(groups)).size : Math.ceil(Math.sqrt(count)) };
}
