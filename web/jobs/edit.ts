import { type Change, reachesModel, type TopicWord } from "../../shared/changes.ts";
import { type Corpus, countsOnly } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import type { FitRequest, FitResult } from "../../shared/fit.ts";
import type { NodeId } from "../../shared/model.ts";
import { hasCounts, type Project, validationOf } from "../../shared/project.ts";
import type { Steering } from "../../shared/steering.ts";
import { plannedThemes } from "../editing/assign.ts";
import { conclude, gatheredBy, inherit, projectOf } from "../editing/inherit.ts";
import { checkChange } from "./check-change.ts";
import { rerunsOver } from "./reruns.ts";
import { positionsOf, seedNotices, seedsFor } from "./seeds.ts";

/** What a door lends these jobs: the engine's `fit`, in this thread or in a worker. */
export type Fitter = (request: FitRequest) => Promise<FitResult>;

/** Why a project's model cannot be edited, or null if it can. */
export function obstacle(project: Project): string | null {
  if (!hasCounts(project))
    return "This copy lacks its documents' word counts, which the model learns on from. Ask for the full file.";
  return project.fit.options.model === "sbm"
    ? null
    : "Only a Sparse Boltzmann Machine can be edited, and this is one of its baselines.";
}

function steeringOf({ fit }: Project, change: Change): Steering {
  const unitOf = (id: NodeId): number => fit.model.ids.indexOf(id);
  const pair = ({ id, word }: TopicWord) => ({ unit: unitOf(id), word });
  return {
    merge: change.merge?.map((ids) => ids.map(unitOf)),
    split: change.split?.map(unitOf),
    remove: change.remove?.map(unitOf),
    add: change.add?.map(pair),
    takeOut: change.takeOut?.map(pair),
  };
}

/** A change that only sorts topics into the user's themes, which needs no engine. */
export function sortTopics(project: Project, asked: Change): Project {
  return conclude(project, project, { change: checkChange(project, asked) });
}

/** Makes a change to a measured project, by learning on from its model where the change needs that. */
export async function edit(fitter: Fitter, project: Project, asked: Change): Promise<Project> {
  if (!reachesModel(asked)) return sortTopics(project, asked);
  const barred = obstacle(project);
  if (barred) throw new InputError(barred);
  const change = checkChange(project, asked);
  const { fit, tokenizing } = project;
  const corpus = project.corpus as Corpus;
  const { drop = [], restore = [], add = [], codebook } = change;
  const back = [...restore, ...add.map(({ word }) => word)];
  const dropped = [...new Set([...project.choice.dropped, ...drop])].filter(
    (word) => !back.includes(word),
  );
  const themes = codebook ? plannedThemes(project, change) : [];
  const { seeds, seeded } = seedsFor({ corpus, tokenizing }, themes, dropped);
  const kept = fit.model.vocabulary.filter((word) => !drop.includes(word));
  const result = await fitter({
    corpus: countsOnly(corpus),
    words: positionsOf(corpus, [...kept, ...back, ...seeds.flat()]),
    validation: validationOf(project),
    options: fit.options,
    start: { model: fit.model, steering: steeringOf(project, change) },
    seeds,
  });
  if (!result.measures) throw new DOMException("The edit was stopped.", "AbortError");
  const learned = projectOf({ ...project, choice: { ...project.choice, dropped } }, result);
  const { project: next, sources } = inherit(project, learned, result, "same");
  const { ids, vocabulary } = next.fit.model;
  const sameWords = String(vocabulary) === String(fit.model.vocabulary);
  const after: Project = {
    ...next,
    validationSet: project.validationSet,
    // Perplexities over other words cannot be compared, and reruns had other seeds.
    comparisons: sameWords ? project.comparisons : [],
    reruns: seeds.length > 0 ? null : rerunsOver(project, vocabulary),
  };
  return conclude(project, after, { change }, gatheredBy(result, ids, { seeded, sources, change }));
}

/** What the user should know of the change that a project was last given. */
export function noticesOf(project: Project, { codebook = [] }: Change): string[] {
  return hasCounts(project) ? seedNotices(project, codebook, project.choice.dropped) : [];
}
