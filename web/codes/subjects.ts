import type { Exploration } from "../../shared/project.ts";
import { codeSubjects, type Subjects } from "../analysis/study.ts";
import { requireCodes } from "./columns.ts";
import { countCodes } from "./counts.ts";

/** A project's codes, to set against its metadata. */
export function codesAsSubjects(explored: Exploration, passes?: Uint8Array | null): Subjects {
  return {
    ...codeSubjects(requireCodes(explored), passes),
    unchecked: countCodes(explored)?.codes.some(({ state }) => state !== "checked"),
  };
}
