import type { OptionTable, Values } from "./option.ts";
import { THEMES_OPTION } from "./theme-options.ts";

const text = (flag: string, label: string, help: string) =>
  ({ kind: "text", flag, label, help, default: null }) as const;

/** The one filter. Its flags, its keys in the URL and its options in the API are spelled alike. */
export const FILTER_OPTIONS = {
  where: text(
    "where",
    "Metadata",
    'Only documents with this metadata, as in "party=Green|Labour; age>=30". Also != and <=.',
  ),
  since: text("since", "From", "Only documents from this year, month or day on, as in 2019-03."),
  until: text("until", "To", "Only documents up to the end of this year, month or day."),
  containing: text(
    "containing",
    "Words",
    'Only documents with all these words or phrases, as in "tax*, oil|gas".',
  ),
  coded: text(
    "coded",
    "Codes",
    'Only documents with these codes, as in "Delays|Refunds; !Baggage". "!*" gives those with none.',
  ),
  main: {
    kind: "integer",
    flag: "main",
    label: "Main topic",
    help: "Only documents whose main topic or theme has this id.",
    min: 1,
    max: 999_999_999,
    default: null,
  },
  among: {
    ...THEMES_OPTION,
    flag: "among",
    label: "Among",
    help: "With --main: among so many themes, or “mine”. By default a topic is among the topics, and a theme among the usual themes.",
  },
} as const satisfies OptionTable;

const { coded: _coded, main: _main, among: _among, ...unlearned } = FILTER_OPTIONS;

/** The part that needs no model, and so can pick the documents to learn from. */
export const PICKING_OPTIONS = unlearned;

export type Filter = Partial<Values<typeof FILTER_OPTIONS>>;

export const FILTER_KEYS = Object.keys(FILTER_OPTIONS) as (keyof Filter)[];

/** The filter among some options, or null if they hold none. */
export function filterIn(options: Filter): Filter | null {
  const given = FILTER_KEYS.filter((key) => options[key] && (key !== "among" || options.main));
  return given.length > 0 ? Object.fromEntries(given.map((key) => [key, options[key]])) : null;
}

/** Which documents are grouped, and which of them count as one observation. */
export const GROUPING_OPTIONS = {
  column: text("column", "Column", "A column of the model's metadata."),
  per: {
    kind: "choice",
    flag: "per",
    label: "Unit of time",
    help: "For a column of dates. By default, one that suits them.",
    choices: ["day", "week", "month", "year"],
    default: null,
  },
} as const satisfies OptionTable;

export const CONTRAST_OPTIONS = {
  group: text(
    "group",
    "Group",
    "A value of the column, or a range such as 1990..1999, to compare.",
  ),
  versus: text("versus", "Against", "What to compare it with. By default, all other documents."),
  cluster: text(
    "cluster",
    "Not independent",
    "Documents that share a value of this column count as one observation. By default, any column that shows each group to come from a few sources; “none” overrules that.",
  ),
} as const satisfies OptionTable;

export const EFFECT_OPTIONS = {
  adjust: text(
    "adjust",
    "Held equal",
    "Columns to hold equal, separated by commas. Dates enter as a smooth curve.",
  ),
  reference: text(
    "reference",
    "Reference",
    "The value that the others are set against. By default, the first in the alphabet.",
  ),
  by: text("by", "A line for each", "A second column: the shares within each of its values."),
  codes: {
    kind: "switch",
    flag: "codes",
    label: "Codes",
    help: "Speak of the codes, and not of the topics.",
    default: false,
  },
} as const satisfies OptionTable;
