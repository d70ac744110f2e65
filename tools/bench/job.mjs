// One whole job under Node: read, structure, train and evaluate. Prints its measurements as JSON.

import { read } from "../../build/node/api.js";
import {
  chooseWords,
  evaluate,
  FIT_OPTIONS,
  fitWithVectors,
  loadEngine,
  resolveOptions,
  takesVectors,
  VOCABULARY_OPTIONS,
} from "../../build/node/internals.js";
import { peakMegabytes } from "./common.mjs";

const { train, vocab, valid, test, threads, binary, options = {} } = JSON.parse(process.argv[2]);
const clock = () => performance.now() / 1000;

const start = clock();
const engine = await loadEngine({ threads, binary });
const { corpus } = await read([train, vocab]);
const validation = valid ? (await read([valid, vocab])).corpus : null;
const { words } = await chooseWords({
  informed: takesVectors(resolveOptions(FIT_OPTIONS, options)),
  corpus,
  matrix: !corpus.texts,
  options: resolveOptions(VOCABULARY_OPTIONS, options),
});
const readSeconds = clock() - start;

const fitStart = clock();
const result = await fitWithVectors(engine, {
  corpus,
  words,
  validation,
  options: resolveOptions(FIT_OPTIONS, options),
});
const fitSeconds = clock() - fitStart;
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
    total: readSeconds + fitSeconds,
    megabytes,
    perplexity: scored.perplexity,
    trusted: scored.trusted,
    units: result.fit.model.unitBias.length,
  }),
);
