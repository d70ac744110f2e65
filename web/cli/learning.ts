import { InputError } from "../../shared/errors.ts";
import type { FitEvent } from "../../shared/fit.ts";
import { STAGE_LABELS } from "../../shared/fit-options.ts";
import type { Evaluation } from "../../shared/model.ts";
import type { Values } from "../../shared/option.ts";
import { textOption } from "../../shared/option.ts";
import { READ_OPTIONS, type ReadOptions } from "../../shared/read-options.ts";
import { knownTo, type Reading } from "../../shared/reading.ts";
import type { Hooks } from "../base/pace.ts";
import { picked } from "../documents/subset.ts";
import { threadsFor } from "../engine/node.ts";
import { ownReading, readingFrom } from "../jobs/again.ts";
import { describeBytes, describeSeconds } from "../jobs/estimate.ts";
import { type LearnOptions, settle } from "../jobs/learn.ts";
import { type Plan, plan } from "../jobs/plan.ts";
import { withNamedVectors } from "../jobs/vectors.ts";
import { openFile } from "../node/disk.ts";
import type { LEARNING_OPTIONS } from "../node/options.ts";
import { interruption, notify, progressLine } from "./command.ts";
import { readAlike, readFiles } from "./inputs.ts";

export const VECTORS_OPTION = textOption(
  "vectors",
  "Word vectors",
  "A word2vec or GloVe file, for the interpretability score.",
);

type Asked = Omit<Values<typeof LEARNING_OPTIONS>, keyof LearnOptions> & LearnOptions;

/** With no files, the documents of the model that is learned again. */
async function readingFor(paths: string[], how: ReadOptions, { from }: Asked): Promise<Reading> {
  if (paths.length > 0)
    return readFiles(paths, how, from ? { vocabularies: knownTo(from).vocabularies } : {});
  if (!from) throw new InputError("Give the files to learn from. See espalier fit --help.");
  return ownReading(from, how);
}

/** Reads the files and plans the learning, and says what the user should know first. */
export async function prepare(
  paths: string[],
  given: Asked,
): Promise<Plan & { reading: Reading; notices: string[] }> {
  const { from, reset, validation: validationFile } = given;
  const how = from && !reset && paths.length > 0 ? readingFrom(from, given) : given;
  const read = await withNamedVectors(openFile, await readingFor(paths, how, given), given);
  const reading = picked(read, given);
  const validation = validationFile ? (await readAlike(validationFile, reading, how)).corpus : null;
  const settled = await settle(reading, validation, given, threadsFor(given));
  const planned = plan({ ...settled, validationFile });
  notify(
    ...settled.selection.notices,
    ...planned.notices,
    ...reading.offers.map(
      ({ why, option, value }) => `${why} Consider --${READ_OPTIONS[option].flag} ${value}.`,
    ),
    `A model should take about ${describeSeconds(planned.expected)} and ${describeBytes(planned.bytes)}.`,
  );
  return { ...planned, reading };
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
  return `${perplexity.toFixed(1)} (${range})${trusted ? "" : `, an estimate that failed its check. ${doubt}`}`;
}
