import type { Corpus } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import { estimate, jobOf } from "../../shared/estimate.ts";
import type { FitRequest } from "../../shared/fit.ts";
import type { FitOptions } from "../../shared/fit-options.ts";
import type { Project } from "../../shared/project.ts";
import type { Reading } from "../../shared/reading.ts";
import type { WordSelection } from "../../shared/vocabulary-options.ts";

/** All that is needed to learn a project, or to start on it again. */
export interface Plan extends Pick<Project, "name" | "tokenizing" | "choice"> {
  request: FitRequest;
  /** The estimate of its cost, in seconds. */
  expected: number;
}

/** What the user has settled on. */
export interface Settled extends Pick<Project, "name" | "choice"> {
  reading: Reading;
  selection: WordSelection;
  options: FitOptions;
  validation: Corpus | null;
  threads: number;
}

/** Refuses what cannot be learned, before any work is done. Also gives the memory that it will take. */
export function plan({
  name,
  choice,
  reading,
  selection,
  options,
  validation,
  threads,
}: Settled): Plan & { bytes: number } {
  if (options.units !== null && (options.model === "sbm" || options.model === "rs-sfc")) {
    throw new InputError(
      `--units is for --model rs and rs-pruned; ${options.model} finds its own number. Use --levels for more or fewer topics.`,
    );
  }
  const { corpus, tokenizing } = reading;
  const { seconds, bytes, advice } = estimate(
    jobOf(corpus.counts.documents, selection, options, threads),
  );
  if (advice) throw new InputError(advice);
  const request = { corpus, words: selection.words, validation, options };
  return { name, tokenizing, choice, request, expected: seconds, bytes };
}
