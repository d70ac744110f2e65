import type { Category, Step } from "./changes.ts";
import type { Coding } from "./codes.ts";
import type { Corpus, Tokenizing } from "./corpus.ts";
import type { Fit } from "./fit.ts";
import type { FitOptions } from "./fit-options.ts";
import type { Evaluation, NodeId } from "./model.ts";
import type { Posteriors } from "./posteriors.ts";
import type { Report } from "./report.ts";
import type { Shares, Survey } from "./shares.ts";
import type { VocabularyOptions } from "./vocabulary-options.ts";

/** What the user wrote about a topic or a theme. Only topics are hidden; a theme is if they all are. */
export interface Annotation {
  name: string;
  note: string;
  hidden: boolean;
  /** The theme that it was hidden as a part of. */
  hiddenWith?: NodeId;
}

/** One model's row in a comparison. */
export interface Comparison {
  options: FitOptions;
  /** Part of the sweep over the number of units from which RS* is chosen. */
  sweep: boolean;
  units: number;
  connections: number;
  validation: Evaluation;
  /** On test documents, where they were given; and again by the paper's estimator, where asked. */
  test: Evaluation | null;
  paperEstimate: Evaluation | null;
  coherence: number;
  diversity: number;
  seconds: number;
  /** Each unit's ten words of largest |W|. */
  topics: string[][];
}

/** The hierarchy of themes. */
export interface ThemeTree {
  /** Each makes a theme of two topics or earlier themes. Undoing the last N - 1 leaves N themes. */
  joins: { id: NodeId; parts: [NodeId, NodeId] }[];
  /** The size of the top level: its themes, and the topics that belong in none. */
  usual: number;
  /** Each join is one link of the model. */
  linked?: true;
  /** The colours that the top level has kept through edits. */
  hues?: Record<NodeId, number>;
  /** Above every id that the project has ever had. */
  nextId: NodeId;
}

/** A theme of the user's own. It is shown under its annotation's name, if it has been renamed. */
export interface OwnTheme extends Category {
  id: NodeId;
  /** No topic is in two. */
  members: NodeId[];
}

export interface OwnThemes {
  themes: OwnTheme[];
  /** The id of "Other", which holds the topics that are in none. */
  other: NodeId;
  /** The topics that were moved by hand, which no seeds move again. */
  placed: NodeId[];
}

/** What one more run found: its topics' and themes' leading words, as positions in the model's. */
export interface Rerun {
  topics: number[][];
  themes: number[][];
}

export interface Reruns {
  runs: Rerun[];
  /** How many steps of the log were made before them. */
  after: number;
  /** Topics from this id up were merged or split since, and are not measured. */
  nextId: NodeId;
}

/** What the shares came to, for a copy that goes without them. Null or absent where it is not known. */
export interface Summary {
  /** By unit: its mean share, and its correlation with its parent. */
  shares: number[] | null;
  correlations: (number | null)[];
  /** By number of themes: how many documents have each as their main one, in order of id. */
  mains: Record<number, number[]>;
  /** The same for the user's own themes, each with the topics that it held then. */
  own?: { members: NodeId[]; documents: number }[];
}

/** The name that each topic and theme has until the user gives one, or the topic whose name a theme takes. */
export type FoundNames = Record<NodeId, string | NodeId>;

interface Explored {
  kind: "topics";
  id: string;
  name: string;
  outline: ThemeTree;
  /** Absent until the documents are measured, and before version 3: names are then leading words. */
  foundNames?: FoundNames;
  /** Null until the user makes a theme. */
  mine: OwnThemes | null;
  /** Only for the topics and themes that the user has touched. */
  annotations: Record<NodeId, Annotation>;
  /** Absent until the user edits it. */
  report?: Report;
}

/** An exploration: what is saved, shared and opened. Treated as immutable; an edit makes a new one. */
export interface Project extends Explored {
  /** What the sender says to a reader. Absent until it is written. */
  introduction?: string;
  fit: Fit;
  /** Null where the sender left the documents out. */
  corpus: Corpus | null;
  /** Null until the documents are measured, and where the sender left them out. */
  shares: Shares | null;
  /** Null until the documents are measured. */
  survey: Survey | null;
  /** Only in place of `shares`. */
  summary: Summary | null;
  /** Only where the sender left out the word counts, from which they are otherwise worked out. */
  posteriors: Posteriors | null;
  /** Null for a model learned from a matrix. */
  tokenizing: Tokenizing | null;
  /** How the words were chosen, so that learning again starts from the same choice. */
  choice: { options: VocabularyOptions; dropped: string[] };
  comparisons: Comparison[];
  /** The validation documents, where they were given and not held out, so that later models compare. */
  validationSet?: Pick<Corpus, "counts" | "vocabulary">;
  /** What stability is measured against; null until then. */
  reruns: Reruns | null;
  /** Null until the user makes a code. */
  coding: Coding | null;
  /** In a copy of a matrix's model: its words are not in the order of the matrix's columns. */
  reordered?: boolean;
  /** A name of the project that may be its file's, where no log shows what that was called. */
  fileName?: string;
  /** What was done, from the first fit on. Empty in version 1, and where the sender left it out. */
  log: Step[];
}

/** What a link carries: enough to draw the topics, and no model. It is plain JSON. */
export interface LinkModel extends Explored {
  fit: null;
  /** By unit, as in a model and its statistics. */
  units: Record<"ids" | "parent" | "linkWeight" | "coherence" | "prevalence", number[]>;
  summary: Summary;
  stability: Record<NodeId, number> | null;
  /** The first words of every topic and theme, with a bit for each that is in the skeleton. */
  words: Record<NodeId, [words: string[], weights: number[], skeleton: number]>;
}

export type Exploration = Project | LinkModel;

/** Whether the project holds its documents' word counts, which measuring and learning again need. */
export function hasCounts(project: Project): project is Project & { corpus: Corpus } {
  return Boolean(project.corpus?.counts.words);
}

export function validationOf({ validationSet }: Project): Corpus | null {
  const bare = { documentIds: [], titles: null, texts: null, metadata: [] };
  return validationSet ? { ...validationSet, ...bare } : null;
}

export function newId(): string {
  // Not randomUUID, which pages served over plain HTTP lack.
  const random = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
