import type { Change, Step } from "../../shared/changes.ts";
import { type FitResult, hasNotice } from "../../shared/fit.ts";
import type { Project } from "../../shared/project.ts";
import { COMPARED, matchTopics } from "../base/matching.ts";
import { topicsOf } from "../topics/sources.ts";
import { joinAlongLinks, joinsOf, themeTreeOf } from "../topics/theme-tree.ts";
import type { Topics } from "../topics/topics.ts";
import { inheritedThemes, renamedThemes, sorted } from "./assign.ts";
import { type Ancestors, inheritedAnnotations, lastingIds, succession } from "./lineage.ts";

// Makes a project of what the engine learned, on top of the project before it.

/** A fresh topic that has this share of an old one's leading words is that topic. Lower keeps more ids. */
const SAME_TOPIC = 0.4;

type Frame = Pick<Project, "id" | "name" | "corpus" | "tokenizing" | "choice">;

/** A project with no past. If the run was stopped, it is unmeasured. */
export function projectOf(frame: Frame, { fit, measures, themes }: FitResult): Project {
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
    outline: {
      ...themeTreeOf(ids, themes ?? measures?.themes ?? joinAlongLinks(parent)),
      ...(themes && { linked: true }),
    },
    shares: measures?.shares ?? null,
    survey: measures?.survey ?? null,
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
  { lineage }: FitResult,
  descent: Descent,
): Project {
  const old = topicsOf(before);
  const { model } = learned.fit;
  const ancestors =
    descent === "fresh"
      ? matched(old, topicsOf(learned))
      : lineage.map((one) => Array.from(one.ancestors, (unit) => old.all[unit]));
  const ids = lastingIds(ancestors, before.outline.nextId);
  const joins = joinsOf(model.ids, learned.outline);
  const regrouped = { ...joins, ids, ancestors, anew: descent !== "same" };
  const outline = { ...learned.outline, ...succession(old, before.outline.nextId, regrouped) };
  const { fit } = before;
  const unheld = fit.heldOut.length === 0 || hasNotice(fit, "seen-before");
  const seen = descent !== "fresh" && unheld && learned.fit.heldOut.length > 0;
  const notices = [...learned.fit.notices, ...(seen ? [{ code: "seen-before" as const }] : [])];
  const project: Project = {
    ...learned,
    ...(before.fileName && { fileName: before.fileName }),
    ...(before.introduction && { introduction: before.introduction }),
    fit: { ...learned.fit, model: { ...model, ids }, notices },
    outline,
    mine: before.mine && inheritedThemes(before.mine, ids, ancestors),
    log: before.log,
    ...(before.report && { report: before.report }),
  };
  const annotations = inheritedAnnotations(before.annotations, [old, topicsOf(project)], ancestors);
  return { ...project, annotations };
}

export type Entry = Pick<Step, "fit" | "change" | "unrepeatable">;

/** Ends a step: sorts the topics into the user's themes, and writes the step in the log. */
export function conclude(
  before: Project | null | undefined,
  after: Project,
  step: Entry,
  gathered?: Change["move"],
): Project {
  const [old, ids] = [before ? topicsOf(before).all : [], Array.from(after.fit.model.ids)];
  const logged: Step = {
    ...step,
    renamed: before ? renamedThemes(before) : [],
    came: before ? ids.filter((id) => !old.some((node) => node.id === id)) : [],
    went: old.filter(({ id }) => !ids.includes(id)).map(({ id, name }) => ({ id, name })),
  };
  const project = sorted(after, step.change, gathered);
  const kept = Object.values(project.annotations);
  const dissolved = (before ? topicsOf(before).everyNode() : [])
    .filter(({ id }) => before?.annotations[id] && !topicsOf(project).node(id))
    // A topic's name is in `went`, and one that the user removed is meant to go with its note.
    .filter(({ kind, note }) => kind === "theme" || (step.fit && note))
    .filter(
      ({ given, note }) => !kept.some((one) => one.name.includes(given) && one.note.includes(note)),
    )
    .map(({ id, name, note }) => ({ id, name, note }));
  return {
    ...project,
    log: [...after.log, { ...logged, ...(dissolved.length > 0 && { dissolved }) }],
  };
}
