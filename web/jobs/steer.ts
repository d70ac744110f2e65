import type { Change, Step } from "../../shared/changes.ts";
import { InputError } from "../../shared/errors.ts";
import type { Fitter } from "../../shared/fit.ts";
import type { NodeId } from "../../shared/model.ts";
import type { Project } from "../../shared/project.ts";
import { annotated, clashIn, hiding, type Written } from "../editing/annotate.ts";
import { type Outcome, outcomeOf } from "../editing/outcome.ts";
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
  /** All that moved, whether or not the edit named it. Null if it only wrote names and the like. */
  outcome: Outcome | null;
}

function written(
  project: Project,
  { name = {}, note = {}, hide = [], show = [] }: Edit,
): [Project, NodeId[]] {
  const topics = topicsOf(project);
  const texts = (key: "name" | "note", given: Record<NodeId, string>): Written =>
    Object.entries(given).map(([id, text]) => [nodeIn(topics, Number(id)).id, { [key]: text }]);
  const all = [...texts("name", name), ...texts("note", note)];
  const clash = clashIn(
    topics,
    new Map(Object.entries(name).map(([id, text]) => [Number(id), text])),
  );
  if (clash) throw new InputError(clash);
  for (const [i, id] of [...hide, ...show].entries())
    all.push(...hiding(annotated(project, all), nodeIn(topics, id), i < hide.length));
  return [annotated(project, all), all.map(([id]) => id)];
}

export async function steer(fitter: Fitter, project: Project, asked: Edit): Promise<Edited> {
  const { name: _, note: __, hide: ___, show: ____, reruns, ...change } = asked;
  const [before, touched] = written(project, asked);
  const changes = Object.values(change).some((list) => list === true || (list && list.length > 0));
  const edited = changes ? await edit(fitter, before, change) : before;
  const model = reruns ? { ...edited, reruns: await rerun(fitter, edited, reruns) } : edited;
  const step = changes ? model.log.at(-1) : undefined;
  const outcome = step ? outcomeOf(before, model) : null;
  const ids = [...(outcome?.changed ?? []).map(({ id }) => id), ...touched];
  return {
    model,
    ids: [...new Set(ids)].filter((id) => topicsOf(model).node(id)),
    went: step?.went ?? [],
    notices: step ? noticesOf(model, step.change) : [],
    outcome,
  };
}
