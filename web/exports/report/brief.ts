import type { Filter } from "../../../shared/filter-options.ts";
import type { Exploration } from "../../../shared/project.ts";
import type { DocumentMap } from "../../layout/document-map.ts";

/** All that a report's figures are worked out from. Whatever was to be left out is already gone from it. */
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
  map: DocumentMap | null;
  /** What the user wrote, less anything in it that is to be left out. */
  sent(written: string): string;
  /** Those of `export` that write this very report. Null if it was edited. */
  flags: Record<string, string | number | boolean | null | undefined> | null;
}
