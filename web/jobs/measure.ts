import { type Corpus, countsOnly } from "../../shared/corpus.ts";
import type { Measures } from "../../shared/fit.ts";
import type { Model } from "../../shared/model.ts";
import type { Posteriors } from "../../shared/posteriors.ts";
import { hasCounts, type Project } from "../../shared/project.ts";
import type { Attribution, Shares } from "../../shared/shares.ts";
import type { Saved } from "../saved/schema.ts";
import { type Part, withhold } from "../saved/withhold.ts";
import { type DocumentShares, documentSharesOf } from "../topics/document-shares.ts";
import { awaitsMeasuring, withMeasures } from "../topics/measured.ts";

type Ask<Answer> = (request: { model: Model; corpus: Corpus }) => Promise<Answer>;

/** What a door lends these jobs: the engine, in this thread or in a worker. */
export interface Measurer {
  measure: Ask<Measures>;
  divide: Ask<Shares>;
  infer: Ask<Posteriors>;
  attribute: Ask<Attribution>;
}

const about = ({ fit }: Project, corpus: Corpus) => ({
  model: fit.model,
  corpus: countsOnly(corpus),
});

/** The project with its shares and themes, if it lacks them and holds the documents to get them from. */
export async function measured(measurer: Measurer, project: Project): Promise<Project> {
  if (!awaitsMeasuring(project)) return project;
  return withMeasures(project, await measurer.measure(about(project, project.corpus as Corpus)));
}

/** Any documents, divided among a project's topics. */
export async function documentSharesFor(
  measurer: Measurer,
  project: Project,
  corpus: Corpus,
): Promise<DocumentShares> {
  return documentSharesOf(
    await measurer.divide(about(project, corpus)),
    project.fit.model.ids.length,
  );
}

/** Any documents' posteriors; by default, the project's own. */
export function posteriorsFor(
  measurer: Measurer,
  project: Project,
  corpus = project.corpus as Corpus,
): Promise<Posteriors> {
  return measurer.infer(about(project, corpus));
}

/** A copy to send. What could not be worked out without the parts that are left out is worked out first. */
export async function copyWithout(
  measurer: Measurer,
  saved: Saved,
  without: readonly Part[],
): Promise<Saved> {
  if (saved.kind !== "topics" || !saved.fit) return withhold(saved, without);
  const project = await measured(measurer, saved);
  const { stopList } = await import("../corpus/language.ts");
  const stock = project.tokenizing ? stopList(project.tokenizing.language) : [];
  if (!hasCounts(project) || !without.includes("texts") || without.includes("documents"))
    return withhold(project, without, stock);
  return withhold(
    { ...project, posteriors: await posteriorsFor(measurer, project) },
    without,
    stock,
  );
}
