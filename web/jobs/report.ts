import { InputError } from "../../shared/errors.ts";
import { type Filter, filterIn } from "../../shared/filter-options.ts";
import type { Exploration } from "../../shared/project.ts";
import { FIGURES, type FigureName, namesIn, USUAL_FIGURES } from "../../shared/report-options.ts";
import type { Hooks } from "../base/pace.ts";
import { projectWith, rowsPassing } from "../documents/subset.ts";
import type { Wishes } from "../exports/report/brief.ts";
import { reportPage } from "../exports/report/report.ts";
import { mapOfRows } from "../layout/document-map.ts";
import { PARTS, sendsColumn, sentFilter, sentParts } from "../saved/withhold.ts";
import { topicsOf } from "../topics/sources.ts";
import { copyWithout, type Measurer, measured } from "./measure.ts";
import { absentSeeds } from "./seeds.ts";

export interface ReportOptions extends Wishes, Filter {
  /** Each is a list, or text that separates its names by commas. */
  figures?: string | readonly string[] | null;
  without?: string | readonly string[] | null;
}

/** Filters, then leaves out what is to be left out, and writes the report from what remains. */
export async function reportFor(
  measurer: Measurer,
  given: Exploration,
  options: ReportOptions,
  hooks: Hooks<number> = {},
): Promise<Blob> {
  const without = namesIn(options.without ?? [], PARTS, "without");
  const figures = namesIn(
    options.figures ?? USUAL_FIGURES,
    Object.keys(FIGURES) as FigureName[],
    "figures",
  );
  const { themes, level, topic, column, per, group, versus, cluster } = options;
  const sent = sentParts(without);
  if (
    (column || group || cluster) &&
    ![column, cluster].every((name) => sendsColumn(name ?? "", sent))
  )
    throw new InputError("A report cannot chart a column that is left out of it.");
  if (options.figures && figures.includes("contrast") && !group)
    throw new InputError("Say what to compare: --column NAME --group VALUE.");
  if (options.figures && figures.includes("topic") && !topic)
    throw new InputError("Say which topic or theme to chart: --topic ID.");
  const whole = given.fit ? await measured(measurer, given) : given;
  const rows = rowsPassing(whole, options);
  const learned = whole.fit && whole.corpus?.counts.documents;
  const { source } = topicsOf(whole);
  if (topic && !topicsOf(whole).node(topic))
    throw new InputError(`There is no topic or theme ${topic}.`);
  const mapped = figures.includes("map") && sent.documents && source.documentShares;
  return reportPage({
    explored: await copyWithout(
      measurer,
      whole.fit && rows ? projectWith(whole, rows) : whole,
      without,
    ),
    documents: learned ? { learned, shown: rows?.length ?? learned } : null,
    filter: sentFilter(filterIn(options), sent),
    without,
    absentSeeds: whole.fit ? absentSeeds(whole) : [],
    wishes: { themes, level, topic, column, per, group, versus, cluster },
    figures,
    map: mapped ? await mapOfRows(source, mapped, rows, hooks) : null,
  });
}
