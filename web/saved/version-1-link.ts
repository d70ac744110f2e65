import * as v from "valibot";
import { ORIGIN } from "../../shared/model.ts";

const integers = v.array(v.pipe(v.number(), v.integer()));
const Link = v.object({
  name: v.string(),
  vocabulary: v.array(v.string()),
  totals: integers,
  /** By topic. */
  parents: integers,
  links: v.array(v.number()),
  themes: integers,
  prevalence: integers,
  correlation: integers,
  coherence: integers,
  names: v.array(v.string()),
  hidden: integers,
  /** By topic, then word: the steps between rising positions in the vocabulary, and weights in 50ths. */
  steps: v.array(integers),
  weights: v.array(integers),
  /** Which of each topic's words are in its skeleton, a bit each. */
  skeleton: integers,
});

/** A link as the project that version 1 made of it, with stand-ins for all that it lacks. */
export function expandLink(value: unknown): object {
  const outline = v.parse(Link, value);
  const { vocabulary, steps } = outline;
  const offsets = [0];
  const words = steps.flatMap((row) => {
    offsets.push(offsets[offsets.length - 1] + row.length);
    return row.map((_, i) => row.slice(0, i + 1).reduce((sum, step) => sum + step));
  });
  const origin = Uint8Array.from(
    steps.flatMap((row, topic) =>
      row.map((_, i) =>
        (outline.skeleton[topic] >> i) & 1 ? ORIGIN.skeleton : ORIGIN.information,
      ),
    ),
  );
  const hidden = new Set(outline.hidden);
  return {
    kind: "topics",
    id: "",
    comparisons: [],
    sketch: true,
    annotations: outline.names.map((name, topic) => ({
      name,
      note: "",
      hidden: hidden.has(topic),
    })),
    name: outline.name,
    corpus: null,
    posteriors: null,
    tokenizing: null,
    choice: { options: {}, dropped: [] },
    fit: {
      model: {
        vocabulary,
        wordBias: new Float32Array(vocabulary.length),
        unitBias: new Float32Array(steps.length),
        parent: Int32Array.from(outline.parents, (back, topic) => topic - back),
        linkWeight: Float32Array.from(outline.links),
        offsets: Uint32Array.from(offsets),
        words: Uint32Array.from(words),
        weights: Float32Array.from(outline.weights.flat(), (weight) => weight / 50),
        origin,
        information: new Float32Array(words.length),
      },
      hierarchy: {
        levels: [new Int32Array(vocabulary.length).fill(-1), Int32Array.from(outline.themes)],
        unitLevel: 1,
        logLikelihood: 0,
      },
      statistics: {
        wordTotals: Float64Array.from(outline.totals, (code) => Math.round(Math.expm1(code / 4))),
        prevalence: Float32Array.from(outline.prevalence, (share) => share / 1000),
        correlation: Float32Array.from(outline.correlation, (r) => r / 100),
        coherence: Float32Array.from(outline.coherence, (npmi) => npmi / 100),
        diversity: 0,
      },
      options: {},
      curve: [],
      heldOut: new Uint32Array(),
      validation: null,
      stopped: false,
      notices: [],
      seconds: { structure: 0, train: 0, evaluate: 0 },
    },
  };
}
