import { InputError } from "./errors.ts";
import { FILTER_OPTIONS } from "./filter-options.ts";
import type { OptionTable } from "./option.ts";

/** The figures that a report can have, in its order. */
export const FIGURES = {
  shares: "All themes",
  topic: "One topic or theme",
  contrast: "Two groups or periods",
  table: "The cross-table",
  tree: "The tree of topics",
  map: "The map of documents",
};

export type FigureName = keyof typeof FIGURES;

export const USUAL_FIGURES: readonly FigureName[] = ["shares", "topic", "contrast", "tree"];

export const TOPIC_OPTION = {
  ...FILTER_OPTIONS.main,
  flag: "topic",
  label: "Topic",
  help: "The id of a topic or theme to show.",
} as const;

export const REPORT_OPTIONS = {
  figures: {
    kind: "text",
    flag: "figures",
    label: "Figures",
    help: `A report's figures, separated by commas: ${Object.keys(FIGURES).join(", ")}, or none. By default, those of ${USUAL_FIGURES.join(", ")} that can be drawn.`,
    default: null,
  },
  topic: TOPIC_OPTION,
  level: {
    kind: "choice",
    flag: "level",
    label: "Level",
    help: "Whether a report's comparison and cross-table are of topics or of themes.",
    choices: ["topics", "themes"],
    default: null,
  },
} as const satisfies OptionTable;

/** The names in a list, or in text that separates them by commas, which must all be known. */
export function namesIn<Name extends string>(
  given: string | readonly string[],
  known: readonly Name[],
  flag: string,
): Name[] {
  const names = (typeof given === "string" ? given.split(",") : given).map((name) => name.trim());
  const unknown = names.find((name) => name && name !== "none" && !known.includes(name as Name));
  if (unknown !== undefined)
    throw new InputError(`--${flag} takes ${known.join(", ")}, not "${unknown}".`);
  return known.filter((name) => names.includes(name));
}
