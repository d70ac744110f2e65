import type { NodeId } from "../../../shared/model.ts";
import type { Exploration } from "../../../shared/project.ts";
import { plural } from "../../base/wording.ts";
import { annotated, clashIn, hiding, type Written } from "../../editing/annotate.ts";
import type { Node } from "../../topics/topics.ts";
import { confirmThat } from "../messages.ts";
import { commit } from "./history.ts";
import { topics } from "./project.ts";

/** Says why, if some of these names cannot be given. */
function refused(names: Map<NodeId, string>): boolean {
  const clash = topics.value && clashIn(topics.value, names);
  if (clash) confirmThat(clash);
  return Boolean(clash);
}

/** For each keystroke in a name or a note. */
export function write({ id, title }: Node, field: "name" | "note", text: string): void {
  if (field === "name" && refused(new Map([[id, text]]))) return;
  const label = `${field === "name" ? "Name" : "Write a note on"} ${title.toLowerCase()}`;
  commit(label, (open) => annotated(open, [[id, { [field]: text }]]), { typing: true });
}

export function toggleHidden(node: Node): void {
  const { title, hidden } = node;
  commit<Exploration>(
    `${hidden ? "Show" : "Hide"} ${title.toLowerCase()}`,
    (open) => annotated(open, hiding(open, node, !hidden)),
    hidden ? {} : { announce: `${title} is hidden.` },
  );
}

export function nameAll(names: Map<NodeId, string>): void {
  if (refused(names)) return;
  const label = `Give ${plural(names.size, "name")}`;
  const written: Written = Array.from(names, ([id, name]) => [id, { name }]);
  commit(label, (open) => annotated(open, written), { announce: `Done: ${label}` });
}
