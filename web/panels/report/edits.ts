import type { Quotation } from "../../../shared/codes.ts";
import type { Exploration, Project } from "../../../shared/project.ts";
import type { Report, Section, SectionKind, Wishes } from "../../../shared/report.ts";
import { newSection, reportOf } from "../../exports/report/plan.ts";
import { place } from "../../state/address/url.ts";
import { commit } from "../../state/project/history.ts";
import { lastComparison } from "../compare/last.ts";

// Every change to the report is one step of the project's history.

type Manner = Parameters<typeof commit>[2];

/** Until its first edit, a report has as many themes as the page shows, and the user's last comparison. */
export function reportIn(open: Exploration): Report {
  const [report, compared] = [reportOf(open, place.value.themes), lastComparison(open)];
  if (open.report || !compared) return report;
  const figure = newSection(report.sections, compared.kind, compared.wishes);
  return { ...report, sections: report.sections.toSpliced(1, 0, figure) };
}

export function editReport(
  label: string,
  edit: (report: Report) => Partial<Report>,
  manner?: Manner,
): void {
  commit<Exploration>(
    label,
    (open) => ({ ...open, report: { ...reportIn(open), ...edit(reportIn(open)) } }),
    manner,
  );
}

export function editSection(
  label: string,
  id: number,
  change: Partial<Section>,
  manner?: Manner,
): void {
  editReport(
    label,
    ({ sections }) => ({
      sections: sections.map((one) => (one.id === id ? { ...one, ...change } : one)),
    }),
    manner,
  );
}

export function addSection(at: number, kind: SectionKind, wishes: Wishes): void {
  editReport("Add to the report", ({ sections }) => ({
    sections: sections.toSpliced(at, 0, newSection(sections, kind, wishes)),
  }));
}

export function removeSection(id: number): void {
  editReport(
    "Take a section out of the report",
    ({ sections }) => ({ sections: sections.filter((one) => one.id !== id) }),
    {
      announce: "The section is taken out.",
    },
  );
}

export function swapSections(first: Section, second: Section): void {
  editReport("Move a section of the report", ({ sections }) => ({
    sections: sections.map((one) =>
      one.id === first.id ? second : one.id === second.id ? first : one,
    ),
  }));
}

export function quoteForNode(id: number, picked: string[]): void {
  editReport("Choose quotations", ({ quotations }) => ({
    quotations: { ...quotations, [id]: picked },
  }));
}

/** A code's quotations are kept with the code, where its own view picks them too. */
export function quoteForCode(name: string, edit: (picked: Quotation[]) => Quotation[]): void {
  commit<Project>("Choose quotations", (open) => ({
    ...open,
    coding: open.coding && {
      ...open.coding,
      codes: open.coding.codes.map((code) =>
        code.name === name ? { ...code, quotations: edit(code.quotations) } : code,
      ),
    },
  }));
}
