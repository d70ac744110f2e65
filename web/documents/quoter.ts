import type { Project } from "../../shared/project.ts";
import type { Study } from "../analysis/study.ts";
import type { Favoured } from "../analysis/wording.ts";
import { contextIn, patternOf, withForms } from "./mentions.ts";

/** A word in the best of its documents that spells it out, and that has not been quoted yet. */
export function quoter({
  corpus,
  tokenizing,
}: Pick<Study, "corpus"> & Pick<Project, "tokenizing">): (
  favoured: Favoured,
) => ReturnType<typeof contextIn> {
  const quoted = new Set<number>();
  return ({ word, documents }) => {
    const pattern = patternOf(withForms([word], tokenizing));
    const order = documents.toSorted((a, b) => Number(quoted.has(a)) - Number(quoted.has(b)));
    const found = order.find((d) => contextIn(corpus, d, pattern));
    if (found === undefined) return null;
    quoted.add(found);
    return contextIn(corpus, found, pattern);
  };
}
