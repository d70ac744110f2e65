import type { OptionTable, Values } from "./option.ts";

export const SEED_OPTION = {
  kind: "integer",
  flag: "seed",
  label: "Seed",
  help: "The same seed gives the same result, with any number of threads.",
  min: 0,
  max: 2 ** 32 - 1,
  default: 1,
} as const;

export const THREADS_OPTION = {
  kind: "integer",
  flag: "threads",
  label: "Threads",
  help: "By default, one for each core, up to 16.",
  min: 1,
  max: 64,
  default: null,
} as const;

export const FIT_OPTIONS = {
  preset: {
    kind: "choice",
    flag: "preset",
    label: "Effort",
    help: "fast takes seconds; best takes longer and predicts best, often with hundreds of narrow topics; paper follows the published recipe.",
    choices: ["fast", "best", "paper"],
    default: "fast",
  },
  model: {
    kind: "choice",
    flag: "model",
    label: "Model",
    help: "The Sparse Boltzmann Machine, or a Replicated Softmax baseline: dense, with the same mask, or pruned.",
    choices: ["sbm", "rs", "rs-sfc", "rs-pruned"],
    default: "sbm",
  },
  topics: {
    kind: "integer",
    flag: "topics",
    label: "Topics",
    help: "About how many topics to find. By default, as many as the documents bear out.",
    min: 1,
    max: 1000,
    default: null,
  },
  vectors: {
    kind: "choice",
    flag: "vectors",
    label: "Word vectors",
    help: "auto uses the vectors that you gave, or the built-in ones for English; none learns from the counts alone.",
    choices: ["auto", "none"],
    default: "auto",
  },
  units: {
    kind: "integer",
    flag: "units",
    label: "Hidden units",
    help: "For the rs and rs-pruned models. By default, as many as the structure has.",
    min: 1,
    max: 2000,
    default: null,
  },
  levels: {
    kind: "integer",
    flag: "levels",
    label: "Levels",
    help: "Find topics with the paper's latent tree, this many levels above the words. The paper has 2.",
    min: 1,
    max: 8,
    default: null,
  },
  islandSize: {
    kind: "integer",
    flag: "island-size",
    label: "Island size",
    help: "Find topics with the paper's latent tree, in groups of at most this many. The paper has 15.",
    min: 3,
    max: 50,
    default: null,
  },
  share: {
    kind: "number",
    flag: "share",
    label: "Share of words",
    help: "The share of all words that each topic is connected to. By default as many as it needs, and 0.2 in the paper.",
    min: 0,
    max: 1,
    default: null,
  },
  epochs: {
    kind: "integer",
    flag: "epochs",
    label: "Epochs",
    help: "Passes over the documents; 0 gives the untrained start. By default, derived from the corpus.",
    min: 0,
    max: 1000,
    default: null,
  },
  seed: SEED_OPTION,
} as const satisfies OptionTable;

export type FitOptions = Values<typeof FIT_OPTIONS>;

/** How the structure is found: by factorising the whole corpus, or as the paper does. */
export type Learner = "factors" | "latent-tree";

/** The paper's preset, its baselines and the settings of its latent tree all ask for that tree. */
export function learnerFor({ preset, model, levels, islandSize }: FitOptions): Learner {
  const paper = preset === "paper" || model !== "sbm" || levels !== null || islandSize !== null;
  return paper ? "latent-tree" : "factors";
}

/** The paper's structure knows the counts alone. */
export function takesVectors(options: FitOptions): boolean {
  return options.vectors === "auto" && learnerFor(options) === "factors";
}

export const EVALUATE_OPTIONS = {
  estimator: {
    kind: "choice",
    flag: "estimator",
    label: "Estimator",
    help: "Anneal in the document length, or with the paper's far slower schedule. By default small models are enumerated and the rest use length.",
    choices: ["length", "paper"],
    default: null,
  },
  runs: {
    kind: "integer",
    flag: "runs",
    label: "Annealing runs",
    help: "More runs narrow the interval.",
    min: 1,
    max: 100_000,
    default: null,
  },
  seed: SEED_OPTION,
} as const satisfies OptionTable;

export type EvaluateOptions = Values<typeof EVALUATE_OPTIONS>;

export const STAGE_LABELS = {
  structure: "Finding topics",
  train: "Learning their words",
  evaluate: "Checking the model",
} as const;
