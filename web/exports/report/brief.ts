import type { Filter } from "../../../shared/filter-options.ts";
import type { Exploration } from "../../../shared/project.ts";
import type { FigureName } from "../../../shared/report-options.ts";
import type { Themes } from "../../../shared/theme-options.ts";
import type { DocumentMap } from "../../layout/document-map.ts";

/** The flags that shape a report. */
export interface Wishes {
  themes?: Themes | null;
  level?: "topics" | "themes" | null;
  topic?: number | null;
  column?: string | null;
  per?: string | null;
  group?: string | null;
  versus?: string | null;
  cluster?: string | null;
}

/** All that a report is written from. Whatever was to be left out is already gone from it. */
export interface Brief {
  /** With only the documents that pass the filter. */
  explored: Exploration;
  /** How many documents the model was learned from, and how many of them the report is about. */
  documents: { learned: number; shown: number } | null;
  /** Null too where it would give away a part that is left out. */
  filter: Filter | null;
  without: readonly string[];
  /** Seed words that are not in the texts, and so gathered nothing. */
  absentSeeds: string[];
  wishes: Wishes;
  figures: readonly FigureName[];
  map: DocumentMap | null;
}
