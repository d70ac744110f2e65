import type { Code } from "../../shared/codes.ts";
import { InputError } from "../../shared/errors.ts";
import type { Exploration } from "../../shared/project.ts";

/** A code's name, and 1 for each document that has it. Every document counts, however short. */
export type CodeColumn = Pick<Code, "name" | "has">;

/** In the codebook's order. Empty if there are no codes, or no documents. */
export function codeColumns(explored: Exploration): CodeColumn[] {
  return (explored.fit && explored.corpus && explored.coding?.codes) || [];
}

/** The same, for a question that cannot be answered without them. */
export function requireCodes(explored: Exploration): CodeColumn[] {
  const columns = codeColumns(explored);
  if (columns.length > 0) return columns;
  throw new InputError(
    explored.fit && explored.corpus
      ? "This model has no codes. Make them with espalier edit MODEL --codebook FILE."
      : "This copy holds no documents, so it does not say which have each code.",
  );
}
