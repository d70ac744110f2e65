import type { Corpus, Tokenizing } from "./corpus.ts";
import type { Fit } from "./fit.ts";
import type { FitOptions } from "./fit-options.ts";
import type { Evaluation } from "./model.ts";
import type { Posteriors } from "./posteriors.ts";
import type { VocabularyOptions } from "./vocabulary-options.ts";

/** What the user wrote about a topic. */
export interface Annotation {
  name: string;
  note: string;
  hidden: boolean;
}

/** One model's row in a comparison. */
export interface Comparison {
  options: FitOptions;
  /** Part of the sweep over the number of units from which RS* is chosen. */
  sweep: boolean;
  units: number;
  connections: number;
  validation: Evaluation;
  /** On test documents, where they were given; and again by the paper's estimator, where asked. */
  test: Evaluation | null;
  paperEstimate: Evaluation | null;
  coherence: number;
  diversity: number;
  seconds: number;
  /** Each unit's ten words of largest |W|. */
  topics: string[][];
}

/** An exploration: what is saved, shared and opened. Treated as immutable; an edit makes a new one. */
export interface Project {
  kind: "topics";
  id: string;
  name: string;
  fit: Fit;
  /** Null where the sender left the documents out. */
  corpus: Corpus | null;
  /** Null where the sender left the documents out, or while they are still being computed. */
  posteriors: Posteriors | null;
  /** Null for a model learned from a matrix. */
  tokenizing: Tokenizing | null;
  /** One for each topic. */
  annotations: Annotation[];
  /** How the words were chosen, so that learning again starts from the same choice. */
  choice: { options: VocabularyOptions; dropped: string[] };
  comparisons: Comparison[];
  /** True for what a link carries: only each topic's top words, so it cannot score or infer. */
  sketch: boolean;
}

export function newId(): string {
  // Not randomUUID, which pages served over plain HTTP lack.
  const random = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function createProject(
  parts: Pick<Project, "name" | "fit" | "corpus" | "posteriors" | "tokenizing" | "choice">,
): Project {
  return {
    ...parts,
    kind: "topics",
    id: newId(),
    annotations: Array.from(parts.fit.model.unitBias, () => ({
      name: "",
      note: "",
      hidden: false,
    })),
    comparisons: [],
    sketch: false,
  };
}
