import type { NodeId } from "../../shared/model.ts";
import type { Annotation, Exploration } from "../../shared/project.ts";
import { OTHER } from "../topics/own.ts";
import type { Node, Topics } from "../topics/topics.ts";

// Names, notes and hiding.

export type Written = [id: NodeId, change: Partial<Annotation>][];

export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export function annotated<Open extends Pick<Exploration, "annotations">>(
  open: Open,
  written: Written,
): Open {
  if (written.length === 0) return open;
  const annotations = { ...open.annotations };
  for (const [id, change] of written) {
    const { name = "", note = "", hidden = false, hiddenWith } = { ...annotations[id], ...change };
    annotations[id] = { name, note, hidden, ...(hidden && hiddenWith && { hiddenWith }) };
    if (!name && !note && !hidden) delete annotations[id];
  }
  return { ...open, annotations };
}

/** Showing a theme shows the topics that were hidden with it, and the rest only if there are none. */
export function hiding(
  { annotations }: Exploration,
  { id, kind, members }: Node,
  hidden: boolean,
): Written {
  const open = members.filter((one) => Boolean(annotations[one]?.hidden) !== hidden);
  if (hidden)
    return open.map((one) => [one, { hidden, ...(kind === "theme" && { hiddenWith: id }) }]);
  const withThis = open.filter((one) => annotations[one].hiddenWith === id);
  const withAny = open.filter((one) => annotations[one].hiddenWith);
  return ([withThis, withAny].find((some) => some.length > 0) ?? open).map((one) => [
    one,
    { hidden },
  ]);
}

/** A codebook and a move know the user's themes by name, so no two may share one. Says why, if some do. */
export function clashIn(topics: Topics, names: Map<NodeId, string>): string | null {
  const { themes, other } = topics.source.mine;
  const all = [...themes, { id: other, name: OTHER }].map(({ id, name }) => ({
    id,
    name: (names.get(id) ?? topics.node(id)?.given) || name,
  }));
  for (const { id, name } of all.filter((one) => names.has(one.id))) {
    if (id !== other && sameName(name, OTHER))
      return `“${OTHER}” holds the topics that are in no theme. Choose another name.`;
    if (all.some((one) => one.id !== id && sameName(one.name, name)))
      return `There is already a theme “${name}”. Choose another name.`;
  }
  return null;
}
