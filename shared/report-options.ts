import { InputError } from "./errors.ts";
import { FILTER_OPTIONS } from "./filter-options.ts";
import type { OptionTable } from "./option.ts";
import { FIGURES, LEVELS } from "./report.ts";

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
    help: `A report's figures, separated by commas: ${Object.keys(FIGURES).join(", ")}, or none. They replace those that it has. Without this, --column, --topic, --group and --adjust each add theirs.`,
    default: null,
  },
  topic: TOPIC_OPTION,
  level: {
    kind: "choice",
    flag: "level",
    label: "Level",
    help: "Whether a report's comparisons are of topics, themes or codes.",
    choices: LEVELS,
    default: null,
  },
  grey: {
    kind: "switch",
    flag: "grey",
    label: "Without colour",
    help: "Draw a report in greys.",
    default: false,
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
