import { DATE_ORDERS } from "./corpus.ts";
import type { OptionTable, Values } from "./option.ts";

/** Each format's name for --format, and its name on the page. */
export const FORMAT_LABELS = {
  matrixmarket: "MatrixMarket",
  uci: "UCI bag of words",
  "lda-c": "LDA-C",
  svmlight: "SVMlight",
  npz: "SciPy sparse matrix",
  npy: "NumPy array",
  arff: "ARFF",
  "r-matrix": "R matrix",
  "wide-table": "Table of counts",
  "long-table": "Table of document, word, count",
  pairs: "Document, word pairs",
  baskets: "Baskets of items, one a line",
  biom: "BIOM table",
  "text-table": "Table of texts",
  json: "JSON records",
  ris: "RIS references",
  pubmed: "PubMed records",
  wos: "Web of Science records",
  endnote: "EndNote references",
  bibtex: "BibTeX references",
  scopus: "Scopus plain text",
  xml: "XML records",
  news: "News download",
  chat: "Chat messages",
  mail: "Mail",
  transcript: "Transcript",
  parquet: "Parquet table",
  mallet: "MALLET lines: id, label, text",
  lines: "One text a line",
  paragraphs: "One text a paragraph",
  files: "One text a file",
} as const;

export type FormatName = keyof typeof FORMAT_LABELS;

/** The languages that have a stop list, by ISO 639-1 code. */
export const LANGUAGES = (
  "en ar bg bn ca cs da de el es fa fi fr he hi hr hu id it ja ko nl no pl pt ro ru sk sv th tr " +
  "uk ur vi zh"
).split(" ");

/** The value of a column, file or language option that asks for none. */
export const NONE = "none";

const text = (flag: string, label: string, help: string) =>
  ({ kind: "text", flag, label, help, default: null }) as const;

const choice = <const Choice extends string>(
  flag: string,
  label: string,
  help: string,
  choices: readonly Choice[],
) => ({ kind: "choice", flag, label, help, choices, default: null }) as const;

const toggle = (flag: string, label: string, help: string) =>
  ({ kind: "switch", flag, label, help, default: false }) as const;

/** Each turns one kind of cleaning off. */
const CLEANING_OPTIONS = {
  keepMarkup: toggle("keep-markup", "Markup", "Count tags and entities as words."),
  keepAddresses: toggle(
    "keep-addresses",
    "Addresses",
    "Count the parts of web and e-mail addresses as words.",
  ),
  keepHyphens: toggle(
    "keep-hyphens",
    "Broken words",
    "Leave words that are broken at a line's end in halves.",
  ),
  keepWrapping: toggle("keep-wrapping", "Wrapped lines", "Read hard-wrapped prose line by line."),
  keepBoilerplate: toggle(
    "keep-boilerplate",
    "Boilerplate",
    "Count repeated headers, footers and licences.",
  ),
  keepPlaceholders: toggle(
    "keep-placeholders",
    "Placeholders",
    "Count “[deleted]”, “No comment” and the like.",
  ),
  keepTruncation: toggle(
    "keep-truncation",
    "Truncation marks",
    "Count “[+120 chars]”, “Read more” and the like.",
  ),
  keepSpeakers: toggle(
    "keep-speakers",
    "Speakers",
    "Count the names of speakers and senders as words.",
  ),
  keepFillers: toggle(
    "keep-fillers",
    "Fillers",
    "Count “um”, “yeah”, “[laughs]” and the like in conversations.",
  ),
  keepVowels: toggle(
    "keep-vowels",
    "Vowel marks",
    "Count Arabic and Hebrew words apart by their marks, and cut Hebrew acronyms.",
  ),
} as const satisfies OptionTable;

/** Each kind of cleaning: the option that turns it off, and what it does. */
export const CLEANINGS = {
  markup: { option: "keepMarkup", does: "Leave out tags, and decode entities" },
  addresses: { option: "keepAddresses", does: "Leave out web and e-mail addresses" },
  hyphens: { option: "keepHyphens", does: "Join words broken at a line's end" },
  wrapping: { option: "keepWrapping", does: "Join wrapped lines into paragraphs" },
  boilerplate: {
    option: "keepBoilerplate",
    does: "Leave out repeated headers, footers and licences",
  },
  placeholders: { option: "keepPlaceholders", does: "Leave out placeholders" },
  truncation: { option: "keepTruncation", does: "Leave out truncation marks" },
  speakers: { option: "keepSpeakers", does: "Leave out the names of speakers and senders" },
  fillers: { option: "keepFillers", does: "Leave out fillers and transcribers' notes" },
  vowels: { option: "keepVowels", does: "Ignore vowel marks, and keep acronyms whole" },
} as const satisfies Record<string, { option: keyof typeof CLEANING_OPTIONS; does: string }>;

export type Cleaning = keyof typeof CLEANINGS;

/** Each names one of the sources. The command line also opens the file that it names. */
export const COMPANION_OPTIONS = {
  vocab: text("vocab", "Vocabulary", "The file that names the words."),
  titles: text("titles", "Titles", "The file with one title for each document."),
  metadata: text("metadata", "Metadata", "The table with one row for each document."),
  stopList: text(
    "stop-list",
    "Stop list",
    "A file of words to leave out, replacing the usual list.",
  ),
} as const satisfies OptionTable;

/** A null default means "guess from the files". A column is given by name, or by number from 1. */
export const READ_OPTIONS = {
  format: choice(
    "format",
    "Format",
    "By default, recognised by content.",
    Object.keys(FORMAT_LABELS) as FormatName[],
  ),
  ...COMPANION_OPTIONS,
  rows: choice("rows", "Rows are", "What each row of a matrix stands for.", ["documents", "words"]),
  indexBase: choice("index-base", "First word id", "Whether word ids count from 0 or 1.", [
    "0",
    "1",
  ]),
  encoding: text("encoding", "Encoding", "Of files with no byte-order mark, such as shift_jis."),
  separator: choice("separator", "Separator", "What stands between a table's cells.", [
    "comma",
    "semicolon",
    "tab",
    "bar",
    "space",
  ]),
  header: choice("header", "Header row", "Whether a table's first row names its columns.", [
    "yes",
    "no",
  ]),
  sheet: text(
    "sheet",
    "Sheets",
    "The sheet of a workbook, by name or number, or several separated by commas.",
  ),
  object: text("object", "Object", "The object of an R file, or the list of a JSON file, by name."),
  thousands: choice(
    "thousands",
    "Thousands mark",
    "The mark that groups the digits of a count in a table, as in 1,200.",
    ["comma", "point", NONE],
  ),
  idColumn: text("id-column", "Document ids", "The column that identifies documents, or none."),
  textColumn: text(
    "text-column",
    "Text columns",
    "The column that holds the texts, or several separated by commas.",
  ),
  questions: choice(
    "questions",
    "Questions",
    "With several text columns: each answer is a document, or each row's answers together.",
    ["apart", "together"],
  ),
  titleColumn: text("title-column", "Title", "The column that holds the titles, or none."),
  dateColumn: text("date-column", "Dates", "The column that gives the time axis, or none."),
  dateOrder: choice(
    "date-order",
    "Date order",
    "Whether 03/04/2021 has its day or its month first.",
    DATE_ORDERS,
  ),
  wordColumn: text("word-column", "Words", "The column of a long table that holds the words."),
  countColumn: text("count-column", "Counts", "The column of a long table that holds the counts."),
  metadataColumns: text(
    "metadata-columns",
    "Metadata columns",
    "Columns of a table of counts that are not words, separated by commas, or none.",
  ),
  include: text(
    "include",
    "Take in",
    "Kinds of part that were left out, as the notices name them, separated by commas.",
  ),
  transcripts: choice(
    "transcripts",
    "Transcripts",
    "Whether each is one text, or is cut into turns that carry their speaker.",
    ["whole", "turns"],
  ),
  withoutSpeakers: text(
    "without-speakers",
    "Speakers to leave out",
    "Speakers or senders whose words are not read, separated by commas.",
  ),
  blankLines: choice(
    "blank-lines",
    "Blank lines",
    "With one text a line: keep them as empty documents, or skip them.",
    ["keep", "skip"],
  ),
  presence: toggle(
    "presence",
    "Presence only",
    "Count a word once in each document where its value is above zero. Accepts weights.",
  ),
  language: choice("language", "Language", "Chooses the stop list.", [...LANGUAGES, NONE]),
  secondLanguage: choice(
    "second-language",
    "Second language",
    "Its stop list is used too, in the texts that are in it.",
    [...LANGUAGES, NONE],
  ),
  stopWords: text(
    "stop-words",
    "Stop words",
    "Words to leave out of texts, separated by spaces or commas, replacing the usual list.",
  ),
  phrases: toggle(
    "phrases",
    "Phrases",
    "Count a frequent phrase, such as “neural network”, as one word.",
  ),
  groupForms: toggle(
    "group-forms",
    "Word forms",
    "Count the forms of a word, such as “vote” and “voting”, as its commonest one.",
  ),
  ...CLEANING_OPTIONS,
  dropCopies: toggle("drop-copies", "Copies", "Leave out each text that repeats an earlier one."),
  passages: {
    kind: "integer",
    flag: "passages",
    label: "Passage length",
    help: "Split longer texts into passages of about this many words.",
    min: 10,
    max: 100_000,
    default: null,
  },
} as const satisfies OptionTable;

export type ReadOptions = Values<typeof READ_OPTIONS>;

const COLUMN_OPTIONS = [
  "idColumn",
  "textColumn",
  "questions",
  "titleColumn",
  "dateColumn",
  "dateOrder",
  "wordColumn",
  "countColumn",
  "metadataColumns",
] as const;

/** The choices that lose their meaning when one of these is changed. */
const DEPENDENTS: Partial<Record<keyof ReadOptions, readonly (keyof ReadOptions)[]>> = {
  format: [
    "separator",
    "header",
    "sheet",
    "rows",
    "indexBase",
    "thousands",
    "blankLines",
    ...COLUMN_OPTIONS,
  ],
  object: ["format", "rows", ...COLUMN_OPTIONS],
  sheet: ["header", "rows", ...COLUMN_OPTIONS],
  separator: ["header", "rows", "thousands", ...COLUMN_OPTIONS],
  header: ["rows", ...COLUMN_OPTIONS],
  dateColumn: ["dateOrder"],
  language: ["secondLanguage"],
};

/** Options after a change, still to be checked, with whatever depended on it left to be guessed again. */
export function changedOptions(
  options: ReadOptions,
  change: Partial<Record<keyof ReadOptions, unknown>>,
): Partial<Record<keyof ReadOptions, unknown>> {
  const stale = Object.keys(change).flatMap((key) => DEPENDENTS[key as keyof ReadOptions] ?? []);
  return { ...options, ...Object.fromEntries(stale.map((key) => [key, null])), ...change };
}
