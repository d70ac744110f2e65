import { type Corpus, countsOnly } from "../../shared/corpus.ts";
import type { Measures } from "../../shared/fit.ts";
import type { Model } from "../../shared/model.ts";
import { type Posteriors, prevalenceIn } from "../../shared/posteriors.ts";
import { type Exploration, hasCounts, type Project } from "../../shared/project.ts";
import type { Attribution, Shares } from "../../shared/shares.ts";
import { named } from "../names/find.ts";
import type { Saved } from "../saved/schema.ts";
import { type Part, sentParts, withhold } from "../saved/withhold.ts";
import { lacksDocuments } from "../saved/withhold-words.ts";
import { type DocumentShares, documentSharesOf } from "../topics/document-shares.ts";
import { awaitsMeasuring, withMeasures } from "../topics/measured.ts";
import { discounted, strangeness } from "../topics/strange.ts";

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
  return named(
    withMeasures(project, await measurer.measure(about(project, project.corpus as Corpus))),
  );
}

/** Any documents, divided among a project's topics. */
export async function documentSharesFor(
  measurer: Measurer,
  project: Project,
  corpus: Corpus,
): Promise<DocumentShares> {
  return documentSharesOf(
    discounted(await measurer.divide(about(project, corpus)), strangeness(project, corpus)),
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

/** With only some of its documents, a project's mean probabilities are still those of them all. */
async function recounted(measurer: Measurer, project: Project): Promise<Project> {
  const { fit, corpus, posteriors } = project;
  if (!corpus?.subset || !(posteriors || hasCounts(project))) return project;
  const prevalence = prevalenceIn(posteriors ?? (await posteriorsFor(measurer, project)));
  return { ...project, fit: { ...fit, statistics: { ...fit.statistics, prevalence } } };
}

/** The stop list that came with the app, for the project's language. */
export async function stockOf({ tokenizing }: Project): Promise<string[]> {
  const { stopList } = await import("../corpus/language.ts");
  return tokenizing ? stopList(tokenizing.language) : [];
}

/** A copy to send. What could not be worked out from what is left is worked out first. */
export async function copyWithout<Kind extends Saved>(
  measurer: Measurer,
  saved: Kind,
  without: readonly Part[],
  names: readonly string[] = [],
): Promise<Kind> {
  if (saved.kind !== "topics" || !saved.fit) return withhold(saved, without);
  const project = await recounted(measurer, await measured(measurer, saved));
  const stock = await stockOf(project);
  const { documents, texts, titles } = sentParts(without);
  const losesCounts = !texts || (!titles && project.corpus?.titles && project.corpus.texts);
  const posteriors =
    project.posteriors ??
    (documents && losesCounts && hasCounts(project)
      ? await posteriorsFor(measurer, project)
      : null);
  return withhold({ ...project, posteriors }, without, stock, names) as Kind;
}

/**
 * What the user's own tables and scripts are made from. With nothing to leave out that is the project
 * itself, whose paths the commands need.
 */
export async function forTables<Kind extends Exploration>(
  measurer: Measurer,
  explored: Kind,
  without: readonly Part[] = [],
): Promise<Kind> {
  if (without.length > 0 || (explored.fit && lacksDocuments(explored))) {
    const copy = await copyWithout(measurer, explored, without);
    return copy.fit && explored.fit && without.length === 0 ? { ...copy, log: explored.log } : copy;
  }
  return explored.fit ? ((await recounted(measurer, explored)) as Kind) : explored;
}
