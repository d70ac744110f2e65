import { InputError } from "../../../shared/errors.ts";
import { type Input, startsWith } from "./input.ts";

const repack = (packer: string): string =>
  `This is packed with ${packer}. Unpack it, or use gzip or zip.`;
const SPSS =
  "This is an SPSS file. In SPSS choose File, Save As, CSV or Excel, with value labels in place of codes.";
const STATA = "This is a Stata file. In Stata, use export delimited to write it as CSV.";
const SAS = "This is a SAS file. In SAS, use PROC EXPORT to write it as CSV.";
const PICKLE = "This is a Python pickle, which is not safe to open. Export it as .npz or CSV.";
const OUTLOOK = "This is an Outlook mailbox. Export it as mbox or CSV, or its messages as .eml.";
const R_TEXT = "This is an R data file in R's text form. Save it again without ascii = TRUE.";

/** Kinds of file that are not read, by their first bytes. */
const BY_MAGIC: [magic: string, cure: string][] = [
  [
    "\xd0\xcf\x11\xe0",
    "This is an old or password-protected Office file. Save it as .docx or .xlsx, with no password.",
  ],
  ["7z\xbc\xaf", repack("7-Zip")],
  ["Rar!\x1a", repack("RAR")],
  ["\x28\xb5\x2f\xfd", repack("Zstandard")],
  ["\x04\x22\x4d\x18", repack("LZ4")],
  ["\x80\x04\x95", PICKLE],
  ["\x80\x05\x95", PICKLE],
  ["ARROW1", "This is an Arrow or Feather file. Export it as Parquet or CSV."],
  ["SQLite format 3", "This is a database. Export its table as CSV."],
  ["\0\x01\0\0Standard ", "This is an Access database. Export its table as CSV or Excel."],
  ["!BDN", OUTLOOK],
  ["MATLAB ", "This is a MATLAB file. Export the matrix with writematrix, or as MatrixMarket."],
  ["$FL2", SPSS],
  ["$FL3", SPSS],
  ["<stata_dta>", STATA],
  [`${"\0".repeat(12)}\xc2\xea\x81\x60`, SAS],
  ["HEADER RECORD*******LIB", SAS],
  ["RDA2\nA\n", R_TEXT],
  ["RDA3\nA\n", R_TEXT],
  ["\x0b\x0e\x0a\x0c", "This is a file of R's qs package. Save the object with saveRDS."],
];

/** And those whose first bytes say too little, or are another kind's. */
const BY_NAME: [name: RegExp, cure: string][] = [
  [
    /\.h5ad$/i,
    "This is an AnnData file. Write its counts with scipy.io.mmwrite, with lists of its genes and cells.",
  ],
  [/\.biom$/i, "This is a BIOM file in HDF5. Convert it with biom convert --to-tsv."],
  [
    /\.qza$/i,
    "This is a QIIME 2 artifact. Export its table with qiime tools export, then biom convert --to-tsv.",
  ],
  [/\.msg$/i, "This is a message in Outlook's own format. Save it as .eml or as text."],
  [/\.olm$/i, OUTLOOK],
  [/\.xlsb$/i, "This is a binary Excel workbook. Save it as .xlsx or CSV."],
  [/\.numbers$/i, "This is a Numbers spreadsheet. Export it as Excel or CSV."],
  [/\.pages$/i, "This is a Pages document. Export it as Word or PDF."],
  [/\.(mobi|azw3?)$/i, "This is a Kindle book. Give it as EPUB or PDF."],
  [
    /\.(nvpx?|mx\d\d|mqda|atlproj\d*)$/i,
    "This is a project of NVivo, MAXQDA or ATLAS.ti. Export its documents, as Word or text files.",
  ],
  [/\.dta$/i, STATA],
  [/\.(pkl|pickle|joblib)$/i, PICKLE],
  [/\.fst$/i, "This is a file of R's fst package. Save the table with saveRDS."],
];

function cureFor({ name, head }: Input): string | undefined {
  const start = String.fromCharCode(...head.subarray(0, 300));
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what marks a binary file
  const named = /[\0-\x08\x1a]/.test(start) && BY_NAME.find(([pattern]) => pattern.test(name));
  if (named) return named[1];
  if (/\.xls$/i.test(name) && /^(\xef\xbb\xbf)?\s*</.test(start))
    return "This is a web page with the name of a workbook. Open it in Excel, and save it as .xlsx or CSV.";
  if (/\.g(doc|sheet)$/i.test(name))
    return "This is only a link to Google Drive. Download the file itself, as .docx or .xlsx.";
  if (/^A\r?\n[23]\r?\n\d{6}\r?\n\d{6}\r?\n/.test(start)) return R_TEXT;
  if (/^.{40}ASCII SPSS PORT FILE/s.test(start)) return SPSS;
  if (startsWith(head, "\x89HDF"))
    return "This is an HDF5 file. Export it as MatrixMarket or .npz. From Cell Ranger, give the folder with matrix.mtx.";
  return BY_MAGIC.find(([magic]) => startsWith(head, magic))?.[1];
}

/** Refuses a kind of file that is known and not read, with the way to one that is. */
export function refuseForeign(input: Input): void {
  const cure = cureFor(input);
  if (cure) throw new InputError(cure, { file: input.name });
}
