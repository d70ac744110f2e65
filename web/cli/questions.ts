import { CONTRAST_OPTIONS, FILTER_OPTIONS, GROUPING_OPTIONS } from "../../shared/filter-options.ts";
import { SEED_OPTION, THREADS_OPTION } from "../../shared/fit-options.ts";
import type { Project } from "../../shared/project.ts";
import { REPORT_OPTIONS } from "../../shared/report-options.ts";
import { THEMES_OPTION } from "../../shared/theme-options.ts";
import { measured } from "../jobs/measure.ts";
import { PARTS } from "../saved/withhold.ts";
import { SAMPLES, type Sample } from "../topics/samples.ts";
import { textOption } from "./command.ts";
import { gaugeFor } from "./gauge.ts";
import { openModel } from "./inputs.ts";

// What the commands and functions that read a model's own documents have in common.

export const SUBJECT_OPTIONS = {
  themes: THEMES_OPTION,
  ...FILTER_OPTIONS,
  threads: THREADS_OPTION,
};

export const GROUPED_OPTIONS = { ...GROUPING_OPTIONS, ...SUBJECT_OPTIONS };

export const REPORTING_OPTIONS = {
  ...SUBJECT_OPTIONS,
  without: textOption(
    "without",
    "Left out",
    `What to leave out, separated by commas: ${PARTS.join(", ")}.`,
  ),
  ...REPORT_OPTIONS,
  ...GROUPING_OPTIONS,
  ...CONTRAST_OPTIONS,
};

export const QUOTING_OPTIONS = {
  kind: {
    kind: "choice",
    flag: "kind",
    label: "Which documents",
    help: "Which of a topic's documents to show.",
    choices: Object.keys(SAMPLES) as Sample[],
    default: "best",
  },
  count: {
    kind: "integer",
    flag: "count",
    label: "How many",
    help: "How many to show.",
    min: 1,
    max: 10_000,
    default: 10,
  },
  seed: SEED_OPTION,
  ...SUBJECT_OPTIONS,
} as const;

export async function openMeasured(
  path: string,
  options: { threads: number | null },
): Promise<Project> {
  return measured(gaugeFor(options), await openModel(path));
}
