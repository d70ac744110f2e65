import { greatest, range, rollup, sum } from "d3";
import type { NodeId } from "../../shared/model.ts";
import type { Annotation, Project, ThemeTree } from "../../shared/project.ts";
import { themeTreeOf } from "../topics/theme-tree.ts";
import type { Node, Topics } from "../topics/topics.ts";

// Carries ids, themes, names and notes from one model to the next.

/** For each unit of a new model, the old topics that it came from. */
export type Ancestors = Node[][];

/** A theme that has more than this in common with an old one is that theme. Lower keeps more names. */
const SAME_THEME = 0.5;

const heirsOf = (ancestors: Ancestors): Map<Node, number> =>
  rollup(
    ancestors.flat(),
    (heirs) => heirs.length,
    (ancestor) => ancestor,
  );

/** Of the topics that were merged, the one whose place the new topic takes. */
export const chief = (from: Node[]): Node | undefined => greatest(from, ({ share }) => share ?? 0);

/** A topic that is neither merged nor split keeps its id, and any other gets a new one. */
export function lastingIds(ancestors: Ancestors, nextId: NodeId): Uint32Array {
  const heirs = heirsOf(ancestors);
  let next = nextId;
  return Uint32Array.from(ancestors, (from) =>
    from.length === 1 && heirs.get(from[0]) === 1 ? from[0].id : next++,
  );
}

/**
 * The old hierarchy as joins of the new units, none of which is without an ancestor, so that an edit
 * moves nothing but what was edited. Halves are joined first.
 */
export function keptJoins({ joins }: ThemeTree, ancestors: Ancestors): number[] {
  const merges: number[] = [];
  const join = (a?: number, b?: number): number | undefined =>
    a === undefined || b === undefined ? (a ?? b) : ancestors.length + merges.push(a, b) / 2 - 1;
  const now = new Map<NodeId, number | undefined>();
  for (const [unit, from] of ancestors.entries()) {
    const { id } = chief(from) as Node;
    now.set(id, join(now.get(id), unit));
  }
  for (const { id, parts } of joins) now.set(id, join(now.get(parts[0]), now.get(parts[1])));
  return merges;
}

export interface Succession {
  outline: ThemeTree;
  /** For an old theme, the topic or theme that is most like it, if any is like it. */
  successors: Map<NodeId, NodeId>;
}

/** Gives the new themes the ids of the old ones that they are most like. */
export function succession(
  before: Topics,
  { nextId }: ThemeTree,
  { ids, merges, ancestors }: { ids: Uint32Array; merges: ArrayLike<number>; ancestors: Ancestors },
): Succession {
  const heirs = heirsOf(ancestors);
  // Of two that are as alike, the larger is the one that the reader has seen.
  const old = before.source.hierarchy.branches.slice(before.all.length).reverse();
  const held = old.map(({ members }) => new Set(members));
  const left = old.map(({ units }) => units.filter((unit) => heirs.has(before.all[unit])).length);
  /** For each new node, in old topics: its size, and how much of it was in each old theme. */
  const nodes = ancestors.map((from) => {
    const part = (ancestor: Node): number => 1 / (heirs.get(ancestor) as number);
    return {
      size: sum(from, part) || 1,
      within: held.map((members) => sum(from, (one) => (members.has(one.id) ? part(one) : 0))),
    };
  });
  for (const join of range(ids.length - 1)) {
    const [a, b] = [nodes[merges[2 * join]], nodes[merges[2 * join + 1]]];
    nodes.push({ size: a.size + b.size, within: a.within.map((part, i) => part + b.within[i]) });
  }
  const pairs = old
    .flatMap(({ id }, i) =>
      nodes.flatMap(({ size, within }, node) => {
        const likeness = within[i] / (size + left[i] - within[i]);
        return likeness > SAME_THEME ? [{ id, node, likeness }] : [];
      }),
    )
    .sort((a, b) => b.likeness - a.likeness);
  const [kept, taken] = [new Map<number, NodeId>(), new Set<NodeId>()];
  for (const { id, node } of pairs) {
    const join = node - ids.length;
    if (join < 0 || kept.has(join) || taken.has(id)) continue;
    kept.set(join, id);
    taken.add(id);
  }
  const outline = themeTreeOf(ids, merges, { joins: [], nextId }, kept);
  const idAt = (node: number): NodeId => ids[node] ?? outline.joins[node - ids.length].id;
  return {
    outline,
    successors: new Map(pairs.toReversed().map(({ id, node }) => [id, idAt(node)])),
  };
}

const joined = (texts: string[], by: string): string =>
  [...new Set(texts.filter(Boolean))].join(by);

/**
 * What the user wrote, on the topics and themes of `after`. Merged topics pool theirs, the larger
 * half of a split one gets it, and a theme that is no more hands its own to its successor.
 */
export function inheritedAnnotations(
  annotations: Project["annotations"],
  after: Topics,
  ancestors: Ancestors,
  successors: Succession["successors"],
): Project["annotations"] {
  const authors = new Map(after.everyNode().map(({ id }) => [id, [id]]));
  for (const ancestor of heirsOf(ancestors).keys()) {
    const heir = chief(after.all.filter((_, unit) => ancestors[unit].includes(ancestor))) as Node;
    if (heir.id !== ancestor.id) authors.get(heir.id)?.push(ancestor.id);
  }
  for (const [id, heir] of successors) if (!authors.has(id)) authors.get(heir)?.push(id);
  return Object.fromEntries(
    Array.from(authors, ([id, all]): [NodeId, Annotation] => {
      const written = all.flatMap((one) => annotations[one] ?? []);
      const { kind, units } = after.node(id) as Node;
      const from = kind === "topic" ? ancestors[units[0]] : [];
      const [names, notes] = [written.map(({ name }) => name), written.map(({ note }) => note)];
      const hidden = from.length > 0 && from.every((one) => one.hidden);
      return [id, { name: joined(names, " + "), note: joined(notes, "\n\n"), hidden }];
    }).filter(([, { name, note, hidden }]) => name || note || hidden),
  );
}
