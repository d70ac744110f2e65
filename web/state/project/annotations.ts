import type { Annotation, Exploration } from "../../../shared/project.ts";
import { plural } from "../../base/wording.ts";
import type { Node } from "../../topics/topics.ts";
import { commit } from "./history.ts";
import { applyPatch, type Patch } from "./patch.ts";

const annotated =
  (ids: Node["id"][], change: Partial<Annotation>) =>
  (open: Exploration): Exploration =>
    applyPatch(open, { fields: {}, nodes: ids.map((id) => [id, change]) });

/** For each keystroke in a name or a note. */
export function write({ id, title }: Node, field: "name" | "note", text: string): void {
  const label = `${field === "name" ? "Name" : "Write a note on"} ${title.toLowerCase()}`;
  commit(label, annotated([id], { [field]: text }), { typing: true });
}

export function toggleHidden({ members, title, hidden }: Node): void {
  commit(
    `${hidden ? "Show" : "Hide"} ${title.toLowerCase()}`,
    annotated(members, { hidden: !hidden }),
    hidden ? {} : { announce: `${title} is hidden.` },
  );
}

export function nameAll(names: Map<Node["id"], string>): void {
  const label = `Give ${plural(names.size, "name")}`;
  const nodes: Patch["nodes"] = Array.from(names, ([id, name]) => [id, { name }]);
  commit(label, (open) => applyPatch(open, { fields: {}, nodes }), { announce: `Done: ${label}` });
}
