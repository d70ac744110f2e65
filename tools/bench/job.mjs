// One whole job under Node: read, structure, train and evaluate. Prints its measurements as JSON.

import { read } from "../../build/node/api.js";
import {
  evaluate,
  FIT_OPTIONS,
  fit,
  loadEngine,
  resolveOptions,
  selectWords,
  VOCABULARY_OPTIONS,
} from "../../build/node/internals.js";
import { peakMegabytes } from "./common.mjs";

const { train, vocab, valid, test, threads, binary, options = {} } = JSON.parse(process.argv[2]);
const clock = () => performance.now() / 1000;

const start = clock();
const engine = await loadEngine({ threads, binary });
const { corpus } = await read([train, vocab]);
const validation = valid ? (await read([valid, vocab])).corpus : null;
const { words } = selectWords({ corpus, options: resolveOptions(VOCABULARY_OPTIONS, options) });
const readSeconds = clock() - start;

// Time outside the engine's parallel loops is serial, whether in the engine or in script.
const mark = () => ({ wall: clock(), parallel: engine.parallelSeconds() });
const marks = { structure: mark() };
const onEvent = ({ kind, stage }) => {
  if (kind === "progress") marks[stage] ??= mark();
};
const result = await fit(
  engine,
  { corpus, words, validation, options: resolveOptions(FIT_OPTIONS, options) },
  { onEvent },
);
marks.end = mark();
const serial = (from, to) =>
  from && to && 1 - (to.parallel - from.parallel) / (to.wall - from.wall);
const megabytes = peakMegabytes("self");
const scored = test
  ? await evaluate(engine, {
      fit: result.fit,
      corpus: (await read([test, vocab])).corpus,
      options: { estimator: null, runs: null, seed: 1 },
    })
  : result.fit.validation;

console.log(
  JSON.stringify({
    read: readSeconds,
    ...result.fit.seconds,
    total: marks.end.wall - start,
    megabytes,
    perplexity: scored.perplexity,
    units: result.fit.model.unitBias.length,
    serial: {
      structure: serial(marks.structure, marks.train),
      train: serial(marks.train, marks.evaluate),
      evaluate: serial(marks.evaluate, marks.end),
    },
  }),
);
