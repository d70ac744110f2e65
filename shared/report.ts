import type { NodeId } from "./model.ts";

/** The figures that a report can have, in the order that flags give them. */
export const FIGURES = {
  shares: "All themes, over time or by group",
  topic: "One topic, theme or code, over time or by group",
  contrast: "Two groups or periods",
  effects: "What differs, other things equal",
  outcome: "A rating, against how common",
  ranking: "What pulls a rating down",
  table: "The cross-table",
  tree: "The tree of topics",
  map: "The map of documents",
};

export type FigureName = keyof typeof FIGURES;

/** The sections that a report has once at most, in their usual order, with their usual titles. */
export const CHAPTERS = {
  results: "Results",
  codes: "Codes",
  themes: "Themes",
  methods: "Methods",
  topics: "Every topic",
};

export type SectionKind = "text" | keyof typeof CHAPTERS | FigureName;

export const SECTION_KINDS = Object.keys({ text: "", ...CHAPTERS, ...FIGURES }) as SectionKind[];

export const isFigure = (kind: SectionKind): kind is FigureName => kind in FIGURES;

export const LEVELS = ["topics", "themes", "codes"] as const;

/** What a figure is drawn of. Each is as the flag of that name. */
export interface Wishes {
  level?: (typeof LEVELS)[number] | null;
  topic?: NodeId | null;
  code?: string | null;
  column?: string | null;
  per?: string | null;
  group?: string | null;
  versus?: string | null;
  adjust?: string | null;
  by?: string | null;
  cluster?: string | null;
}

export interface Section {
  /** No two of a report's sections share one. */
  id: number;
  kind: SectionKind;
  /** The user's own, or "" for the usual one. */
  title: string;
  /** The user's findings, a paragraph to a line. */
  text: string;
  wishes: Wishes;
}

/** What the user chose and wrote. Every figure is worked out afresh from the project. */
export interface Report {
  /** "" for the project's name. */
  title: string;
  sections: Section[];
  /** How many themes it speaks of; null for the user's own, or else the top level. */
  themes: number | null;
  /** The very words, since rows change with a filter or new documents. Espalier picks for any other node. */
  quotations: Record<NodeId, string[]>;
  grey: boolean;
}
