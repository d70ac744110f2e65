import type { NodeId } from "../../shared/model.ts";
import type { OwnThemes, Summary } from "../../shared/project.ts";
import { type Branch, NO_HUE } from "./branches.ts";
import type { Topics } from "./topics.ts";

export const OTHER = "Other";

/** The user's own themes as branches, and last "Other" if any topic is in none. */
export function ownBranches(
  ids: NodeId[],
  { themes, other }: OwnThemes,
): (Branch & { name: string })[] {
  const units = new Map(ids.map((id, unit) => [id, unit]));
  const placed = new Set(themes.flatMap(({ members }) => members));
  const rest = ids.filter((id) => !placed.has(id));
  return [...themes, ...(rest.length > 0 ? [{ id: other, name: OTHER, members: rest }] : [])].map(
    ({ id, name, members }, i) => ({
      id,
      name,
      kind: "theme",
      parent: null,
      members: members.toSorted((a, b) => a - b),
      units: members.map((member) => units.get(member) as number),
      cuts: [0, 0],
      hue: id === other ? NO_HUE : i,
    }),
  );
}

/** Their counts of documents, for a copy that goes without the documents. */
export function ownMains(topics: Topics): NonNullable<Summary["own"]> {
  const { nodes, documents } = topics.cut("mine");
  return (topics.hasOwn ? nodes : []).flatMap((node) => {
    const count = documents(node);
    return count === null ? [] : [{ members: node.members, documents: count }];
  });
}
