import type { Annotation, Project } from "../../../shared/project.ts";
import { annotated, type Written } from "../../editing/annotate.ts";
import { EDIT_KEYS, type Edits, type Saved } from "../../saved/schema.ts";

/** Only what changed, so that it can be laid over a project that has changed in other ways since. */
export interface Patch {
  fields: Partial<Omit<Project, "annotations">>;
  nodes: Written;
}

export const BLANK: Annotation = { name: "", note: "", hidden: false };

/** Projects are immutable, so a field that is the same object is unchanged. */
function changed<T extends object>(from: T, to: T): Partial<T> {
  const keys = Object.keys({ ...from, ...to }) as (keyof T)[];
  return Object.fromEntries(
    keys.filter((key) => from[key] !== to[key]).map((key) => [key, to[key]]),
  ) as Partial<T>;
}

export function difference(from: Saved, to: Saved): Patch {
  const { annotations: _, id: __, ...fields } = changed(from as Project, to as Project);
  const [old, next] = [from, to].map((saved) => (saved as Partial<Project>).annotations ?? {});
  const nodes = Object.keys(changed(old, next)).flatMap((key): Patch["nodes"] => {
    const id = Number(key);
    const change = changed(old[id] ?? BLANK, next[id] ?? BLANK);
    if (Object.keys(change).length === 0) return [];
    return [[id, change]];
  });
  return { fields, nodes };
}

export function isEmpty({ fields, nodes }: Patch): boolean {
  return Object.keys(fields).length + nodes.length === 0;
}

export function applyPatch<T extends Edits>(target: T, { fields, nodes }: Patch): T {
  const { annotations } = target;
  return { ...target, ...fields, ...(annotations && annotated({ annotations }, nodes)) };
}

/** One patch that does what these two do, one after the other. */
export function composed(first: Patch, second: Patch): Patch {
  const nodes = new Map(first.nodes);
  for (const [id, change] of second.nodes) nodes.set(id, { ...nodes.get(id), ...change });
  return { fields: { ...first.fields, ...second.fields }, nodes: [...nodes] };
}

/** The part of a project that is stored apart from its file. */
export function editsIn<T extends object>(whole: T): T & Edits {
  return Object.fromEntries(Object.entries(whole).filter(([key]) => EDIT_KEYS.includes(key))) as T &
    Edits;
}

/** Whether the project's file must be stored again. */
export function reachesFile({ fields }: Patch): boolean {
  return Object.keys(fields).some((key) => !EDIT_KEYS.includes(key));
}
