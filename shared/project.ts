import type { Corpus, Tokenizing } from "./corpus.ts";
import type { Fit } from "./fit.ts";
import type { Posteriors } from "./posteriors.ts";

/** What the user wrote about a topic. */
export interface Annotation {
  name: string;
  note: string;
  hidden: boolean;
}

/** An exploration: what is saved, shared and opened. Treated as immutable; an edit makes a new one. */
export interface Project {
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
  /** True for what a link carries: only each topic's top words, so it cannot score or infer. */
  sketch: boolean;
}

export function createProject(
  parts: Pick<Project, "name" | "fit" | "corpus" | "posteriors" | "tokenizing">,
): Project {
  // Not randomUUID, which pages served over plain HTTP lack.
  const random = crypto.getRandomValues(new Uint8Array(12));
  return {
    ...parts,
    id: Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join(""),
    annotations: Array.from(parts.fit.model.unitBias, () => ({
      name: "",
      note: "",
      hidden: false,
    })),
    sketch: false,
  };
}
