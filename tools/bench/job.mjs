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
  warmUp,
} from "../../build/node/internals.js";
import { peakMegabytes } from "./common.mjs";

const {
  train,
  vocab,
  valid,
  test,
  threads,
  binary,
  rehearse,
  warm = Boolean(rehearse),
  options = {},
} = JSON.parse(process.argv[2]);
const clock = () => performance.now() / 1000;

const start = clock();
const engine = await loadEngine({ threads, binary });
const { corpus } = await read([train, vocab]);
const validation = valid ? (await read([valid, vocab])).corpus : null;
const { words } = selectWords({ corpus, options: resolveOptions(VOCABULARY_OPTIONS, options) });
const readSeconds = clock() - start;

// As on the page; otherwise the compiler's work would count as the engine's.
if (warm) await warmUp(engine, null, {});
if (rehearse) engine.rehearseThreads(rehearse);
const mark = () => ({ wall: clock(), ...engine.rehearsal() });
const marks = { start: mark() };
const onEvent = ({ kind, stage }) => {
  if (kind === "progress") marks[stage] ??= mark();
};
const result = await fit(
  engine,
  { corpus, words, validation, options: resolveOptions(FIT_OPTIONS, options) },
  { onEvent },
);
marks.end = mark();
const between = (...names) => {
  const [wall, work, span] = ["wall", "work", "span"].map((key) =>
    names.reduce((sum, [from, to]) => sum + marks[to][key] - marks[from][key], 0),
  );
  // Time outside the engine's parallel loops is serial, whether in the engine or in script.
  return { wall, serial: wall - work, spread: wall - work + span };
};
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
    total: readSeconds + marks.end.wall - marks.start.wall,
    megabytes,
    perplexity: scored.perplexity,
    trusted: scored.trusted,
    units: result.fit.model.unitBias.length,
    rehearsal: rehearse && {
      structure: between(["structure", "train"]),
      train: between(["start", "structure"], ["train", "evaluate"]),
      evaluate: between(["evaluate", "end"]),
    },
  }),
);
