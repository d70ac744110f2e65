import type { Exploration } from "../../shared/project.ts";
import { codeSubjects, type Subjects } from "../analysis/study.ts";
import { requireCodes } from "./columns.ts";
import { countCodes, describeMiscounts, isUnchecked } from "./counts.ts";

/** A project's codes, to set against its metadata. */
export function codesAsSubjects(explored: Exploration, passes?: Uint8Array | null): Subjects {
  const codes = countCodes(explored)?.codes ?? [];
  return {
    ...codeSubjects(requireCodes(explored), passes),
    unchecked: codes.some(isUnchecked),
    miscounts: describeMiscounts(codes),
  };
}
