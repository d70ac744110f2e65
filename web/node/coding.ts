import type { Category } from "../../shared/changes.ts";
import type { Coding } from "../../shared/codes.ts";
import type { Corpus } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import { textOption } from "../../shared/option.ts";
import type { Project } from "../../shared/project.ts";
import { requireCodes } from "../codes/columns.ts";
import { nextToAnswer, sampleOrder } from "../codes/review.ts";
import { SHEET_KINDS, type SheetKind } from "../codes/take.ts";
import { checkCodebook } from "../editing/codebook.ts";
import type { CodingEdit } from "../jobs/code.ts";
import { readSheet } from "../jobs/read.ts";
import { openFile } from "./disk.ts";
import { openModel, readCodebook } from "./open.ts";

export const CODING_OPTIONS = {
  codebook: textOption(
    "codebook",
    "Codebook",
    "A file whose lines, “Name: word, a phrase”, become the codes; or a model, whose codes come with its answers.",
  ),
  answers: textOption(
    "answers",
    "Answers",
    "A .csv or .xlsx with a column id and a column of 1, 0 or nothing for each code, to learn from.",
  ),
  checks: textOption(
    "checks",
    "Check",
    "The same for the sample that review --sample drew. It teaches nothing.",
  ),
  second: textOption("second-coder", "Second coder", "Another person's answers, for Cohen's κ."),
};

const size = (flag: string, label: string, help: string) =>
  ({ kind: "integer", flag, label, help, min: 1, max: 1_000_000, default: null }) as const;

export const REVIEW_OPTIONS = {
  next: size("next", "Next", "So many unanswered documents: those whose answers would teach most."),
  sample: size("sample", "Sample", "So many unanswered documents, drawn at random for a check."),
};

/** Each sheet is a path. */
export interface CodingFiles extends Partial<Record<SheetKind, string | null>> {
  /** A codebook, a model that has one, or the path of either. */
  codebook?: string | Category[] | Project | null;
}

export async function codingEditFrom({ codebook, ...paths }: CodingFiles): Promise<CodingEdit> {
  const edit: CodingEdit = {};
  if (typeof codebook === "string")
    edit.codebook = /\.espalier$/i.test(codebook)
      ? await openModel(codebook)
      : await readCodebook(codebook);
  else if (codebook) edit.codebook = Array.isArray(codebook) ? checkCodebook(codebook) : codebook;
  for (const kind of SHEET_KINDS) {
    const path = paths[kind];
    if (typeof path === "string") edit[kind] = await readSheet(await openFile(path));
  }
  return edit;
}

export function toReview(
  project: Project,
  { next, sample }: Record<"next" | "sample", number | null>,
): number[] {
  requireCodes(project);
  const [corpus, coding] = [project.corpus as Corpus, project.coding as Coding];
  if (next !== null && sample === null) return nextToAnswer(corpus, coding, next);
  if (sample !== null && next === null) return sampleOrder(corpus, coding).slice(0, sample);
  throw new InputError(
    "Ask for the next documents to answer, or for a sample to check: --next 10 or --sample 200.",
  );
}
