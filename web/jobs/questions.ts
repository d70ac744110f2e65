import type { Corpus } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import type { Filter } from "../../shared/filter-options.ts";
import type { NodeId } from "../../shared/model.ts";
import type { Project } from "../../shared/project.ts";
import type { Wishes } from "../../shared/report.ts";
import type { Themes } from "../../shared/theme-options.ts";
import { type Agreement, agreementOf } from "../analysis/agreement.ts";
import { groupingFor } from "../analysis/metadata.ts";
import {
  type Context,
  contextIn,
  documentsWith,
  patternOf,
  spread,
  withForms,
} from "../documents/mentions.ts";
import { excerptOf, type Sample, sampleOf } from "../documents/samples.ts";
import { filtered } from "../documents/subset.ts";
import type { DocumentShares } from "../topics/document-shares.ts";
import { topicsOf } from "../topics/sources.ts";
import type { Node, Topics } from "../topics/topics.ts";

// What the command line and the API can ask of a measured project's own documents.

export type Question = Filter &
  Pick<Wishes, "column" | "per" | "group" | "versus" | "cluster"> & { themes?: Themes | null };

export function subjectOf(
  project: Project,
  question: Question,
): { corpus: Corpus; topics: Topics; documentShares: DocumentShares; nodes: Node[] } {
  const some = filtered(project, question);
  const topics = topicsOf(some);
  if (!some.corpus || !topics.documentShares)
    throw new InputError(
      "This model was saved without its documents or their shares. Ask for the full file.",
    );
  return {
    corpus: some.corpus,
    topics,
    documentShares: topics.documentShares,
    nodes: topics.cut(question.themes).nodes,
  };
}

/** `table` has a row for each of `topicIds`, and a column for each of `values`. */
export type AgreementRecord = Agreement & {
  column: string;
  topicIds: NodeId[];
  names: string[];
  values: string[];
};

export function agreementIn(project: Project, question: Question): AgreementRecord {
  const { corpus, documentShares, nodes } = subjectOf(project, question);
  const by = groupingFor(corpus, question);
  return {
    ...agreementOf(documentShares, by, nodes),
    column: by.name,
    topicIds: nodes.map(({ id }) => id),
    names: nodes.map(({ name }) => name),
    values: by.labels,
  };
}

export interface SampleRecord {
  id: string;
  share: number;
  /** For a borderline document, what comes second. */
  rival: { id: NodeId; share: number } | null;
  /** A few of its lines; null without texts. */
  quotation: string | null;
}

export function samplesIn(
  project: Project,
  id: NodeId,
  { kind, count, seed, ...question }: Question & { kind: Sample; count: number; seed: number },
): SampleRecord[] {
  const { corpus, topics, documentShares } = subjectOf(project, question);
  const node = topics.node(id);
  if (!node) throw new InputError(`There is no topic or theme ${id}.`);
  const words = topics.words(node, 15).map(({ word }) => word);
  const { nodes } = topics.peersOf(node, topics.themes(question.themes));
  return sampleOf(documentShares, node, nodes, { kind, count, seed }).map(
    ({ document, share, rival }) => ({
      id: corpus.documentIds[document],
      share,
      rival: rival ? { id: rival.node.id, share: rival.share } : null,
      quotation: corpus.texts ? excerptOf(corpus.texts[document], words).pieces.join("") : null,
    }),
  );
}

export interface ContextsRecord {
  /** How many have the word. */
  documents: number;
  contexts: ({ id: string } & Omit<Context, "document">)[];
}

export async function contextsIn(
  project: Project,
  word: string,
  question: Question & { count: number },
): Promise<ContextsRecord> {
  const { corpus } = subjectOf(project, question);
  if (!corpus.texts) throw new InputError("This model has no texts to quote.");
  const terms = withForms([word], project.tokenizing);
  const [found, pattern] = [await documentsWith(corpus, terms), patternOf(terms)];
  return {
    documents: found.length,
    contexts: spread(found, question.count).map((d) => {
      const { before, match, after } = contextIn(corpus, d, pattern) as Context;
      return { id: corpus.documentIds[d], before, match, after };
    }),
  };
}
