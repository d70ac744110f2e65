import * as v from "valibot";
import { InputError } from "../../shared/errors.ts";
import { FIT_OPTIONS } from "../../shared/fit-options.ts";
import { ORIGIN } from "../../shared/model.ts";
import { resolveOptions } from "../../shared/option.ts";
import { createProject, type Project } from "../../shared/project.ts";
import { VOCABULARY_OPTIONS } from "../../shared/vocabulary-options.ts";
import { gather, inflate } from "../formats/bytes/input.ts";
import { themesOf } from "../topics/themes.ts";
import { DEFAULT_RELEVANCE, rankWords } from "../topics/words.ts";
import { fromBase64, toBase64 } from "./base64.ts";
import { validate } from "./schema.ts";

// A model's outline in a URL's fragment; docs/format.md describes it.

const VERSION = 1;
const WORDS = 8;
const LARGEST = 5_000_000;

const integers = v.array(v.pipe(v.number(), v.integer()));
const Outline = v.object({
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

export async function encodeLink({ name, fit, annotations }: Project): Promise<string> {
  const { model, statistics } = fit;
  const tops = annotations.map((_, topic) => rankWords(fit, topic, DEFAULT_RELEVANCE, WORDS));
  // Words are numbered as they first come, which makes the steps small.
  const used = [...new Set(tops.flat().map((at) => model.words[at]))];
  const position = new Map(used.map((word, i) => [word, i]));
  const place = (at: number): number => position.get(model.words[at]) as number;
  for (const top of tops) top.sort((a, b) => place(a) - place(b));
  const outline: v.InferOutput<typeof Outline> = {
    name,
    vocabulary: used.map((word) => model.vocabulary[word]),
    totals: used.map((word) => Math.round(4 * Math.log(statistics.wordTotals[word] + 1))),
    parents: Array.from(model.parent, (parent, topic) => topic - parent),
    links: Array.from(model.linkWeight, (weight) => Number(weight.toPrecision(2))),
    themes: [...themesOf(fit).of],
    prevalence: Array.from(statistics.prevalence, (share) => Math.round(1000 * share)),
    correlation: Array.from(statistics.correlation, (r) => Math.round(100 * r)),
    coherence: Array.from(statistics.coherence, (npmi) => Math.round(100 * npmi)),
    names: annotations.map((annotation) => annotation.name),
    hidden: annotations.flatMap((annotation, topic) => (annotation.hidden ? [topic] : [])),
    steps: tops.map((top) => top.map((at, i) => place(at) - (i > 0 ? place(top[i - 1]) : 0))),
    weights: tops.map((top) => top.map((at) => Math.round(50 * model.weights[at]))),
    skeleton: tops.map((top) =>
      top.reduce((bits, at, i) => bits | (model.origin[at] === ORIGIN.skeleton ? 1 << i : 0), 0),
    ),
  };
  const packed = new Blob([JSON.stringify(outline)])
    .stream()
    .pipeThrough(new CompressionStream("gzip"));
  const text = toBase64(new Uint8Array(await new Response(packed).arrayBuffer()));
  return `${VERSION}.${text.replace(/[+/=]/g, (char) => ({ "+": "-", "/": "_" })[char] ?? "")}`;
}

function expand(outline: v.InferOutput<typeof Outline>): Project {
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
  const project = createProject({
    name: outline.name,
    corpus: null,
    posteriors: null,
    tokenizing: null,
    choice: { options: resolveOptions(VOCABULARY_OPTIONS), dropped: [] },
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
      options: resolveOptions(FIT_OPTIONS),
      curve: [],
      heldOut: new Uint32Array(),
      validation: null,
      stopped: false,
      notices: [],
      seconds: { structure: 0, train: 0, evaluate: 0 },
    },
  });
  const hidden = new Set(outline.hidden);
  return {
    ...project,
    sketch: true,
    annotations: outline.names.map((name, topic) => ({
      name,
      note: "",
      hidden: hidden.has(topic),
    })),
  };
}

export async function decodeLink(text: string): Promise<Project> {
  const [, version, body] = /^([1-9]\d*)\.(.*)$/s.exec(text) ?? [];
  if (Number(version) > VERSION)
    throw new InputError(
      "This link was made by a newer Espalier. Open it there, or update this one.",
    );
  try {
    async function* bytes(): AsyncIterable<Uint8Array> {
      yield fromBase64(body.replaceAll("-", "+").replaceAll("_", "/"));
    }
    const json = new TextDecoder().decode(await gather(inflate(bytes(), "gzip", "link"), LARGEST));
    const project = validate(expand(v.parse(Outline, JSON.parse(json))));
    if (typeof project === "string") throw new Error(project);
    return project as Project;
  } catch {
    throw new InputError(
      "This link is damaged or cut short. Ask for it again, and copy all of it.",
    );
  }
}
