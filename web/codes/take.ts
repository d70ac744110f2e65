import type { CodeNotice, Coding } from "../../shared/codes.ts";
import type { Corpus } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import { withAnswers, withChecks, withSecondCoder } from "./coding.ts";
import { isSample } from "./review.ts";
import { answersIn, type SheetRows } from "./sheet.ts";

export const SHEET_KINDS = ["answers", "checks", "second"] as const;

export type SheetKind = (typeof SHEET_KINDS)[number];

/** Takes a sheet as answers, as the check, or as a second coder's answers. */
export function takeSheet(
  corpus: Corpus,
  coding: Coding,
  kind: SheetKind,
  sheet: SheetRows,
): { coding: Coding; notices: CodeNotice[] } {
  const refuse = (cause: string): never => {
    throw new InputError(cause, { file: sheet.file });
  };
  if (coding.codes.length === 0) refuse("There are no codes to answer for. Give a codebook first.");
  const { answers, listed, coded, strays } = answersIn(sheet, corpus, coding);
  const notices: CodeNotice[] = [
    ...(strays.length > 0 ? [{ code: "stray-columns" as const, names: strays }] : []),
    { code: answers.length > 0 ? "taken" : "nothing-taken", count: answers.length },
  ];
  if (kind === "answers")
    return { coding: answers.length > 0 ? withAnswers(coding, answers) : coding, notices };
  if (coded)
    refuse(
      "This sheet shows the machine's codes, and these must be made blind. Fill in the sheet of a sample.",
    );
  if (answers.length === 0) refuse("It holds no answer. Write 1 or 0 under each code.");
  if (kind === "second") return { coding: withSecondCoder(coding, answers), notices };
  const answered = new Set(coding.answers.map(({ document }) => document));
  const fresh = answers.filter(({ document }) => !answered.has(document));
  const before = coding.check?.answers.map(({ document }) => document) ?? [];
  const alone = isSample(corpus, coding, listed);
  const together = isSample(corpus, coding, [...before, ...listed]);
  if (fresh.length === 0 || !(alone || together))
    refuse(
      "These documents are not the random sample that Espalier drew, so they cannot stand for the rest. Draw the sample and code all of it, or give these as answers.",
    );
  // What is left of a check of other documents must not dilute the sample.
  const kept =
    together || !coding.check ? coding : { ...coding, check: { ...coding.check, answers: [] } };
  return { coding: withChecks(kept, fresh), notices };
}
