import type { Change, Step } from "../../shared/changes.ts";
import type { Fitter } from "../../shared/fit.ts";
import type { NodeId } from "../../shared/model.ts";
import type { Annotation, Project } from "../../shared/project.ts";
import { type Difference, differences } from "../editing/differences.ts";
import { topicsOf } from "../topics/sources.ts";
import { nodeIn } from "./check-change.ts";
import { edit, noticesOf } from "./edit.ts";
import { rerun } from "./reruns.ts";

// Does in one go, for the command line and the API, what the page does step by step.

/** Names, notes and hiding come first, so that what is merged or split hands them on; reruns come last. */
export interface Edit extends Change {
  name?: Record<NodeId, string>;
  note?: Record<NodeId, string>;
  hide?: NodeId[];
  show?: NodeId[];
  reruns?: number | null;
}

export interface Edited {
  model: Project;
  /** The topics that the edit made or changed, and any theme that it named. */
  ids: NodeId[];
  went: Step["went"];
  notices: string[];
}

type Written = [id: NodeId, change: Partial<Annotation>][];

function writtenIn(
  project: Project,
  { name = {}, note = {}, hide = [], show = [] }: Edit,
): Written {
  const topics = topicsOf(project);
  const texts = (key: "name" | "note", given: Record<NodeId, string>): Written =>
    Object.entries(given).map(([id, text]) => [nodeIn(topics, Number(id)).id, { [key]: text }]);
  const hiding = (ids: NodeId[], hidden: boolean): Written =>
    ids.flatMap((id) => nodeIn(topics, id).members).map((id) => [id, { hidden }]);
  return [
    ...texts("name", name),
    ...texts("note", note),
    ...hiding(hide, true),
    ...hiding(show, false),
  ];
}

function annotated(project: Project, written: Written): Project {
  const annotations = { ...project.annotations };
  for (const [id, change] of written) {
    const { name = "", note = "", hidden = false } = { ...annotations[id], ...change };
    if (name || note || hidden) annotations[id] = { name, note, hidden };
    else delete annotations[id];
  }
  return { ...project, annotations };
}

export async function steer(
  fitter: Fitter,
  project: Project,
  asked: Edit,
): Promise<Edited & { differences: Difference[] }> {
  const { name: _, note: __, hide: ___, show: ____, reruns, ...change } = asked;
  const written = writtenIn(project, asked);
  const before = annotated(project, written);
  const changes = Object.values(change).some((list) => list?.length > 0);
  const edited = changes ? await edit(fitter, before, change) : before;
  const model = reruns ? { ...edited, reruns: await rerun(fitter, edited, reruns) } : edited;
  const step = changes ? model.log.at(-1) : undefined;
  const found = step ? differences(topicsOf(before), topicsOf(model), step.change) : [];
  const ids = [...found.map(({ node }) => node.id), ...written.map(([id]) => id)];
  return {
    model,
    ids: [...new Set(ids)].filter((id) => topicsOf(model).node(id)),
    went: step?.went ?? [],
    notices: step ? noticesOf(model, step.change) : [],
    differences: found,
  };
}
