import * as v from "valibot";
import { type Corpus, DATE_ORDERS } from "../../shared/corpus.ts";
import { FIT_NOTICE_CODES } from "../../shared/fit.ts";
import { FIT_OPTIONS } from "../../shared/fit-options.ts";
import type { LatentTree, Model } from "../../shared/model.ts";
import type { NetworkProject } from "../../shared/network.ts";
import type { Exploration, Project } from "../../shared/project.ts";
import { type Shares, WHOLE } from "../../shared/shares.ts";
import { VECTOR_KINDS } from "../../shared/vectors.ts";
import { VOCABULARY_OPTIONS } from "../../shared/vocabulary-options.ts";
import { coding, codingFits } from "./coding-schema.ts";
import { allOf, count, floats, number, options, strings, unsigned } from "./fields.ts";
import { log, reruns } from "./log-schema.ts";
import { network, networkFits } from "./network-schema.ts";
import { report } from "./report-schema.ts";
import {
  annotations,
  explored,
  linkModel,
  mine,
  outlineFits,
  sketchFits,
  summary,
  summaryFits,
} from "./theme-schema.ts";
import { tokenizing } from "./tokenizing-schema.ts";

// What a saved project must be before the page or the engine sees it.

/** Rows whose offsets rise from 0 to the end, and whose ids rise and stay below `width`. */
function rowsFit(offsets: Uint32Array, ids: ArrayLike<number>, width: number): boolean {
  if (offsets[0] !== 0 || offsets[offsets.length - 1] !== ids.length) return false;
  for (let row = 0; row + 1 < offsets.length; row++) {
    if (offsets[row + 1] < offsets[row] || offsets[row + 1] > ids.length) return false;
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      if (ids[at] >= width || (at > offsets[row] && ids[at] <= ids[at - 1])) return false;
    }
  }
  return true;
}

function modelFits(m: Model): boolean {
  const units = m.unitBias.length;
  return (
    units > 0 &&
    m.vocabulary.length <= 65_536 &&
    allOf(m.vocabulary.length, m.wordBias, ...(m.removed ?? []).map(({ weights }) => weights)) &&
    allOf(units, m.ids, m.parent, m.linkWeight, m.offsets.subarray(1)) &&
    allOf(m.words.length, m.weights, m.origin, m.information) &&
    m.parent.every((parent, unit) => parent >= -1 && parent < unit) &&
    rowsFit(m.offsets, m.words, m.vocabulary.length)
  );
}

function hierarchyFits({ levels, unitLevel }: LatentTree, model: Model): boolean {
  const units = model.unitBias.length;
  if (unitLevel < 1 || unitLevel > levels.length || levels[0].length !== model.vocabulary.length)
    return false;
  if (unitLevel < levels.length && levels[unitLevel].length !== units) return false;
  return levels.every((level, l) => {
    const above = l === unitLevel - 1 ? units : (levels[l + 1] ?? level).length;
    return level.every((latent) => latent < above && latent >= (l === 0 ? -1 : 0));
  });
}

function countsFit({ counts, vocabulary }: Pick<Corpus, "counts" | "vocabulary">): boolean {
  return (
    allOf(counts.documents, counts.offsets.subarray(1)) &&
    allOf(counts.words, vocabulary) &&
    allOf(counts.ids.length, counts.values) &&
    rowsFit(counts.offsets, counts.ids, counts.words)
  );
}

function corpusFits(corpus: Corpus): boolean {
  const { counts, documentIds, titles, texts, metadata, vectors, embeddings } = corpus;
  const columns = metadata.map(({ values }) => values);
  return (
    allOf(counts.documents, documentIds, titles, texts, ...columns) &&
    countsFit(corpus) &&
    (!vectors || allOf(vectors.words.length * vectors.size, vectors.values)) &&
    (!embeddings || allOf(counts.documents * embeddings.size, embeddings.values))
  );
}

/** Each document's shares are of the model's units, the largest first, and sum to no more than the whole. */
function sharesFit(
  { offsets, units, values, lengths }: Shares,
  documents: number,
  width: number,
): boolean {
  if (!allOf(documents, lengths, offsets.subarray(1)) || offsets[0] !== 0) return false;
  if (!allOf(offsets[documents], units, values)) return false;
  for (let d = 0; d < documents; d++) {
    if (offsets[d + 1] < offsets[d] || offsets[d + 1] > units.length) return false;
    let left = WHOLE;
    for (let at = offsets[d]; at < offsets[d + 1]; at++) {
      left -= values[at];
      if (left < 0 || units[at] >= width || (at > offsets[d] && values[at] > values[at - 1]))
        return false;
    }
  }
  return true;
}

function projectFits({
  fit,
  corpus,
  posteriors,
  outline,
  mine: own,
  shares,
  survey,
  summary,
  validationSet,
  coding: coded,
}: Project): boolean {
  const { model, hierarchy, statistics } = fit;
  const units = model.unitBias.length;
  const documents = corpus?.counts.documents ?? 0;
  return (
    modelFits(model) &&
    (!hierarchy || hierarchyFits(hierarchy, model)) &&
    (!corpus || corpusFits(corpus)) &&
    (!validationSet || countsFit(validationSet)) &&
    outlineFits({ outline, mine: own }, model.ids) &&
    (!shares || sharesFit(shares, documents, units)) &&
    (!survey ||
      (allOf(model.words.length, survey.accounts) &&
        allOf(model.vocabulary.length, survey.reach))) &&
    (!coded || codingFits(coded, documents)) &&
    (!summary || summaryFits(summary, units)) &&
    allOf(units, statistics.prevalence, statistics.coherence) &&
    allOf(model.vocabulary.length, statistics.wordTotals) &&
    statistics.wordTotals.every((total) => total >= 0 && Number.isFinite(total)) &&
    fit.heldOut.every((row) => row < documents) &&
    (!posteriors ||
      (posteriors.topics === units &&
        posteriors.documents === documents &&
        allOf(documents, posteriors.lengths) &&
        allOf(documents * units, posteriors.codes)))
  );
}

const evaluation = v.object({
  ...v.entriesFromList(
    [
      "perplexity",
      "low",
      "high",
      "annealed",
      "floor",
      "unigramPerplexity",
      "documents",
      "runs",
      "seconds",
    ],
    number,
  ),
  trusted: v.boolean(),
  doubt: v.string(),
  estimator: v.picklist(["exact", "length", "paper"]),
});

const fit = v.object({
  model: v.object({
    vocabulary: strings,
    ...v.entriesFromList(["wordBias", "unitBias", "linkWeight", "weights", "information"], floats),
    ...v.entriesFromList(["ids", "offsets", "words"], v.instance(Uint32Array)),
    parent: v.instance(Int32Array),
    origin: v.instance(Uint8Array),
    removed: v.exactOptional(v.array(v.object({ bias: number, weights: floats }))),
  }),
  hierarchy: v.nullable(
    v.object({
      levels: v.array(v.instance(Int32Array)),
      unitLevel: count,
      logLikelihood: v.nullable(number),
    }),
  ),
  statistics: v.object({
    wordTotals: v.instance(Float64Array),
    prevalence: floats,
    coherence: floats,
    diversity: number,
  }),
  options: options(FIT_OPTIONS),
  vectors: v.optional(v.picklist(VECTOR_KINDS)),
  curve: v.array(v.object({ epoch: number, perplexity: number })),
  heldOut: v.instance(Uint32Array),
  validation: v.nullable(evaluation),
  stopped: v.boolean(),
  notices: v.array(v.object({ code: v.picklist(FIT_NOTICE_CODES), count: v.optional(count) })),
  seconds: v.object({ structure: number, train: number, evaluate: number }),
});

const directions = { size: v.pipe(count, v.minValue(1)), values: v.instance(Int8Array) };

const corpus = v.object({
  vectors: v.optional(v.object({ ...directions, words: strings })),
  embeddings: v.optional(v.object(directions)),
  counts: v.object({
    documents: count,
    words: count,
    offsets: v.instance(Uint32Array),
    ids: unsigned,
    values: unsigned,
  }),
  vocabulary: strings,
  documentIds: strings,
  titles: v.nullable(strings),
  texts: v.nullable(strings),
  metadata: v.array(
    v.object({ name: v.string(), values: strings, dateOrder: v.optional(v.picklist(DATE_ORDERS)) }),
  ),
});

const comparison = v.object({
  options: options(FIT_OPTIONS),
  sweep: v.boolean(),
  ...v.entriesFromList(["units", "connections", "coherence", "diversity", "seconds"], number),
  validation: evaluation,
  test: v.nullable(evaluation),
  paperEstimate: v.nullable(evaluation),
  topics: v.array(strings),
});

const choice = v.object({ options: options(VOCABULARY_OPTIONS), dropped: strings });

export const topics = v.object({
  ...explored,
  introduction: v.optional(v.string()),
  fit,
  corpus: v.nullable(corpus),
  shares: v.nullable(
    v.object({
      ...v.entriesFromList(["offsets", "lengths"], v.instance(Uint32Array)),
      ...v.entriesFromList(["units", "values"], v.instance(Uint16Array)),
    }),
  ),
  survey: v.nullable(v.object({ accounts: floats, reach: floats })),
  summary: v.nullable(summary),
  posteriors: v.nullable(
    v.object({
      documents: count,
      topics: count,
      codes: v.instance(Int16Array),
      lengths: v.instance(Uint32Array),
    }),
  ),
  tokenizing: v.nullable(tokenizing),
  choice,
  comparisons: v.array(comparison),
  validationSet: v.optional(v.pick(corpus, ["counts", "vocabulary"])),
  coding: v.optional(coding, null),
  reruns: v.optional(reruns, null),
  reordered: v.optional(v.boolean()),
  fileName: v.optional(v.string()),
  log: v.optional(log, () => []),
});

export type Saved = Exploration | NetworkProject;

/** The project, or else what is wrong with it. */
export function validate(value: unknown): Saved | string {
  const whole = (value as Partial<Saved> | null)?.fit !== null;
  const parsed = v.safeParse(v.variant("kind", [whole ? topics : linkModel, network]), value, {
    abortEarly: true,
  });
  if (!parsed.success) return `its ${v.getDotPath(parsed.issues[0]) ?? "content"} is not valid`;
  const saved: Saved = parsed.output;
  const fits =
    saved.kind === "network"
      ? networkFits(saved)
      : saved.fit
        ? projectFits(saved)
        : sketchFits(saved);
  return fits ? saved : "its sizes or indices do not agree";
}

/** What can change after a project is learned. The browser stores it apart, so that a change is quick. */
export type Edits = Pick<Project, "name" | "introduction"> &
  Partial<
    Pick<Project, "annotations" | "choice" | "comparisons" | "mine" | "coding" | "report" | "log">
  >;

const edits = v.object({
  name: v.string(),
  introduction: v.optional(v.string()),
  annotations: v.exactOptional(annotations),
  choice: v.exactOptional(choice),
  comparisons: v.exactOptional(v.array(comparison)),
  mine: v.exactOptional(mine),
  coding: v.exactOptional(coding),
  report: v.optional(report),
  log: v.exactOptional(log),
});

export const EDIT_KEYS: string[] = Object.keys(edits.entries);

/** Null if they are not sound. */
export function validateEdits(value: unknown): Edits | null {
  const parsed = v.safeParse(edits, value);
  return parsed.success ? parsed.output : null;
}
