import { computed, signal } from "@preact/signals";
import type { Coding } from "../../../shared/codes.ts";
import type { Corpus } from "../../../shared/corpus.ts";
import { resolveOptions } from "../../../shared/option.ts";
import type { Project } from "../../../shared/project.ts";
import { READ_OPTIONS } from "../../../shared/read-options.ts";
import { knownTo, nameFor } from "../../../shared/reading.ts";
import { plural } from "../../base/wording.ts";
import { adopted, withOthers } from "../../codes/carry.ts";
import { isSheetFor, type SheetRows } from "../../codes/sheet.ts";
import { type SheetKind, takeSheet } from "../../codes/take.ts";
import { parseCodebook } from "../../editing/codebook.ts";
import { blankFile, codedFile, type WorkbookWriter } from "../../exports/coded.ts";
import { download } from "../../exports/download.ts";
import type { Source } from "../../formats/bytes/input.ts";
import { documentSharesFor } from "../../jobs/measure.ts";
import { wordCodeNotice } from "../../notices/codes.ts";
import { isSaved } from "../../saved/marks.ts";
import type { Saved } from "../../saved/schema.ts";
import { attempt, report } from "../messages.ts";
import { project } from "../project/project.ts";
import { fileWorker, measurer } from "../workers.ts";
import { codingOf, recode, writeLines } from "./editing.ts";
import { learnFor } from "./machine.ts";

// Codebooks, sheets and further documents, on their way in and out.

export const inWorkbook: WorkbookWriter = (sheets) => fileWorker.run("workbook", sheets);

export async function saveCoded(open: Project, kind: "xlsx" | "csv"): Promise<void> {
  const file = await attempt("Exporting", () =>
    codedFile(open, kind === "xlsx" ? inWorkbook : undefined),
  );
  if (file) download(file, `${open.name} coded`, kind);
}

export async function saveSample(open: Project, documents: number[]): Promise<void> {
  const file = await attempt("Exporting", () => blankFile(open, documents, inWorkbook));
  if (file) download(file, `${open.name} sample`, "xlsx");
}

/** Takes over another project's codebook, with what it has learned. */
export function adoptCodes(other: Saved): void {
  if (other.kind !== "topics" || !other.fit) report(new Error(`“${other.name}” has no codes.`));
  else
    recode(
      `Take the codes of ${other.name}`,
      (coding, corpus) => adopted(coding, corpus, other),
      `Took the codes of “${other.name}”, with its answers.`,
    );
}

/** A codebook's text, or a project that has one. */
export async function importCodes([source]: Source[]): Promise<void> {
  await attempt("Reading", async () => {
    if (await isSaved(source.name, source.blob))
      return adoptCodes(await fileWorker.run("open", source));
    const lines = parseCodebook(await fileWorker.run("text", source), source.name);
    writeLines(`Import ${source.name}`, lines, `Imported ${plural(lines.length, "code")}.`);
  });
}

function take(kind: SheetKind, sheet: SheetRows): void {
  const open = project.value as Project;
  const { coding, notices } = takeSheet(open.corpus as Corpus, codingOf(open), kind, sheet);
  const said = notices.map(wordCodeNotice).join(" ");
  if (coding === codingOf(open)) throw new Error(said);
  recode(`Take the answers in ${sheet.file}`, () => coding, said);
}

export async function importSheet(kind: SheetKind, [source]: Source[]): Promise<void> {
  await attempt("Reading", async () => take(kind, await fileWorker.run("sheet", source)));
}

const lastOthers = signal<{ codes: Coding["codes"]; coded: Project; notices: string[] } | null>(
  null,
);

/** Further documents with their codes, while the project's are as they were then. */
export const others = computed(() =>
  lastOthers.value?.codes === project.value?.coding?.codes ? lastOthers.value : null,
);

export async function codeOthers(sources: Source[]): Promise<void> {
  const open = project.value as Project;
  await attempt("Coding", async (hooks) => {
    const request = { sources, options: resolveOptions(READ_OPTIONS, {}), ...knownTo(open) };
    const reading = await fileWorker.run("read", request, hooks);
    const { corpus, notices } = reading;
    const { offsets, units, values, lengths } = await documentSharesFor(
      measurer(hooks),
      open,
      corpus,
    );
    const read = { corpus, shares: { offsets, units, values, lengths } };
    const coded = { ...withOthers(open, read, await learnFor(open, read)), name: nameFor(reading) };
    lastOthers.value = { codes: codingOf(open).codes, coded, notices };
  });
}

/** A file of more bytes than this is no codebook. */
const LARGEST = 20_000;

/** Takes files that were dropped on one of the views of Codes. False if they are not for it. */
export async function receiveCodes(view: string, files: Source[]): Promise<boolean> {
  const [{ name, blob }] = files;
  const coding = codingOf(project.value as Project);
  const table = files.length === 1 && coding.codes.length > 0 && /\.(csv|tsv|xlsx)$/i.test(name);
  const sheet = table && (await fileWorker.run("sheet", files[0]).catch(() => null));
  if (sheet && isSheetFor(sheet, coding)) take(view === "check" ? "checks" : "answers", sheet);
  else if (view === "hand-in") await codeOthers(files);
  else if (files.length === 1 && /\.txt$/i.test(name) && blob.size <= LARGEST)
    await importCodes(files);
  else return false;
  return true;
}
