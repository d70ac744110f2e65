import type { EarlierAnswer } from "../../shared/codes.ts";
import type { Corpus, Tokenizing } from "../../shared/corpus.ts";
import type { Project } from "../../shared/project.ts";
import type { Shares } from "../../shared/shares.ts";

/** What coding needs of a project. */
export interface Material {
  corpus: Corpus;
  tokenizing: Tokenizing | null;
  shares: Shares | null;
  topics: number;
  earlier: EarlierAnswer[];
  /** Whether the built-in word vectors suit it. */
  vectors: boolean;
  /** Other documents, to be coded as the project's are, and in their place. */
  others?: { corpus: Corpus; shares: Shares };
}

export function materialOf(project: Project & { corpus: Corpus }): Material {
  const { corpus, tokenizing, shares, fit, coding } = project;
  return {
    corpus: { ...corpus, documentIds: [], titles: null, metadata: [] },
    tokenizing,
    shares,
    topics: fit.model.ids.length,
    earlier: coding?.earlier ?? [],
    vectors: (tokenizing?.language ?? "en") === "en",
  };
}
