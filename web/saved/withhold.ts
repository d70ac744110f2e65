import type { Step } from "../../shared/changes.ts";
import type { Column, Corpus, Tokenizing } from "../../shared/corpus.ts";
import { type Filter, filterIn } from "../../shared/filter-options.ts";
import type { Fit } from "../../shared/fit.ts";
import type { NetworkProject } from "../../shared/network.ts";
import { type LinkModel, newId, type Project } from "../../shared/project.ts";
import { readClauses } from "../documents/clauses.ts";
import { summaryOf } from "../topics/measured.ts";
import type { Saved } from "./schema.ts";
import { sentCoding } from "./withhold-codes.ts";
import {
  conditionsWithoutPaths,
  corpusWithoutPaths,
  FILE,
  namedForFiles,
  originWithoutPaths,
  SOURCE,
} from "./withhold-files.ts";
import { withoutTitles } from "./withhold-titles.ts";
import { anonymous, FEWEST_USES, lacksDocuments, Words, wordsUsed } from "./withhold-words.ts";

// What a copy may hold, be it a page, a file, a link or a report. A part that is left out cannot be
// read back from any other. The copy is built from what may go, field by field, so a field that is
// added to a project is a type error until it is given a rule.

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

/** What each field's rule is told. */
export interface Rule extends Sent {
  /** For whatever names words of the documents. */
  words: Words;
  /** Every document goes, word for word. Only then may anything go that quotes one of them. */
  verbatim: boolean;
}

/** Optional fields must be listed too. */
type Listed<T> = { [Key in keyof Required<T>]: T[Key] };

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
    ((sent.texts && sent.titles) || !containing) &&
    (sent.metadata || !(where || since || until)) &&
    (sent.titles || readClauses(where).every(({ column }) => sendsColumn(column, sent)));
  return safe && filter
    ? { ...filter, ...(where && { where: conditionsWithoutPaths(where) }) }
    : null;
}

function sentColumns({ metadata }: Corpus, sent: Sent): Listed<Column>[] {
  return metadata
    .filter(({ name }) => sent.metadata && (sent.titles || name !== FILE))
    .map(({ name, values, dateOrder }) => ({
      name,
      // Intervals still need to know which passages belong together.
      values: name === SOURCE && !sent.titles ? numbered(values) : values,
      dateOrder,
    }));
}

function sentCorpus(corpus: Corpus, sent: Sent, verbatim: boolean): Listed<Corpus> {
  const { documents } = corpus.counts;
  const none = new Uint8Array();
  return {
    // Word counts and rare words would give away the texts.
    counts: sent.texts
      ? corpus.counts
      : { documents, words: 0, offsets: new Uint32Array(documents + 1), ids: none, values: none },
    vocabulary: sent.texts ? corpus.vocabulary : [],
    texts: sent.texts ? corpus.texts : null,
    // An id may be a title, a file's name or any column.
    documentIds: corpus.documentIds.map((id, d) =>
      sent.titles && sent.metadata ? id : `${d + 1}`,
    ),
    titles: sent.titles ? corpus.titles : null,
    metadata: sentColumns(corpus, sent),
    subset: undefined,
    // A vector names its word, and an embedding gives away its document.
    vectors: verbatim && sent.titles ? corpus.vectors : undefined,
    embeddings: verbatim && sent.titles ? corpus.embeddings : undefined,
  };
}

/** Without the texts, only what is needed to find the model's own words in new ones. */
function sentTokenizing(
  tokenizing: Tokenizing,
  { texts, words }: Rule,
  modelled: Set<string>,
  stock: Set<string>,
): Listed<Tokenizing> {
  const needed = (word: string): boolean => words.allows(word) && (texts || modelled.has(word));
  // Those that are equally common stand as they first came.
  const inOrder = (list: string[]): string[] => list.toSorted();
  return {
    language: tokenizing.language,
    stopWords: tokenizing.stopWords.filter(
      (word) => stock.has(word) || (texts && words.allows(word)),
    ),
    phrases: inOrder(tokenizing.phrases.filter(needed)),
    forms:
      tokenizing.forms &&
      inOrder(
        tokenizing.forms.flatMap((group) => {
          const [shown, ...others] = group.split(" ");
          const forms = others.filter(words.allows);
          return needed(shown) && forms.length > 0 ? [[shown, ...forms].join(" ")] : [];
        }),
      ),
    columns: texts ? tokenizing.columns : undefined,
    cleaning: tokenizing.cleaning,
    needed: tokenizing.needed,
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
    vectors: fit.vectors,
    curve: fit.curve,
    heldOut: sent.documents ? fit.heldOut : new Uint32Array(),
    validation: fit.validation,
    stopped: fit.stopped,
    notices: fit.notices,
    seconds: fit.seconds,
  };
}

function sentAnnotations({ annotations }: Project | LinkModel, rule: Rule): Project["annotations"] {
  return Object.fromEntries(
    Object.entries(annotations).map(([id, { name, note, ...hiding }]) => [
      id,
      { name: rule.words.name(name), note: rule.notes ? note : "", ...hiding },
    ]),
  );
}

/** Each phrase is in three documents or more. One with a word that may not go is left out. */
function sentFoundNames({ foundNames }: Project, { words }: Rule): Project["foundNames"] {
  return (
    foundNames &&
    Object.fromEntries(
      Object.entries(foundNames).map(([id, name]) => [
        id,
        typeof name === "string" ? words.phrases(name) : name,
      ]),
    )
  );
}

/** The log names files, columns, stop words and seeds, so it goes only with every part. */
export const sendsLog = (sent: Sent): boolean => PARTS.every((part) => sent[part]);

function sentStep(step: Step, { words }: Rule): Listed<Step> {
  let whole = true;
  const masked = <Typed>(typed: Typed): Typed =>
    JSON.parse(JSON.stringify(typed), (key, value) => {
      if (typeof value !== "string" || key === "name" || key === "theme") return value;
      whole &&= words.masked(value) === value;
      return words.masked(value);
    });
  const fit = step.fit && originWithoutPaths(step.fit);
  if (fit?.flags["stop-words"]) fit.flags["stop-words"] = masked(fit.flags["stop-words"]);
  // Someone who was left out may have asked to be.
  if (fit?.flags["without-speakers"]) [fit.flags["without-speakers"], whole] = ["…", false];
  return {
    fit,
    change: masked(step.change),
    renamed: step.renamed,
    came: step.came,
    went: step.went.map(({ id, name }) => ({ id, name: words.phrases(name) })),
    dissolved: step.dissolved?.map((theme) => ({ ...theme, name: words.name(theme.name) })),
    unrepeatable: step.unrepeatable || !whole || undefined,
  };
}

/** Seeds are the user's own words, as notes are. Without the log, a theme goes under its present name. */
function sentThemes({ mine, annotations }: Project | LinkModel, rule: Rule): Project["mine"] {
  return (
    mine && {
      themes: mine.themes.map(({ id, name, seeds, members }) => ({
        id,
        name: rule.words.name((!sendsLog(rule) && annotations[id]?.name) || name) || `Theme ${id}`,
        seeds: rule.notes && rule.texts ? rule.words.only(seeds) : [],
        members,
      })),
      other: mine.other,
      placed: mine.placed,
    }
  );
}

/** Until it is renamed, a project is called after its file and any filter that picked its documents. */
export function sentName(saved: Saved, sent: Sent): string {
  if (saved.kind !== "topics" || !saved.fit || sendsLog({ ...sent, notes: true }))
    return saved.name;
  if (!sent.metadata && namedForFiles(saved)) return "Topics";
  const picked = saved.log.some(
    ({ fit }) => fit && !fit.again && (fit.files.length === 0 || filterIn(fit.flags)),
  );
  return picked ? saved.name.split(": ")[0] : saved.name;
}

function sentProject(project: Project, rule: Rule, stock: Set<string>): Listed<Project> {
  const { fit, tokenizing, choice } = project;
  const corpus = rule.documents ? project.corpus : null;
  const modelled = new Set(fit.model.vocabulary);
  const name = sentName(project, rule);
  return {
    kind: "topics",
    id: newId(),
    introduction: rule.notes ? project.introduction : undefined,
    name,
    // Whoever passes the copy on may leave out more.
    fileName: rule.metadata && namedForFiles(project) ? name : undefined,
    outline: project.outline,
    foundNames: sentFoundNames(project, rule),
    annotations: sentAnnotations(project, rule),
    fit: sentFit(fit, rule),
    corpus: corpus,
    shares: corpus && project.shares,
    survey: project.survey,
    summary: corpus ? project.summary : summaryOf(project),
    posteriors: corpus && project.posteriors,
    tokenizing: tokenizing && sentTokenizing(tokenizing, rule, modelled, stock),
    choice: {
      options: choice.options,
      dropped: rule.texts ? rule.words.only(choice.dropped) : [],
    },
    comparisons: project.comparisons,
    validationSet: rule.verbatim && rule.titles ? project.validationSet : undefined,
    mine: sentThemes(project, rule),
    coding: project.coding && sentCoding(project.coding, project.corpus, rule),
    // It quotes documents and names columns, and what the user wrote in it may repeat any part.
    report: sendsLog(rule) && rule.verbatim ? project.report : undefined,
    reruns: project.reruns,
    reordered: project.reordered,
    log: sendsLog(rule) ? project.log.map((step) => sentStep(step, rule)) : [],
  };
}

function sentLinkModel(linkModel: LinkModel, rule: Rule): Listed<LinkModel> {
  return {
    kind: "topics",
    id: newId(),
    name: linkModel.name,
    outline: linkModel.outline,
    foundNames: linkModel.foundNames,
    annotations: sentAnnotations(linkModel, rule),
    fit: null,
    units: linkModel.units,
    summary: linkModel.summary,
    words: linkModel.words,
    mine: sentThemes(linkModel, rule),
    stability: linkModel.stability,
    report: rule.notes ? linkModel.report : undefined,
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
 * A copy without the texts also lacks the words in `names`.
 */
export function withhold<Kind extends Saved>(
  saved: Kind,
  without: readonly Part[],
  stock?: string[],
  names?: readonly string[],
): Kind;
export function withhold(
  saved: Saved,
  without: readonly Part[],
  stock: string[] = [],
  names: readonly string[] = [],
): Saved {
  const sent = sentParts(without);
  if (saved.kind === "network") return sentNetwork(saved, sent);
  if (!saved.fit) return sentLinkModel(saved, { ...sent, words: new Words(), verbatim: false });
  const { corpus, tokenizing } = saved;
  const usual = new Set(stock);
  const some = lacksDocuments(saved);
  const verbatim = sent.texts && (sent.titles || !corpus?.titles) && !some;
  const project =
    corpus && !sent.titles ? { ...saved, corpus: withoutTitles(corpus, tokenizing) } : saved;
  const words = verbatim
    ? new Words()
    : wordsUsed(project, sent.texts ? 1 : FEWEST_USES, usual, sent.texts ? [] : names);
  // A whole matrix keeps its columns' order, by which new rows are matched to them.
  const sorting = !sent.texts || some || (tokenizing !== null && !verbatim);
  const documents =
    project.corpus && sentCorpus(corpusWithoutPaths(project.corpus), sent, verbatim);
  return sentProject(
    anonymous({ ...project, corpus: documents }, words, sorting),
    { ...sent, words, verbatim },
    usual,
  );
}
