import { newId } from "../../shared/project.ts";
import { summaryOf } from "../topics/measured.ts";
import type { Saved } from "./schema.ts";

/** What a sender may leave out. Without documents, all the others go too. */
export const PARTS = ["documents", "titles", "metadata", "texts"] as const;

export type Part = (typeof PARTS)[number];

/** A copy to send, from which the given parts are gone and not merely hidden. */
export function withhold(saved: Saved, without: readonly Part[]): Saved {
  const id = newId();
  const out = (part: Part): boolean => without.includes(part) || without.includes("documents");
  if (saved.kind === "network")
    return out("documents") ? { ...saved, id, training: null, unseen: null } : { ...saved, id };
  if (!saved.fit) return { ...saved, id };
  const { corpus, fit, tokenizing } = saved;
  const modelled = new Set(fit.model.vocabulary);
  // Word counts, rare words and phrases would all give away the texts.
  const quiet = out("texts") && {
    tokenizing: tokenizing && {
      ...tokenizing,
      phrases: tokenizing.phrases.filter((phrase) => modelled.has(phrase)),
      ...(tokenizing.forms && {
        forms: tokenizing.forms.filter((group) => modelled.has(group.split(" ")[0])),
      }),
    },
    choice: { ...saved.choice, dropped: [] },
  };
  if (!corpus || out("documents")) {
    return {
      ...saved,
      ...quiet,
      id,
      corpus: null,
      shares: null,
      summary: summaryOf(saved),
      posteriors: null,
      fit: { ...fit, heldOut: new Uint32Array() },
    };
  }
  const { documents } = corpus.counts;
  const none = new Uint8Array();
  return {
    ...saved,
    ...quiet,
    id,
    corpus: {
      counts: out("texts")
        ? { documents, words: 0, offsets: new Uint32Array(documents + 1), ids: none, values: none }
        : corpus.counts,
      vocabulary: out("texts") ? [] : corpus.vocabulary,
      texts: out("texts") ? null : corpus.texts,
      // Ids are often titles or file names.
      documentIds: out("titles")
        ? corpus.documentIds.map((_, row) => String(row + 1))
        : corpus.documentIds,
      titles: out("titles") ? null : corpus.titles,
      metadata: out("metadata")
        ? []
        : corpus.metadata.filter(({ name }) => !out("titles") || name !== "source text"),
    },
  };
}
