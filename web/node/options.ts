import {
  CONTRAST_OPTIONS,
  EFFECT_OPTIONS,
  FILTER_OPTIONS,
  GROUPING_OPTIONS,
  PICKING_OPTIONS,
} from "../../shared/filter-options.ts";
import { FIT_OPTIONS, SEED_OPTION, THREADS_OPTION } from "../../shared/fit-options.ts";
import { textOption } from "../../shared/option.ts";
import { READ_OPTIONS } from "../../shared/read-options.ts";
import { REPORT_OPTIONS, TOPIC_OPTION } from "../../shared/report-options.ts";
import { THEMES_OPTION } from "../../shared/theme-options.ts";
import { VOCABULARY_OPTIONS } from "../../shared/vocabulary-options.ts";
import { SAMPLES, type Sample } from "../documents/samples.ts";
import { RERUNS_OPTION } from "../jobs/reruns.ts";
import { PARTS } from "../saved/withhold.ts";

// The options that a command and the library's function of the same name share.

/** The flags of every command that learns topics. */
export const LEARNING_OPTIONS = {
  validation: textOption(
    "validation",
    "Validation",
    "Documents with the same vocabulary. Without them, a share is held out.",
  ),
  ...FIT_OPTIONS,
  vectors: textOption(
    "vectors",
    "Word vectors",
    "A word2vec, GloVe or fastText file, in place of the built-in English vectors; or none, to learn from the counts alone.",
  ),
  embeddings: textOption(
    "embeddings",
    "Embeddings",
    "A .npy file with a row of floats for each document, in the order read, from any encoder.",
  ),
  threads: THREADS_OPTION,
  ...VOCABULARY_OPTIONS,
  drop: textOption(
    "drop",
    "Dropped words",
    "Words to leave out of the model, separated by commas.",
  ),
  ...READ_OPTIONS,
  ...PICKING_OPTIONS,
};

export const SUBJECT_OPTIONS = {
  themes: THEMES_OPTION,
  ...FILTER_OPTIONS,
  threads: THREADS_OPTION,
};

export const GROUPED_OPTIONS = { ...GROUPING_OPTIONS, ...SUBJECT_OPTIONS };

const { adjust, reference, by, codes } = EFFECT_OPTIONS;
const STUDY_OPTIONS = { ...GROUPED_OPTIONS, cluster: CONTRAST_OPTIONS.cluster, codes };
const { per: _per, ...UNBINNED_OPTIONS } = STUDY_OPTIONS;

/** Of each question that sets shares against a column. */
export const QUESTION_OPTIONS = {
  trends: { ...STUDY_OPTIONS, by },
  contrast: { ...CONTRAST_OPTIONS, adjust, ...STUDY_OPTIONS },
  effects: { adjust, reference, ...UNBINNED_OPTIONS },
  outcome: UNBINNED_OPTIONS,
  wording: {
    topic: TOPIC_OPTION,
    code: textOption("code", "Code", "The name of a code, in place of --topic."),
    ...CONTRAST_OPTIONS,
    ...GROUPED_OPTIONS,
  },
};

export const SEARCH_OPTIONS = {
  topics: textOption(
    "topics",
    "Numbers of topics",
    "The numbers to try, separated by commas. By default, some on both sides of the model's own.",
  ),
  reruns: {
    ...RERUNS_OPTION,
    help: "Measure each model's stability from this many more runs.",
    default: 1,
  },
  threads: THREADS_OPTION,
};

export const REPORTING_OPTIONS = {
  ...SUBJECT_OPTIONS,
  without: textOption(
    "without",
    "Left out",
    `What to leave out, separated by commas: ${PARTS.join(", ")}.`,
  ),
  ...REPORT_OPTIONS,
  ...GROUPING_OPTIONS,
  ...CONTRAST_OPTIONS,
  adjust,
  by,
};

export const QUOTING_OPTIONS = {
  kind: {
    kind: "choice",
    flag: "kind",
    label: "Which documents",
    help: "Which of a topic's documents to show.",
    choices: Object.keys(SAMPLES) as Sample[],
    default: "best",
  },
  count: {
    kind: "integer",
    flag: "count",
    label: "How many",
    help: "How many to show.",
    min: 1,
    max: 10_000,
    default: 10,
  },
  seed: SEED_OPTION,
  ...SUBJECT_OPTIONS,
} as const;
