import { InputError } from "../../shared/errors.ts";
import { type Filter, filterIn } from "../../shared/filter-options.ts";
import type { Exploration } from "../../shared/project.ts";
import { FIGURES, type FigureName, isFigure, type Wishes } from "../../shared/report.ts";
import { namesIn } from "../../shared/report-options.ts";
import type { Themes } from "../../shared/theme-options.ts";
import type { Hooks } from "../base/pace.ts";
import { projectWith, rowsPassing } from "../documents/subset.ts";
import type { Written } from "../exports/report/blocks.ts";
import type { Brief } from "../exports/report/brief.ts";
import { reportOf, withFigures } from "../exports/report/plan.ts";
import { contentOf, subjectOf, writtenOf } from "../exports/report/report.ts";
import { mapOfRows } from "../layout/document-map.ts";
import { PARTS, type Part, sendsColumn, sentFilter, sentParts } from "../saved/withhold.ts";
import { findingsMask } from "../saved/withhold-findings.ts";
import { topicsOf } from "../topics/sources.ts";
import { copyWithout, type Measurer, measured, stockOf } from "./measure.ts";
import { absentSeeds } from "./seeds.ts";

/** Filters, and then leaves out what is to be left out. A report is written from what remains. */
export async function briefFor(
  measurer: Measurer,
  given: Exploration,
  asked: {
    filter: Filter | null;
    without: readonly Part[];
    names?: readonly string[];
    mapped: boolean;
  },
  hooks: Hooks<number> = {},
): Promise<Brief> {
  const { filter, without, names, mapped } = asked;
  const sent = sentParts(without);
  const whole = given.fit ? await measured(measurer, given) : given;
  const rows = rowsPassing(whole, filter ?? {});
  const learned = whole.fit && whole.corpus?.counts.documents;
  const { source } = topicsOf(whole);
  const shares = mapped && sent.documents && source.documentShares;
  return {
    explored: await copyWithout(
      measurer,
      whole.fit && rows ? projectWith(whole, rows) : whole,
      without,
      names,
    ),
    documents: learned ? { learned, shown: rows?.length ?? learned } : null,
    filter: sentFilter(filter, sent),
    without,
    absentSeeds: whole.fit ? absentSeeds(whole) : [],
    map: shares ? await mapOfRows(source, shares, rows, hooks) : null,
    sent: sent.notes
      ? findingsMask(whole, sent, whole.fit ? await stockOf(whole) : [], names)
      : () => "",
    flags: null,
  };
}

export interface ReportOptions extends Omit<Wishes, "code">, Filter {
  themes?: Themes | null;
  grey?: boolean;
  /** Each is a list, or text that separates its names by commas. */
  figures?: string | readonly string[] | null;
  without?: string | readonly string[] | null;
}

/** The figures that the other options call for. */
function impliedBy({ column, per, topic, group, adjust }: ReportOptions): FigureName[] {
  const wanted = { shares: column || per, topic, contrast: group, effects: adjust && !group };
  return (Object.keys(wanted) as (keyof typeof wanted)[]).filter((name) => wanted[name]);
}

/** The project's report, as the options change it, with a notice for each saved figure that is left out. */
export async function reportFor(
  measurer: Measurer,
  given: Exploration,
  options: ReportOptions,
): Promise<{ written: Written; notices: string[] }> {
  const without = namesIn(options.without ?? [], PARTS, "without");
  const { themes, grey, level, topic, column, per, group, versus, adjust, by, cluster } = options;
  const wishes = { level, topic, column, per, group, versus, adjust, by, cluster };
  const sent = sentParts(without);
  if (
    (column || group || cluster) &&
    ![column, cluster].every((name) => sendsColumn(name ?? "", sent))
  )
    throw new InputError("A report cannot chart a column that is left out of it.");
  const listed =
    options.figures && namesIn(options.figures, Object.keys(FIGURES) as FigureName[], "figures");
  const saved = reportOf(given, themes);
  const report = {
    ...withFigures(saved, listed || impliedBy(options), wishes, Boolean(listed)),
    grey: grey || saved.grey,
  };
  const mapped = report.sections.some(({ kind }) => kind === "map");
  const brief = await briefFor(measurer, given, { filter: filterIn(options), without, mapped });
  const figures = listed ? listed.join(",") || "none" : null;
  const flags = given.report ? null : { themes, ...wishes, figures, grey };
  const subject = subjectOf({ ...brief, flags }, themes ?? report.themes);
  const contents = report.sections.map((section) => contentOf(subject, report, section));
  const notices = report.sections.flatMap((section, i) => {
    const why = contents[i];
    if (typeof why !== "string" || !isFigure(section.kind)) return [];
    if (!saved.sections.includes(section)) throw new InputError(why);
    return given.report ? [`“${FIGURES[section.kind]}” is left out. ${why}`] : [];
  });
  return { written: writtenOf(subject, report, contents), notices };
}
