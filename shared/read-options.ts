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
  "wide-table": "Table of counts",
  "long-table": "Table of document, word, count",
  pairs: "Document, word pairs",
  "text-table": "Table of texts",
  json: "JSON records",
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
  sheet: text("sheet", "Sheet", "The sheet of a workbook, by name or number."),
  thousands: choice(
    "thousands",
    "Thousands mark",
    "The mark that groups the digits of a count in a table, as in 1,200.",
    ["comma", "point", NONE],
  ),
  idColumn: text("id-column", "Document ids", "The column that identifies documents, or none."),
  textColumn: text("text-column", "Text", "The column that holds the texts."),
  titleColumn: text("title-column", "Title", "The column that holds the titles, or none."),
  wordColumn: text("word-column", "Words", "The column of a long table that holds the words."),
  countColumn: text("count-column", "Counts", "The column of a long table that holds the counts."),
  metadataColumns: text(
    "metadata-columns",
    "Metadata columns",
    "Columns of a table of counts that are not words, separated by commas, or none.",
  ),
  blankLines: choice(
    "blank-lines",
    "Blank lines",
    "With one text a line: keep them as empty documents, or skip them.",
    ["keep", "skip"],
  ),
  presence: {
    kind: "switch",
    flag: "presence",
    label: "Presence only",
    help: "Count a word once in each document where its value is above zero. Accepts weights.",
    default: false,
  },
  language: choice("language", "Language", "Chooses the stop list.", [...LANGUAGES, NONE]),
  stopWords: text(
    "stop-words",
    "Stop words",
    "Words to leave out of texts, separated by spaces or commas, replacing the usual list.",
  ),
  phrases: {
    kind: "switch",
    flag: "phrases",
    label: "Phrases",
    help: "Count a frequent phrase, such as “neural network”, as one word.",
    default: false,
  },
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
