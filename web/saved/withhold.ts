import type { Column, Corpus, Tokenizing } from "../../shared/corpus.ts";
import type { Filter } from "../../shared/filter-options.ts";
import type { Fit } from "../../shared/fit.ts";
import type { NetworkProject } from "../../shared/network.ts";
import { type LinkModel, newId, type Project } from "../../shared/project.ts";
import { readClauses } from "../documents/clauses.ts";
import { summaryOf } from "../topics/measured.ts";
import type { Saved } from "./schema.ts";
import { sentCoding } from "./withhold-codes.ts";

// A copy to send is built from what may go, field by field. Nothing here spreads its source: a
// field that is added to a project is a type error until it is given a rule.

/** What a sender may leave out. Without documents, their titles, metadata and texts go too. */
export const PARTS = ["documents", "titles", "metadata", "texts", "notes"] as const;

export type Part = (typeof PARTS)[number];

/** Whether each part is sent. */
export type Sent = Record<Part, boolean>;

export function sentParts(without: readonly Part[]): Sent {
  const has = (part: Part): boolean => !without.includes(part);
  const documents = has("documents");
  return {
    documents,
    titles: documents && has("titles"),
    metadata: documents && has("metadata"),
    texts: documents && has("texts"),
    notes: has("notes"),
  };
}

/** Optional fields must be listed too. */
type Listed<T> = { [Key in keyof Required<T>]: T[Key] };

/** The columns that the readers add, which repeat a part of each document's id. */
const [FILE, FOLDER, SOURCE] = ["file", "folder", "source text"];

function numbered(values: string[]): string[] {
  const numbers = new Map([...new Set(values)].map((value, i) => [value, String(i + 1)]));
  return values.map((value) => numbers.get(value) as string);
}

/** Whether a column goes with its own values, so that a view or a filter may name them. */
export function sendsColumn(name: string, sent: Sent): boolean {
  return sent.metadata && (sent.titles || (name !== FILE && name !== SOURCE));
}

/** A filter goes whole or not at all, since a part of it would pass other documents. */
export function sentFilter(filter: Filter | null, sent: Sent): Filter | null {
  const { where, since, until, containing } = filter ?? {};
  const safe =
    (sent.texts || !containing) &&
    (sent.metadata || !(where || since || until)) &&
    (sent.titles || readClauses(where).every(({ column }) => sendsColumn(column, sent)));
  return safe ? filter : null;
}

export function sentColumns({ metadata }: Corpus, sent: Sent): Listed<Column>[] {
  return metadata
    .filter(({ name }) => sent.metadata && (sent.titles || name !== FILE))
    .map(({ name, values, dateOrder }) => ({
      name,
      // Intervals still need to know which passages belong together.
      values: name === SOURCE && !sent.titles ? numbered(values) : values,
      dateOrder,
    }));
}

/** Ids are often titles, and the readers make them of the names of files and folders. */
function sentIds({ documentIds, metadata }: Corpus, sent: Sent): string[] {
  const [files, folders] = [FILE, FOLDER].map(
    (wanted) => metadata.find(({ name }) => name === wanted)?.values,
  );
  return documentIds.map((id, row) => {
    if (sent.titles && sent.metadata) return id;
    const [file, folder] = [files?.[row], folders?.[row]];
    if (!sent.titles || (file && id.includes(file))) return String(row + 1);
    return files || folder ? id.slice(id.lastIndexOf("/") + 1) : id;
  });
}

/** A title that was counted stands at the head of its text. */
function sentTexts({ texts, titles }: Corpus, sent: Sent): string[] | null {
  if (!texts || !sent.texts) return null;
  if (!titles || sent.titles) return texts;
  return texts.map((text, row) =>
    text.startsWith(`${titles[row]}\n`) ? text.slice(titles[row].length).trimStart() : text,
  );
}

function sentCorpus(corpus: Corpus, sent: Sent): Listed<Corpus> {
  const { documents } = corpus.counts;
  const none = new Uint8Array();
  return {
    // Word counts and rare words would give away the texts.
    counts: sent.texts
      ? corpus.counts
      : { documents, words: 0, offsets: new Uint32Array(documents + 1), ids: none, values: none },
    vocabulary: sent.texts ? corpus.vocabulary : [],
    texts: sentTexts(corpus, sent),
    documentIds: sentIds(corpus, sent),
    titles: sent.titles ? corpus.titles : null,
    metadata: sentColumns(corpus, sent),
  };
}

/** Without the texts, only what is needed to find the model's own words in new ones. */
function sentTokenizing(
  tokenizing: Tokenizing,
  sent: Sent,
  modelled: Set<string>,
  stock: Set<string>,
): Listed<Tokenizing> {
  const only = (list: string[], safe: (item: string) => boolean): string[] =>
    sent.texts ? list : list.filter(safe);
  return {
    language: tokenizing.language,
    stopWords: only(tokenizing.stopWords, (word) => stock.has(word)),
    phrases: only(tokenizing.phrases, (phrase) => modelled.has(phrase)),
    forms: tokenizing.forms && only(tokenizing.forms, (group) => modelled.has(group.split(" ")[0])),
    columns: sent.texts ? tokenizing.columns : undefined,
    cleaning: tokenizing.cleaning,
    boilerplate: tokenizing.boilerplate,
    others: tokenizing.others,
  };
}

function sentFit(fit: Fit, sent: Sent): Listed<Fit> {
  return {
    model: fit.model,
    hierarchy: fit.hierarchy,
    statistics: fit.statistics,
    options: fit.options,
    curve: fit.curve,
    heldOut: sent.documents ? fit.heldOut : new Uint32Array(),
    validation: fit.validation,
    stopped: fit.stopped,
    notices: fit.notices,
    seconds: fit.seconds,
  };
}

function sentAnnotations({ annotations }: Project | LinkModel, sent: Sent): Project["annotations"] {
  return Object.fromEntries(
    Object.entries(annotations).map(([id, { name, note, hidden }]) => [
      id,
      { name, note: sent.notes ? note : "", hidden },
    ]),
  );
}

/** The log names files, folders, columns, stop words and seeds, so it goes only with everything. */
const sendsLog = (sent: Sent): boolean => Object.values(sent).every(Boolean);

/** Seeds are the user's own words, as notes are. A theme goes under the name that it has now. */
function sentThemes({ mine, annotations }: Project | LinkModel, sent: Sent): Project["mine"] {
  if (!mine || sendsLog(sent)) return mine;
  return {
    themes: mine.themes.map(({ id, name, seeds, members }) => ({
      id,
      name: annotations[id]?.name || name,
      seeds: sent.notes && sent.texts ? seeds : [],
      members,
    })),
    other: mine.other,
    placed: mine.placed,
  };
}

function sentProject(project: Project, sent: Sent, stock: Set<string>): Listed<Project> {
  const { fit, tokenizing, choice } = project;
  const corpus = sent.documents ? project.corpus : null;
  const modelled = new Set(fit.model.vocabulary);
  return {
    kind: "topics",
    id: newId(),
    name: project.name,
    outline: project.outline,
    annotations: sentAnnotations(project, sent),
    fit: sentFit(fit, sent),
    corpus: corpus && sentCorpus(corpus, sent),
    shares: corpus && project.shares,
    survey: project.survey,
    summary: corpus ? project.summary : summaryOf(project),
    posteriors: corpus && project.posteriors,
    tokenizing: tokenizing && sentTokenizing(tokenizing, sent, modelled, stock),
    choice: { options: choice.options, dropped: sent.texts ? choice.dropped : [] },
    comparisons: project.comparisons,
    // Its words may be those of titles or of texts.
    validationSet: sent.texts && sent.titles ? project.validationSet : undefined,
    mine: sentThemes(project, sent),
    coding: project.coding && sentCoding(project.coding, sent),
    reruns: project.reruns,
    log: sendsLog(sent) ? project.log : [],
  };
}

function sentLinkModel(linkModel: LinkModel, sent: Sent): Listed<LinkModel> {
  return {
    kind: "topics",
    id: newId(),
    name: linkModel.name,
    outline: linkModel.outline,
    annotations: sentAnnotations(linkModel, sent),
    fit: null,
    units: linkModel.units,
    summary: linkModel.summary,
    words: linkModel.words,
    mine: sentThemes(linkModel, sent),
    stability: linkModel.stability,
  };
}

function sentNetwork(network: NetworkProject, sent: Sent): Listed<NetworkProject> {
  return {
    kind: "network",
    id: newId(),
    name: network.name,
    height: network.height,
    width: network.width,
    fit: network.fit,
    training: sent.documents ? network.training : null,
    unseen: sent.documents ? network.unseen : null,
  };
}

/**
 * A copy to send, from which the given parts are gone and not merely hidden. `stock` is the stop
 * list that came with the app: any other stop word is the user's own, and goes only with the texts.
 */
export function withhold(saved: Saved, without: readonly Part[], stock: string[] = []): Saved {
  const sent = sentParts(without);
  if (saved.kind === "network") return sentNetwork(saved, sent);
  return saved.fit ? sentProject(saved, sent, new Set(stock)) : sentLinkModel(saved, sent);
}
