import type { Step } from "../../shared/changes.ts";
import { type FitResult, hasNotice } from "../../shared/fit.ts";
import type { Project } from "../../shared/project.ts";
import { COMPARED, matchTopics } from "../base/matching.ts";
import { topicsOf } from "../topics/sources.ts";
import { joinAlongLinks, themeTreeOf } from "../topics/theme-tree.ts";
import type { Topics } from "../topics/topics.ts";
import { type Gathered, inheritedThemes, renamedThemes, sorted } from "./assign.ts";
import {
  type Ancestors,
  inheritedAnnotations,
  keptJoins,
  lastingIds,
  succession,
} from "./lineage.ts";

// Makes a project of what the engine learned, on top of the project before it.

/** A fresh topic that has this share of an old one's leading words is that topic. Lower keeps more ids. */
const SAME_TOPIC = 0.4;

type Frame = Pick<Project, "id" | "name" | "corpus" | "tokenizing" | "choice">;

/** A project with no past. If the run was stopped, it is unmeasured. */
export function projectOf(frame: Frame, { fit, measures }: FitResult): Project {
  const { id, name, corpus, tokenizing, choice } = frame;
  const { ids, parent } = fit.model;
  return {
    kind: "topics",
    id,
    name,
    fit: measures
      ? { ...fit, statistics: { ...fit.statistics, prevalence: measures.prevalence } }
      : fit,
    corpus,
    outline: themeTreeOf(ids, measures?.survey.merges ?? joinAlongLinks(parent)),
    shares: measures?.shares ?? null,
    survey: measures && { accounts: measures.survey.accounts, reach: measures.survey.reach },
    summary: null,
    posteriors: null,
    tokenizing,
    annotations: {},
    choice,
    comparisons: [],
    mine: null,
    coding: null,
    reruns: null,
    log: [],
  };
}

function matched(before: Topics, after: Topics): Ancestors {
  const [old, fresh] = [before, after].map((topics) =>
    topics.all.map((node) => topics.words(node, COMPARED).map(({ word }) => word)),
  );
  return matchTopics(fresh, old).map(({ partner, kept }) =>
    kept >= SAME_TOPIC ? [before.all[partner]] : [],
  );
}

/** How a model was learned from the one before: afresh, on from it, or on from it with other documents. */
export type Descent = "fresh" | "same" | "renewed";

/** The new project, with the ids, names, notes, themes and log of the old. */
export function inherit(
  before: Project,
  learned: Project,
  { lineage, measures }: FitResult,
  descent: Descent,
): Project {
  const old = topicsOf(before);
  const { model } = learned.fit;
  const ancestors =
    descent === "fresh"
      ? matched(old, topicsOf(learned))
      : lineage.map(({ sources: units }) => Array.from(units, (unit) => old.all[unit]));
  const ids = lastingIds(ancestors, before.outline.nextId);
  const merges =
    descent === "same" && ancestors.every((from) => from.length > 0)
      ? keptJoins(before.outline, ancestors)
      : (measures?.survey.merges ?? joinAlongLinks(model.parent));
  const { outline, successors } = succession(old, before.outline, { ids, merges, ancestors });
  const { fit } = before;
  const unheld = fit.heldOut.length === 0 || hasNotice(fit, "seen-before");
  const seen = descent !== "fresh" && unheld && learned.fit.heldOut.length > 0;
  const notices = [...learned.fit.notices, ...(seen ? [{ code: "seen-before" as const }] : [])];
  const project: Project = {
    ...learned,
    fit: { ...learned.fit, model: { ...model, ids }, notices },
    outline,
    mine: before.mine && inheritedThemes(before.mine, ids, ancestors),
    log: before.log,
  };
  const annotations = inheritedAnnotations(
    before.annotations,
    topicsOf(project),
    ancestors,
    successors,
  );
  return { ...project, annotations };
}

export type Entry = Pick<Step, "fit" | "change" | "unrepeatable">;

/** Ends a step: sorts the topics into the user's themes, and writes the step in the log. */
export function conclude(
  before: Project | null | undefined,
  after: Project,
  step: Entry,
  gathered?: Gathered,
): Project {
  const [old, ids] = [before ? topicsOf(before).all : [], Array.from(after.fit.model.ids)];
  const logged: Step = {
    ...step,
    renamed: before ? renamedThemes(before) : [],
    came: before ? ids.filter((id) => !old.some((node) => node.id === id)) : [],
    went: old.filter(({ id }) => !ids.includes(id)).map(({ id, name }) => ({ id, name })),
  };
  return { ...sorted(after, step.change, gathered), log: [...after.log, logged] };
}
