import { greatest, range, rollup, rollups, sort, sum } from "d3";
import type { NodeId } from "../../shared/model.ts";
import type { Project, ThemeTree } from "../../shared/project.ts";
import type { Joins } from "../../shared/shares.ts";
import { branchesOf, NO_HUE } from "../topics/branches.ts";
import { themeTreeOf } from "../topics/theme-tree.ts";
import type { Node, Topics } from "../topics/topics.ts";
import { annotated, type Written } from "./annotate.ts";

// Carries ids, themes, names and notes from one model to the next.

/** For each unit of a new model, the old topics that it came from, the largest first. */
export type Ancestors = Node[][];

/** A theme that has more than this in common with an old one is that theme. Lower keeps more names. */
const SAME_THEME = 0.5;
/** A theme of the top level stays there, unless another is this much more like it. */
const IN_SIGHT = 0.3;

const heirsOf = (ancestors: Ancestors): Map<Node, number> =>
  rollup(
    ancestors.flat(),
    (heirs) => heirs.length,
    (ancestor) => ancestor,
  );

/** A topic that is neither merged nor split keeps its id, and any other gets a new one. */
export function lastingIds(ancestors: Ancestors, nextId: NodeId): Uint32Array {
  const heirs = heirsOf(ancestors);
  let next = nextId;
  return Uint32Array.from(ancestors, (from) =>
    from.length === 1 && heirs.get(from[0]) === 1 ? from[0].id : next++,
  );
}

/** The new top level's colours: each is that of the old theme with which it has most topics in common. */
function keptHues(before: Topics, ids: Uint32Array, tree: ThemeTree, ancestors: Ancestors) {
  const old = before.cut(before.source.usual);
  const claims = branchesOf(ids, tree)
    .cut(tree.usual)
    .filter(({ kind }) => kind === "theme" || tree.usual === ids.length)
    .flatMap(({ id, units }) => {
      const from = units.flatMap((unit) => ancestors[unit].slice(0, 1));
      const shares = rollups(
        from,
        (some) => sum(some, ({ share }) => share ?? 1),
        (one) => old.holding(one).hue,
      );
      return shares.map(([hue, share]) => ({ id, hue, share }));
    });
  const hues = new Map<NodeId, number>();
  for (const { id, hue } of sort(claims, ({ share }) => -share))
    if (hue !== NO_HUE && !hues.has(id) && ![...hues.values()].includes(hue)) hues.set(id, hue);
  return Object.fromEntries(hues);
}

export interface Regrouped extends Joins {
  ids: Uint32Array;
  ancestors: Ancestors;
  /** The themes were found anew, and are not the old ones with some topics changed. */
  anew: boolean;
}

/**
 * The new hierarchy, whose themes have the ids of the old ones that they are. Among themes found anew,
 * one that the user wrote on goes on as the closest, so long as any of its topics does.
 */
export function succession(before: Topics, nextId: NodeId, regrouped: Regrouped): ThemeTree {
  const { ids, merges, usual, ancestors, anew } = regrouped;
  const chiefs = ancestors.map((from) => from.slice(0, 1));
  const heirs = heirsOf(chiefs);
  // Of two that are as alike, the larger is the one that the reader has seen.
  const old = before
    .everyNode()
    .filter(({ kind, own }) => kind === "theme" && !own)
    .reverse();
  const held = old.map(({ members }) => new Set(members));
  const left = old.map(({ units }) => units.filter((unit) => heirs.has(before.all[unit])).length);
  /** For each new node, in old topics: its size, and how much of it was in each old theme. */
  const nodes = chiefs.map(([chief]) => {
    const part = chief ? 1 / (heirs.get(chief) as number) : 0;
    return {
      size: part || Number(anew),
      within: held.map((members) => (members.has(chief?.id) ? part : 0)),
    };
  });
  const inTop = new Set(range(2 * ids.length - usual));
  for (const join of range(ids.length - 1)) {
    const parts = [merges[2 * join], merges[2 * join + 1]];
    const [a, b] = parts.map((part) => nodes[part]);
    nodes.push({ size: a.size + b.size, within: a.within.map((part, i) => part + b.within[i]) });
    if (join < ids.length - usual) for (const part of parts) inTop.delete(part);
  }
  const pairs = old.flatMap(({ id, given, note, cuts: [from, to] }, i) => {
    const written = Boolean(given || note);
    const seen = from <= before.source.usual && before.source.usual <= to;
    const least = anew ? (written ? 0 : SAME_THEME) : 0.999;
    return range(ids.length - 2, -1, -1).flatMap((join) => {
      const { size, within } = nodes[ids.length + join];
      const likeness = within[i] / (size + left[i] - within[i]);
      const rank =
        likeness + 2 * Number(written) + (seen && inTop.has(ids.length + join) ? IN_SIGHT : 0);
      return likeness > least ? [{ id, join, rank }] : [];
    });
  });
  const [kept, taken] = [new Map<number, NodeId>(), new Set<NodeId>()];
  for (const { id, join } of sort(pairs, ({ rank }) => -rank)) {
    if (kept.has(join) || taken.has(id)) continue;
    kept.set(join, id);
    taken.add(id);
  }
  const tree = themeTreeOf(ids, regrouped, { joins: [], nextId }, kept);
  return { ...tree, hues: keptHues(before, ids, tree, ancestors) };
}

const joined = (texts: string[], by: string): string =>
  [...new Set(texts.filter(Boolean))].join(by);

/**
 * What the user wrote, on the topics and themes of `after`. Merged topics pool theirs, with that of a
 * theme which they were the whole of, and the larger half of a split one gets it.
 */
export function inheritedAnnotations(
  annotations: Project["annotations"],
  [before, after]: Topics[],
  ancestors: Ancestors,
): Project["annotations"] {
  const authors = new Map(after.everyNode().map(({ id }) => [id, [id]]));
  for (const ancestor of heirsOf(ancestors).keys()) {
    const heirs = after.all.filter((_, unit) => ancestors[unit].includes(ancestor));
    const heir = greatest(heirs, ({ share }) => share ?? 0) as Node;
    if (heir.id !== ancestor.id) authors.get(heir.id)?.push(ancestor.id);
  }
  for (const { id, kind, own, members } of before.everyNode()) {
    if (kind === "topic" || own || authors.has(id)) continue;
    const whole = (from: Node[]): boolean =>
      members.every((member) => from.some((one) => one.id === member));
    authors.get(after.all[ancestors.findIndex(whole)]?.id)?.push(id);
  }
  const written: Written = Array.from(authors, ([id, all]) => {
    const pooled = all.flatMap((one) => annotations[one] ?? []);
    const { kind, units } = after.node(id) as Node;
    const from = kind === "topic" ? ancestors[units[0]] : [];
    return [
      id,
      {
        name: joined(
          pooled.map(({ name }) => name),
          " + ",
        ),
        note: joined(
          pooled.map(({ note }) => note),
          "\n\n",
        ),
        hidden: from.length > 0 && from.every((one) => one.hidden),
        hiddenWith: annotations[from[0]?.id]?.hiddenWith,
      },
    ];
  });
  return annotated({ annotations: {} }, written).annotations;
}
