import type { Evaluation } from "./model.ts";

/** How a model with one number of topics does. */
export interface Trial {
  /** The number that was asked for, or null for the model that is open. */
  asked: number | null;
  topics: number;
  /** Null if it was not scored, or not on the words of the others. */
  heldOut: Pick<Evaluation, "perplexity" | "low" | "high" | "trusted"> | null;
  /** The means over its topics. */
  coherence: number;
  stability: number | null;
  diversity: number;
}

export const ABOUT_SEARCH =
  "Each model is learned afresh from the same words and scored on the same held-out documents. Fit usually goes on improving with more topics, so look for where it levels off while coherence, diversity and stability still hold.";
