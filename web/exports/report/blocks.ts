import type { NodeId } from "../../../shared/model.ts";
import type { Section } from "../../../shared/report.ts";
import type { Figure } from "../../figures/marks.ts";

// A report as plain data, from which the page, the Word file and the editor are all drawn.

export interface Cell {
  text: string;
  /** Smaller, on a line below. */
  note?: string;
  /** Of a dot before it, or of its bar. */
  colour?: string;
  /** The length of a bar beside it, and the depth of its shading, from 0 to 1. */
  bar?: number;
  heat?: number;
  /** It is not one of the things counted, but what is left over. */
  faint?: boolean;
}

export interface Table {
  kind: "table";
  /** The columns from this one on hold numbers. */
  numbers: number;
  head: string[];
  rows: Cell[][];
  /** It has many narrow columns, and their headings stand upright. */
  cross?: boolean;
  upright?: boolean;
}

export interface Quoted {
  document: number;
  /** The odd pieces are in bold. */
  pieces: string[];
  source: string;
}

/** A theme, a topic or a code, with its quotations. */
export interface Entry {
  kind: "entry";
  of: { node: NodeId } | { code: string };
  name: string;
  colour: string;
  figure: string;
  blocks: Paragraph[];
  quotations: Quoted[];
}

export interface Paragraph {
  kind: "text" | "lead" | "warning" | "note" | "words" | "commands" | "reference" | "heading";
  text: string;
}

export type Block =
  | Paragraph
  | Table
  | Entry
  | { kind: "settings"; rows: [label: string, value: string][] }
  | { kind: "figure"; figure: Figure };

/** What Espalier works out for a section. */
export interface Content {
  /** Until the user gives another. */
  title: string;
  blocks: Block[];
}

/** A report as it is saved. */
export interface Written {
  title: string;
  /** Which documents it is about, if not all. */
  scope: string;
  grey: boolean;
  sections: (Content & Pick<Section, "kind">)[];
}

export const paragraphs = (kind: Paragraph["kind"], ...texts: unknown[]): Paragraph[] =>
  texts.flatMap((text) => (typeof text === "string" && text.trim() ? { kind, text } : []));
