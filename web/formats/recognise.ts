import { InputError } from "../../shared/errors.ts";
import type { FormatName } from "../../shared/read-options.ts";
import { type Input, startsWith } from "./bytes/input.ts";
import { headLines, headText } from "./bytes/text.ts";
import { Context, type Matrix, type Texts } from "./context.ts";
import { looksLikeChat, readChat } from "./conversations/chat.ts";
import { looksLikeMail, readMail } from "./conversations/mail.ts";
import { looksLikeTranscript } from "./conversations/transcript.ts";
import { looksLikeArff, openArffTexts, readArff } from "./matrix/arff.ts";
import { looksLikeBiom, readBiom } from "./matrix/biom.ts";
import { looksLikeLdaC, looksLikeSvmlight, readLdaC, readSvmlight } from "./matrix/id-value.ts";
import { looksLikeMatrixMarket, readMatrixMarket } from "./matrix/matrixmarket.ts";
import { NPY_MAGIC } from "./matrix/npy.ts";
import { readNpy, readNpz } from "./matrix/numpy.ts";
import { looksLikeUci, readUci } from "./matrix/uci.ts";
import { isR } from "./r/magic.ts";
import { looksLikeBibtex, openBibtex } from "./records/bibtex.ts";
import { looksLikeNews, openNews } from "./records/news.ts";
import { looksLikeScopus, openScopus } from "./records/scopus.ts";
import { DIALECTS, looksTagged, openTagged } from "./records/tagged.ts";
import { openXml, xmlRecord } from "./records/xml.ts";
import { looksLikeBaskets, readBaskets } from "./table/baskets.ts";
import { findSheet } from "./table/find.ts";
import { looksLikeJson, openJson } from "./table/json.ts";
import { tableKind } from "./table/kind.ts";
import { readLong } from "./table/long.ts";
import { isParquet, openParquet } from "./table/parquet.ts";
import { layOut } from "./table/sheet.ts";
import type { Sheet, Table } from "./table/table.ts";
import { readWide } from "./table/wide.ts";
import {
  looksLikeMallet,
  readFiles,
  readLines,
  readMallet,
  readParagraphs,
} from "./texts/plain.ts";
import { readTextTable } from "./texts/table.ts";
import { looksWrapped } from "./texts/wrapped.ts";

/** A file, and what it seems to be when looked at alone. */
export interface Seen {
  input: Input;
  /** None for a binary format. */
  lines: string[];
  format: FormatName;
  sheet: Sheet | null;
  /** Where telling what the file holds meant reading all of it. */
  matrix?: Matrix;
  /** For a channel of Slack, the file that names its users. */
  users?: Input;
  /** It is one of several files of texts. */
  accompanied?: boolean;
  /** Holds the guesses made about this file. */
  context: Context;
}

interface Format {
  counts: boolean;
  /** For a format that its first lines give away. Tried in order. */
  looksLike?: (lines: string[], input: Input) => boolean;
  /** For a database's records, which become a table with the usual names. */
  open?: (input: Input) => Promise<Table>;
  read(seen: Seen): Promise<Matrix | Texts>;
}

const fromInput =
  (read: (input: Input, context: Context) => Promise<Matrix | Texts>): Format["read"] =>
  (seen) =>
    read(seen.input, seen.context);

const fromSheet =
  (read: (sheet: Sheet, context: Context) => Promise<Matrix | Texts>): Format["read"] =>
  ({ sheet, context, input }) => {
    if (sheet) return read(sheet, context);
    throw new InputError(
      "No table or records were found here. Choose another format, or a separator.",
      {
        file: input.name,
      },
    );
  };

const alreadyRead: Format["read"] = async ({ matrix, input }) => {
  if (matrix) return matrix;
  throw new InputError("There is no such matrix here. Choose another format.", {
    file: input.name,
  });
};

const TEXT_TABLE = { counts: false, read: fromSheet(readTextTable) };

const tagged = (name: keyof typeof DIALECTS): Format => ({
  ...TEXT_TABLE,
  looksLike: (lines) => looksTagged(DIALECTS[name], lines),
  open: (input) => openTagged(input, DIALECTS[name]),
});

export const FORMATS: Record<FormatName, Format> = {
  matrixmarket: {
    counts: true,
    looksLike: looksLikeMatrixMarket,
    read: fromInput(readMatrixMarket),
  },
  arff: { counts: true, looksLike: looksLikeArff, read: fromInput(readArff) },
  uci: { counts: true, looksLike: looksLikeUci, read: fromInput(readUci) },
  "lda-c": { counts: true, looksLike: looksLikeLdaC, read: fromInput(readLdaC) },
  biom: { counts: true, looksLike: looksLikeBiom, read: fromInput(readBiom) },
  svmlight: { counts: true, looksLike: looksLikeSvmlight, read: fromInput(readSvmlight) },
  mail: {
    counts: false,
    looksLike: (_, input) => !input.document && looksLikeMail(headLines(input)),
    read: ({ input, context, accompanied }) => readMail(input, context, !accompanied),
  },
  chat: {
    counts: false,
    looksLike: looksLikeChat,
    read: ({ input, context, users }) => readChat(input, context, users),
  },
  json: { ...TEXT_TABLE, looksLike: looksLikeJson },
  ris: tagged("ris"),
  pubmed: tagged("pubmed"),
  wos: tagged("wos"),
  endnote: tagged("endnote"),
  bibtex: { ...TEXT_TABLE, looksLike: looksLikeBibtex, open: openBibtex },
  scopus: { ...TEXT_TABLE, looksLike: looksLikeScopus, open: openScopus },
  xml: { ...TEXT_TABLE, looksLike: (_, input) => xmlRecord(input) !== undefined, open: openXml },
  news: {
    ...TEXT_TABLE,
    looksLike: (_, input) =>
      !/\.[ct]sv(\.gz)?$/i.test(input.name) && looksLikeNews(headText(input)),
    open: openNews,
  },
  transcript: {
    counts: false,
    looksLike: (_, input) => looksLikeTranscript(headText(input, 60_000), input.name),
    read: ({ input, context }) => readFiles([input], context),
  },
  parquet: TEXT_TABLE,
  npz: { counts: true, read: fromInput(readNpz) },
  npy: { counts: true, read: fromInput(readNpy) },
  baskets: { counts: true, looksLike: looksLikeBaskets, read: fromInput(readBaskets) },
  "r-matrix": { counts: true, read: alreadyRead },
  "wide-table": { counts: true, read: fromSheet(readWide) },
  "long-table": {
    counts: true,
    read: fromSheet((sheet, context) => readLong(sheet, context, true)),
  },
  pairs: { counts: true, read: fromSheet((sheet, context) => readLong(sheet, context, false)) },
  "text-table": TEXT_TABLE,
  mallet: { counts: false, read: fromInput(readMallet) },
  lines: { counts: false, read: fromInput(readLines) },
  paragraphs: { counts: false, read: fromInput(readParagraphs) },
  files: { counts: false, read: ({ input, context }) => readFiles([input], context) },
};

const NAMES = Object.keys(FORMATS) as FormatName[];
const RECORDS = NAMES.filter((name) => FORMATS[name].open);
/** What is still looked for in a file that is known to hold prose. */
const OF_PROSE: FormatName[] = ["mail", "chat", ...RECORDS];
const TABLES: FormatName[] = ["wide-table", "long-table", "pairs", "text-table"];

function refuseBinary(lines: string[], file: string): void {
  const start = lines.slice(0, 20).map((line) => line.slice(0, 4000));
  if (start[0]?.startsWith("ESPALIER") && start[0][9] === "\0")
    throw new InputError(
      "This is a saved project, and not texts or counts. Open it by itself, or give it as the MODEL.",
      { file },
    );
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what marks a binary file
  if (/([\x00-\x08][^\x00-\x08]{0,99}){4}/.test(start.join("").slice(0, 4000)))
    throw new InputError(
      "This is neither text nor a known kind of matrix. Export it as CSV or .txt.",
      { file },
    );
}

/** A word-to-index dictionary, which is left for the vocabulary's reader. */
function isDictionary(full: string[]): boolean {
  const start = full
    .map((line) => line.slice(0, 2000))
    .join("")
    .slice(0, 2000);
  return (
    /^\s*\{(\s*"([^"\\]|\\.)*"\s*:\s*\d+\s*,){3}(\s*"([^"\\]|\\.)*"\s*:\s*\d+\s*[,}])*[^[{]*$/.test(
      start,
    ) &&
    !/:\s*"/.test(start) &&
    !/\}\s*$/.test(full.length > 1 ? full[0] : "")
  );
}

/**
 * Recognises a file by its content. `forced` is the format that the user named. In a `pile` of
 * texts, one that happens to look like a table is still a text.
 */
export async function recognise(
  input: Input,
  options: Context["options"],
  forced: FormatName | null,
  pile = false,
): Promise<Seen> {
  const file = input.name;
  const context = new Context(options);
  const seen = (format: FormatName, lines: string[] = [], sheet: Sheet | null = null): Seen => ({
    input,
    lines,
    format: forced ?? format,
    sheet,
    context: sheet ? context : new Context(options),
  });
  if (input.members?.has("format.npy")) return seen("npz");
  if (startsWith(input.head, NPY_MAGIC)) return seen("npy");
  if (input.members || isParquet(input) || isR(input)) {
    const opened = input.members
      ? await (await import("./table/xlsx.ts")).openWorkbook(input, context)
      : isR(input)
        ? await (await import("./r/open.ts")).openR(input, context)
        : await openParquet(input, context);
    if ("entries" in opened) return { ...seen("r-matrix"), matrix: opened, context };
    const sheet = layOut(opened, context);
    if (!sheet) throw new InputError("There is no table in it. Choose another file.", { file });
    const kind = tableKind(sheet);
    return seen(kind === "text-table" && isParquet(input) ? "parquet" : kind, [], sheet);
  }

  const lines = headLines(input);
  refuseBinary(lines, file);
  const full = lines.filter((line) => line.trim());
  if (full.length === 0) return seen(pile ? "files" : "lines");
  const tried = pile ? OF_PROSE : input.document ? [...OF_PROSE, "transcript" as const] : NAMES;
  const format =
    forced ??
    tried.find(
      // Whoever names a column wants a chat's JSON as a table.
      (name) => !(name === "chat" && options.textColumn) && FORMATS[name].looksLike?.(full, input),
    );
  const open = format && FORMATS[format].open;
  if (open) return seen(format, lines, layOut(await open(input), context));
  if (!format && (pile || input.document)) return seen(pile ? "files" : "paragraphs");
  if (format === "json" || (forced && TABLES.includes(forced) && looksLikeJson(full))) {
    const sheet =
      !forced && isDictionary(full) ? null : layOut(await openJson(input, full, context), context);
    return seen(sheet && tableKind(sheet) === "long-table" ? "long-table" : "json", lines, sheet);
  }
  if (looksLikeArff(full) && (!forced || forced === "text-table")) {
    const table = await openArffTexts(input, full);
    const sheet = table && layOut(table, context);
    if (sheet && (forced || tableKind(sheet) === "text-table"))
      return seen("text-table", lines, sheet);
  }
  if (format && !TABLES.includes(format)) return seen(format, lines);
  const sheet = await findSheet(input, context, forced !== null);
  if (sheet) return seen(tableKind(sheet), lines, sheet);
  return seen(
    looksWrapped(lines) ? "paragraphs" : looksLikeMallet(lines) ? "mallet" : "lines",
    lines,
  );
}
