import { max } from "d3";
import type { Exploration } from "../../../shared/project.ts";
import {
  type FigureName,
  isFigure,
  type Report,
  type Section,
  type SectionKind,
  type Wishes,
} from "../../../shared/report.ts";
import type { Themes } from "../../../shared/theme-options.ts";
import { topicsOf } from "../../topics/sources.ts";

// Which sections a report has.

export function newSection(sections: Section[], kind: SectionKind, wishes: Wishes = {}): Section {
  return { id: (max(sections, ({ id }) => id) ?? 0) + 1, kind, title: "", text: "", wishes };
}

/** The user's report, or else the one to start from. It charts no column, since none was chosen. */
export function reportOf(explored: Exploration, themes?: Themes | null): Report {
  if (explored.report) return explored.report;
  const kinds: SectionKind[] = ["results", "codes", "themes", "tree", "methods"];
  // Without themes, the results have listed every topic already.
  if (topicsOf(explored).themes(themes).themes.length > 0) kinds.push("topics");
  return {
    title: "",
    sections: kinds.map((kind, i) => ({ ...newSection([], kind), id: i + 1 })),
    themes: typeof themes === "number" ? themes : null,
    quotations: {},
    grey: false,
  };
}

/** The report with more figures before its methods, or with these `alone`. */
export function withFigures(
  report: Report,
  names: readonly FigureName[],
  wishes: Wishes,
  alone: boolean,
): Report {
  const sections = report.sections.filter(({ kind }) => !(alone && isFigure(kind)));
  for (const name of names) {
    const at = sections.findIndex(({ kind }) => kind === "methods");
    sections.splice(
      at < 0 ? sections.length : at,
      0,
      newSection(report.sections.concat(sections), name, wishes),
    );
  }
  return { ...report, sections };
}
