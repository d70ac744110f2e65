import { type Change, reachesModel } from "../../shared/changes.ts";
import type { Corpus } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import type { Fitter } from "../../shared/fit.ts";
import { hasCounts, type Project, validationOf } from "../../shared/project.ts";
import { themesAfter } from "../editing/assign.ts";
import { conclude } from "../editing/inherit.ts";
import { checkChange } from "./check-change.ts";
import { learn } from "./learn.ts";
import { rerunsOver } from "./reruns.ts";
import { positionsOf, seedNotices, seedsFor } from "./seeds.ts";

/** Why a project's model cannot be edited, or null if it can. */
export function obstacle(project: Project): string | null {
  if (!hasCounts(project))
    return "This copy lacks its documents' word counts, which the model learns on from. Ask for the full file.";
  return project.fit.options.model === "sbm"
    ? null
    : "Only a Sparse Boltzmann Machine can be edited, and this is one of its baselines.";
}

/** The reruns, as of a project that is about to take another step. The step that they followed may have been undone. */
const rerunsOf = ({ reruns, log }: Project): Project["reruns"] =>
  reruns && reruns.after > log.length ? { ...reruns, after: log.length } : reruns;

/** A change that only sorts topics into the user's themes, which needs no engine. */
export function sortTopics(project: Project, asked: Change): Project {
  return conclude(
    project,
    { ...project, reruns: rerunsOf(project) },
    { change: checkChange(project, asked) },
  );
}

/**
 * Makes a change to a measured project, by learning on from its model where the change needs that.
 * `latest` is as for `learn`.
 */
export async function edit(
  fitter: Fitter,
  project: Project,
  asked: Change,
  latest = () => project,
): Promise<Project> {
  if (!reachesModel(asked)) return sortTopics(project, asked);
  const barred = obstacle(project);
  if (barred) throw new InputError(barred);
  const change = checkChange(project, asked);
  const { fit, tokenizing } = project;
  const corpus = project.corpus as Corpus;
  const { drop = [], restore = [], add = [], codebook, cover } = change;
  const back = [...restore, ...add.map(({ word }) => word)];
  const dropped = [...new Set([...project.choice.dropped, ...drop])].filter(
    (word) => !back.includes(word),
  );
  const themes = codebook ? themesAfter(project, change) : [];
  const { seeds, seeded } = seedsFor({ corpus, tokenizing }, themes, dropped);
  const kept = fit.model.vocabulary.filter((word) => !drop.includes(word));
  const words = positionsOf(corpus, [...kept, ...back, ...seeds.flat()]);
  const learned = await learn(
    fitter,
    {
      ...project,
      choice: { ...project.choice, dropped },
      request: {
        corpus,
        words,
        validation: validationOf(project),
        options: fit.options,
        seeds,
        cover,
      },
      expected: 0,
      step: { change },
      seeded,
      past: { from: project, descent: "same" },
    },
    latest,
  );
  const now = latest();
  const { choice, outline, foundNames, shares, survey, mine, annotations, log } = learned;
  if (!shares) throw new DOMException("The edit was stopped.", "AbortError");
  const { vocabulary } = learned.fit.model;
  return {
    ...now,
    ...{ fit: learned.fit, choice, outline, foundNames, shares, survey, mine, annotations, log },
    // Perplexities over other words cannot be compared, and reruns had other seeds.
    comparisons: String(vocabulary) === String(fit.model.vocabulary) ? now.comparisons : [],
    reruns: seeds.length > 0 ? null : rerunsOver({ fit, reruns: rerunsOf(now) }, vocabulary),
  };
}

/** What the user should know of the change that a project was last given. */
export function noticesOf(project: Project, { codebook = [] }: Change): string[] {
  return hasCounts(project) ? seedNotices(project, codebook, project.choice.dropped) : [];
}
