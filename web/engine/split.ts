import { randomLcg, shuffler } from "d3";
import { InputError } from "../../shared/errors.ts";
import type { FitRequest } from "../../shared/fit.ts";
import { plural } from "../../shared/limits.ts";
import { filledRows, loadDocuments } from "./documents.ts";
import type { Own } from "./run.ts";
import type { EngineCounts, TopicsEngine } from "./topics-module.ts";

/** A fit's documents, in the engine. */
export interface Split {
  vocabulary: string[];
  all: EngineCounts;
  training: EngineCounts;
  /** The same as `training` if there are too few to hold any out. */
  validation: EngineCounts;
  heldOut: Uint32Array;
}

const FEWEST_TO_SPLIT = 20;

/** Holds out a twentieth of the documents, but 50 to 1,000 of them and at most a tenth. */
function holdOut(rows: Uint32Array, seed: number): { kept: Uint32Array; heldOut: Uint32Array } {
  const wanted = Math.min(1000, Math.max(50, rows.length / 20), rows.length / 10);
  const count = rows.length < FEWEST_TO_SPLIT ? 0 : Math.round(wanted);
  const shuffled = shuffler(randomLcg(seed / 2 ** 32))(rows.slice());
  return { kept: shuffled.slice(count).sort(), heldOut: shuffled.slice(0, count).sort() };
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
        (corpus.texts ? ", or split long texts (--passages 200)." : "."),
    );
  }
  if (!request.validation) {
    const { kept, heldOut } = holdOut(filled, options.seed);
    const training = own(all.select(kept));
    const validation = heldOut.length > 0 ? own(all.select(heldOut)) : training;
    return { vocabulary, all, training, validation, heldOut };
  }
  const given = await loadDocuments(engine, own, request.validation, vocabulary);
  const checked = filledRows(given);
  if (checked.length === 0)
    throw new InputError("No validation document has a word of the model. Check their vocabulary.");
  return {
    vocabulary,
    all,
    training: own(all.select(filled)),
    validation: own(given.select(checked)),
    heldOut: new Uint32Array(),
  };
}
