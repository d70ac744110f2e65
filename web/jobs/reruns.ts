import { covers } from "../../shared/changes.ts";
import { InputError } from "../../shared/errors.ts";
import type { Fitter } from "../../shared/fit.ts";
import { hasCounts, type Project, type Rerun, type Reruns } from "../../shared/project.ts";
import { COMPARED } from "../base/matching.ts";
import { projectOf } from "../editing/inherit.ts";
import { topicsOf } from "../topics/sources.ts";
import { leadingPositions } from "../topics/stability.ts";
import { positionsOf, seedsFor } from "./seeds.ts";

/** The part of the documents that a rerun learns from. Less makes every topic look less stable. */
export const RERUN_SAMPLE = 0.8;

/** How many the page makes. More give steadier marks, and take longer. */
export const USUAL_RERUNS = 4;

export const RERUNS_OPTION = {
  kind: "integer",
  flag: "reruns",
  label: "Reruns",
  help: "Measure each topic's stability from this many more runs, on samples of the documents.",
  min: 0,
  max: 100,
  default: null,
} as const;

/** A few more words are kept than are compared, to stand in for those that are dropped later. */
const KEPT = COMPARED + 3;

/**
 * Learns the topics afresh so many times, each from another sample. The reruns have the project's
 * words, seeds and number of topics, and none of its other edits.
 */
export async function rerun(fitter: Fitter, project: Project, count: number): Promise<Reruns> {
  if (!hasCounts(project))
    throw new InputError(
      "This copy lacks its documents' word counts, which reruns learn from. Ask for the full file.",
    );
  const { corpus, fit, mine, choice } = project;
  const { vocabulary, ids } = fit.model;
  const { seeds } = seedsFor(project, mine?.themes ?? [], choice.dropped);
  const runs: Rerun[] = [];
  for (let run = 1; run <= count; run++) {
    const result = await fitter({
      corpus,
      words: positionsOf(corpus, vocabulary),
      validation: null,
      options: {
        ...fit.options,
        vectors: fit.vectors ? "auto" : "none",
        topics: ids.length,
        seed: (fit.options.seed + run) % 2 ** 32,
      },
      seeds,
      cover: covers(project.log),
      sample: RERUN_SAMPLE,
    });
    if (!result.measures) throw new DOMException("The reruns were stopped.", "AbortError");
    if (fit.vectors && result.vectorsAtHand !== fit.vectors)
      throw new InputError(
        fit.vectors === "english"
          ? "These topics were learned with word vectors, which this page lacks. Measure their stability in Espalier itself."
          : "This copy lacks the vectors that its topics were learned with, which reruns need. Ask for the full file.",
      );
    const { all, lexicon, source } = topicsOf(projectOf(project, result));
    const words = leadingPositions(lexicon, source.hierarchy.branches, KEPT, vocabulary);
    runs.push({ topics: words.slice(0, all.length), themes: words.slice(all.length) });
  }
  return { runs, after: project.log.length, nextId: project.outline.nextId };
}

/** If they are stopped, the project is kept without them. */
export async function withReruns(
  fitter: Fitter,
  project: Project,
  count: number,
): Promise<Project> {
  try {
    return { ...project, reruns: await rerun(fitter, project, count) };
  } catch (error) {
    if ((error as Error).name === "AbortError") return project;
    throw error;
  }
}

/** A project's reruns, as positions in another vocabulary. */
export function rerunsOver(
  { reruns, fit }: Pick<Project, "reruns" | "fit">,
  vocabulary: string[],
): Project["reruns"] {
  const positions = new Map(vocabulary.map((word, position) => [word, position]));
  const moved = (words: number[]): number[] =>
    words.flatMap((word) => positions.get(fit.model.vocabulary[word]) ?? []);
  return (
    reruns && {
      ...reruns,
      runs: reruns.runs.map(({ topics, themes }) => ({
        topics: topics.map(moved),
        themes: themes.map(moved),
      })),
    }
  );
}
