import type { Measures } from "../../shared/fit.ts";
import { hasCounts, type Project, type Summary } from "../../shared/project.ts";
import { ownMains } from "./own.ts";
import { topicsOf } from "./sources.ts";
import { countAllMains } from "./tally.ts";
import { themeTreeOf } from "./theme-tree.ts";

/** True of a run that was stopped, and of a version 1 project that holds its documents. */
export function awaitsMeasuring(project: Project): boolean {
  return hasCounts(project) && !project.shares;
}

/** The project with its documents' shares, and the words and themes that follow from them. */
export function withMeasures(
  project: Project,
  { shares, survey, themes, prevalence }: Measures,
): Project {
  const { fit, outline } = project;
  return {
    ...project,
    fit: { ...fit, statistics: { ...fit.statistics, prevalence } },
    outline: themes && !outline.linked ? themeTreeOf(fit.model.ids, themes, outline) : outline,
    shares,
    survey,
    summary: null,
  };
}

/** What a copy keeps of the shares when it goes without the documents. */
export function summaryOf(project: Project): Summary | null {
  const topics = topicsOf(project);
  const { documentShares, hierarchy, moments } = topics.source;
  if (!documentShares) return project.summary;
  return { ...moments, mains: countAllMains(documentShares, hierarchy), own: ownMains(topics) };
}
