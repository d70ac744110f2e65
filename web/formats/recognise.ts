import { InputError } from "../../shared/errors.ts";
import type { FormatName } from "../../shared/read-options.ts";
import { type Input, startsWith } from "./bytes/input.ts";
import { chooseEncoding, headLines } from "./bytes/text.ts";
import { Context, type Matrix, type Texts } from "./context.ts";
import { looksLikeArff, readArff } from "./matrix/arff.ts";
import { looksLikeLdaC, looksLikeSvmlight, readLdaC, readSvmlight } from "./matrix/id-value.ts";
import { looksLikeMatrixMarket, readMatrixMarket } from "./matrix/matrixmarket.ts";
import { NPY_MAGIC } from "./matrix/npy.ts";
import { readNpy, readNpz } from "./matrix/numpy.ts";
import { looksLikeUci, readUci } from "./matrix/uci.ts";
import { delimitedTable, guessSeparator, SEPARATORS } from "./table/delimited.ts";
import { looksLikeJson, openJson } from "./table/json.ts";
import { tableKind } from "./table/kind.ts";
import { readLong } from "./table/long.ts";
import { TEXT_NAME } from "./table/names.ts";
import { layOut } from "./table/sheet.ts";
import { key, type Sheet } from "./table/table.ts";
import { readWide } from "./table/wide.ts";
import { openWorkbook } from "./table/xlsx.ts";
import {
  looksLikeMallet,
  looksLikeParagraphs,
  readFiles,
  readLines,
  readMallet,
  readParagraphs,
} from "./texts/plain.ts";
import { readTextTable } from "./texts/table.ts";

/** A file, and what it seems to be when looked at alone. */
export interface Seen {
  input: Input;
  /** None for a binary format. */
  lines: string[];
  format: FormatName;
  sheet: Sheet | null;
  /** Holds the guesses made about this file. */
  context: Context;
}

interface Format {
  counts: boolean;
  /** For a format that its first lines give away. Tried in order. */
  looksLike?: (lines: string[]) => boolean;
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
    throw new InputError("No table was found here. Choose another format, or a separator.", {
      file: input.name,
    });
  };

export const FORMATS: Record<FormatName, Format> = {
  matrixmarket: {
    counts: true,
    looksLike: looksLikeMatrixMarket,
    read: fromInput(readMatrixMarket),
  },
  arff: { counts: true, looksLike: looksLikeArff, read: fromInput(readArff) },
  uci: { counts: true, looksLike: looksLikeUci, read: fromInput(readUci) },
  "lda-c": { counts: true, looksLike: looksLikeLdaC, read: fromInput(readLdaC) },
  svmlight: { counts: true, looksLike: looksLikeSvmlight, read: fromInput(readSvmlight) },
  json: { counts: false, looksLike: looksLikeJson, read: fromSheet(readTextTable) },
  npz: { counts: true, read: fromInput(readNpz) },
  npy: { counts: true, read: fromInput(readNpy) },
  "wide-table": { counts: true, read: fromSheet(readWide) },
  "long-table": {
    counts: true,
    read: fromSheet((sheet, context) => readLong(sheet, context, true)),
  },
  pairs: { counts: true, read: fromSheet((sheet, context) => readLong(sheet, context, false)) },
  "text-table": { counts: false, read: fromSheet(readTextTable) },
  mallet: { counts: false, read: fromInput(readMallet) },
  lines: { counts: false, read: fromInput(readLines) },
  paragraphs: { counts: false, read: fromInput(readParagraphs) },
  files: { counts: false, read: ({ input }) => readFiles([input]) },
};

const TABLES: FormatName[] = ["wide-table", "long-table", "pairs", "text-table"];

function findSheet(input: Input, lines: string[], context: Context, wanted: boolean): Sheet | null {
  const tabular = wanted || /\.[ct]sv(\.gz)?$/i.test(input.name);
  const lone = tabular && !/[,;\t]/.test(lines[0]) && TEXT_NAME.test(key(lines[0]));
  const guess = lone ? "tab" : (guessSeparator(lines) ?? (wanted ? "comma" : null));
  if (!guess && !context.options.separator) return null;
  const why = "It cuts the rows into the same number of cells.";
  const name = context.decide(
    "separator",
    guess ?? "",
    Object.keys(SEPARATORS),
    why,
  ) as keyof typeof SEPARATORS;
  const sheet = layOut(delimitedTable(input, lines, SEPARATORS[name]), context);
  if (!sheet || wanted || name === "tab" || context.options.separator) return sheet;
  if (sheet.sampled === 0 && !tabular) return null;
  // Lines of prose can agree in their commas or spaces by chance.
  const kind = tableKind(sheet);
  if (name === "space") return kind === "text-table" || kind === "pairs" ? null : sheet;
  const spaced = lines.slice(0, 50).every((line) => !/[,;]\S/.test(line));
  return kind !== "text-table" || ((sheet.header || tabular || !spaced) && sheet.sampled > 0)
    ? sheet
    : null;
}

/** Recognises a file by its content. `forced` is the format that the user named. */
export async function recognise(
  input: Input,
  options: Context["options"],
  forced: FormatName | null,
): Promise<Seen> {
  const file = input.name;
  const context = new Context(options);
  const seen = (format: FormatName, lines: string[] = [], sheet: Sheet | null = null): Seen => {
    return {
      input,
      lines,
      format: forced ?? format,
      sheet,
      context: sheet ? context : new Context(options),
    };
  };
  if (input.members?.has("format.npy")) return seen("npz");
  if (startsWith(input.head, NPY_MAGIC)) return seen("npy");
  if (input.members) {
    const sheet = layOut(await openWorkbook(input, context), context);
    if (!sheet) throw new InputError("The workbook is empty. Choose another file.", { file });
    return seen(tableKind(sheet), [], sheet);
  }

  if (!input.encoding) chooseEncoding(input, options.encoding);
  const lines = headLines(input);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what marks a binary file
  if (/([\x00-\x08][^\x00-\x08]{0,99}){4}/.test(lines.slice(0, 20).join("").slice(0, 4000))) {
    throw new InputError(
      "This is neither text nor a known kind of matrix. Export it as CSV or .txt.",
      { file },
    );
  }
  const full = lines.filter((line) => line.trim());
  if (full.length === 0) return seen("lines");
  const format =
    forced ??
    (Object.keys(FORMATS) as FormatName[]).find((name) => FORMATS[name].looksLike?.(full));
  if (format === "json") {
    // A word-to-index dictionary is left for the vocabulary's reader.
    const dictionary =
      !forced &&
      /^\s*\{(\s*"([^"\\]|\\.)*"\s*:\s*\d+\s*,){3}[^\n]*$/.test(full.join("").slice(0, 2000)) &&
      !/\}\s*$/.test(full.length > 1 ? full[0] : "");
    const sheet = dictionary ? null : layOut(await openJson(input, full), context);
    return seen(sheet && tableKind(sheet) === "long-table" ? "long-table" : "json", lines, sheet);
  }
  if (format && !TABLES.includes(format)) return seen(format, lines);
  const sheet = findSheet(input, lines, context, forced !== null);
  if (sheet) return seen(tableKind(sheet), lines, sheet);
  return seen(
    looksLikeMallet(lines) ? "mallet" : looksLikeParagraphs(lines) ? "paragraphs" : "lines",
    lines,
  );
}
