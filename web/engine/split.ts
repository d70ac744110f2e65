import { randomLcg } from "d3";
import { InputError } from "../../shared/errors.ts";
import type { FitRequest } from "../../shared/fit.ts";
import { distinctRows, fingerprints } from "../base/repeats.ts";
import { plural } from "../base/wording.ts";
import { filledRows, loadDocuments } from "./documents.ts";
import type { Own } from "./run.ts";
import type { EngineCounts, TopicsEngine } from "./topics-module.ts";

/** A fit's documents, in the engine. */
export interface Split {
  vocabulary: string[];
  all: EngineCounts;
  training: EngineCounts;
  /** The rows of the corpus that those are. */
  trained: Uint32Array;
  /** The same as `training` if there are too few to hold any out. */
  validation: EngineCounts;
  heldOut: Uint32Array;
  /** How many documents were left out of both, as repeats. */
  copies: number;
}

const FEWEST_TO_SPLIT = 20;

/**
 * Holds out a twentieth of the documents, but 50 to 1,000 of them and at most a tenth. They go by
 * their words and not by the seed, so that every run on much the same corpus learns from much the
 * same documents, and a text's repeats stay on its side.
 */
function holdOut(
  rows: Uint32Array,
  keys: Float64Array,
): { kept: Uint32Array; heldOut: Uint32Array } {
  if (rows.length < FEWEST_TO_SPLIT) return { kept: rows, heldOut: new Uint32Array() };
  const wanted = Math.round(Math.min(1000, Math.max(50, rows.length / 20), rows.length / 10));
  const bound = Float64Array.from(rows, (row) => keys[row]).sort()[wanted];
  return {
    kept: rows.filter((row) => keys[row] >= bound),
    heldOut: rows.filter((row) => keys[row] < bound),
  };
}

export async function loadSplit(
  engine: TopicsEngine,
  own: Own,
  request: FitRequest,
): Promise<Split> {
  const { corpus, options } = request;
  const vocabulary = Array.from(request.words, (word) => corpus.vocabulary[word]);
  const all = await loadDocuments(engine, own, corpus, vocabulary);
  const filled = filledRows(all);
  if (filled.length < 2) {
    throw new InputError(
      `Only ${plural(filled.length, "document")} has any of the chosen words. Add documents` +
        (corpus.texts ? ", or split long texts into passages." : "."),
    );
  }
  const keys = fingerprints(corpus);
  const distinct = distinctRows(corpus.counts, keys, filled);
  const copies = filled.length - distinct.length;
  const learning = (rows: Uint32Array): Pick<Split, "training" | "trained"> => {
    const random = randomLcg(options.seed / 2 ** 32);
    const trained = rows.filter((_, i) => random() < (request.sample ?? 1) || i === 0);
    return { training: own(all.select(trained)), trained };
  };
  if (!request.validation) {
    const { kept, heldOut } = holdOut(distinct, keys);
    const { training, trained } = learning(kept);
    const validation = heldOut.length > 0 ? own(all.select(heldOut)) : training;
    return { vocabulary, all, training, trained, validation, heldOut, copies };
  }
  const given = await loadDocuments(engine, own, request.validation, vocabulary);
  const checked = filledRows(given);
  if (checked.length === 0)
    throw new InputError("No validation document has a word of the model. Check their vocabulary.");
  return {
    vocabulary,
    all,
    ...learning(distinct),
    validation: own(given.select(checked)),
    heldOut: new Uint32Array(),
    copies,
  };
}
