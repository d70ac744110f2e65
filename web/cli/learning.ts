import { availableParallelism } from "node:os";
import { InputError } from "../../shared/errors.ts";
import { describeBytes, describeSeconds, estimate, jobOf } from "../../shared/estimate.ts";
import type { FitEvent, FitRequest } from "../../shared/fit.ts";
import { FIT_OPTIONS, STAGE_LABELS, THREADS_OPTION } from "../../shared/fit-options.ts";
import type { Evaluation } from "../../shared/model.ts";
import { resolveOptions, type Values } from "../../shared/option.ts";
import type { Hooks } from "../../shared/pace.ts";
import type { Project } from "../../shared/project.ts";
import { READ_OPTIONS } from "../../shared/read-options.ts";
import type { Reading } from "../../shared/reading.ts";
import { VOCABULARY_OPTIONS } from "../../shared/vocabulary-options.ts";
import { selectWords } from "../corpus/select.ts";
import { defaultThreads } from "../engine/load.ts";
import { interruption, notify, progressLine, textOption } from "./command.ts";
import { readAlike, readFiles } from "./inputs.ts";

export const VECTORS_OPTION = textOption(
  "vectors",
  "Word vectors",
  "A word2vec or GloVe file, for the interpretability score.",
);

/** The flags of every command that learns topics. */
export const LEARNING_OPTIONS = {
  validation: textOption(
    "validation",
    "Validation",
    "Documents with the same vocabulary. Without them, a share is held out.",
  ),
  ...FIT_OPTIONS,
  threads: THREADS_OPTION,
  ...VOCABULARY_OPTIONS,
  drop: textOption(
    "drop",
    "Dropped words",
    "Words to leave out of the model, separated by commas.",
  ),
  ...READ_OPTIONS,
};

export async function prepare(
  paths: string[],
  given: Values<typeof LEARNING_OPTIONS>,
): Promise<{ reading: Reading; request: FitRequest; choice: Project["choice"] }> {
  const options = resolveOptions(FIT_OPTIONS, given);
  if (options.units !== null && (options.model === "sbm" || options.model === "rs-sfc")) {
    throw new InputError(
      `--units is for --model rs and rs-pruned; ${options.model} finds its own number. Use --levels for more or fewer topics.`,
    );
  }
  const reading = await readFiles(paths, given);
  const { corpus } = reading;
  const validation = given.validation
    ? (await readAlike(given.validation, reading, given)).corpus
    : null;
  const choice = {
    options: resolveOptions(VOCABULARY_OPTIONS, given),
    dropped: given.drop?.split(",").map((word) => word.trim()) ?? [],
  };
  const selection = selectWords({ corpus, ...choice });
  const { seconds, bytes, advice } = estimate(
    jobOf(
      corpus.counts.documents,
      selection,
      options,
      given.threads ?? defaultThreads(availableParallelism()),
    ),
  );
  if (advice) throw new InputError(advice);
  notify(
    ...selection.notices,
    ...reading.offers.map(
      ({ why, option, value }) => `${why} Consider --${READ_OPTIONS[option].flag} ${value}.`,
    ),
  );
  notify(`A model should take about ${describeSeconds(seconds)} and ${describeBytes(bytes)}.`);
  return { reading, request: { corpus, words: selection.words, validation, options }, choice };
}

export function learningHooks(): Hooks<FitEvent> {
  const show = progressLine();
  return {
    signal: interruption(),
    onEvent: (event) => {
      if (event.kind === "progress") show(STAGE_LABELS[event.stage], event.fraction);
    },
  };
}

export function describeScore({
  perplexity,
  low,
  high,
  trusted,
  doubt,
  estimator,
}: Evaluation): string {
  const range = estimator === "exact" ? "exact" : `${low.toFixed(1)} to ${high.toFixed(1)}`;
  return `${perplexity.toFixed(1)} (${range})${trusted ? "" : `, not trusted. ${doubt}`}`;
}
