import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "d3";
import { read } from "../../build/node/api.js";
import { run, say, which } from "../setup/shell.mjs";
import { condaPackage } from "../setup/toolchain.mjs";
import { SCRATCH } from "./common.mjs";

const TRAINING = { "num-iterations": 1000, "optimize-interval": 10 };

/** A function that runs a MALLET command with some flags; nothing, with a notice, if it is missing. */
export function findMallet() {
  let [program, env] = [which("mallet"), process.env];
  try {
    if (!program) {
      const folder = join(condaPackage("mallet"), "bin");
      [program, env] = [join(folder, "mallet"), { ...env, PATH: `${folder}:${env.PATH}` }];
    }
  } catch {
    program = undefined;
  }
  if (!program || !existsSync(program))
    return void say("MALLET is missing, so it is skipped. Install conda-forge's mallet.");
  return (command, flags) =>
    run(
      [program, command, ...Object.entries(flags).flatMap(([flag, x]) => [`--${flag}`, `${x}`])],
      { env, stdio: "ignore" },
    );
}

/** Imports a corpus's tokens of the words in `vocabulary`, and says which documents have any. */
function importCorpus(mallet, name, corpus, vocabulary, flags = {}) {
  const { documents, offsets, ids, values } = corpus.counts;
  const places = new Map(vocabulary.map((word, place) => [word, place]));
  const rows = range(documents).map((d) =>
    range(offsets[d], offsets[d + 1])
      .filter((at) => places.has(corpus.vocabulary[ids[at]]))
      .map((at) => `w${places.get(corpus.vocabulary[ids[at]])} `.repeat(values[at]))
      .join(""),
  );
  const [input, output] = ["txt", "mallet"].map((type) => join(SCRATCH, `${name}.${type}`));
  writeFileSync(input, rows.map((row, d) => `${d} x ${row}\n`).join(""));
  mallet("import-file", { input, output, "keep-sequence": true, "token-regex": "\\w+", ...flags });
  return { input: output, filled: rows.map(Boolean) };
}

/**
 * The seconds that MALLET takes to train LDA with 100 topics.
 * @param {import("./common.mjs").Split} split
 * @param {number} threads
 * @returns {Promise<number | undefined>}
 */
export async function malletSeconds(split, threads) {
  const mallet = findMallet();
  if (!mallet) return undefined;
  const { corpus } = await read([split.train, split.vocab]);
  const { input } = importCorpus(mallet, split.name, corpus, corpus.vocabulary);
  say(`Timing MALLET on ${split.name}, ${threads} thread(s)`);
  const start = performance.now();
  mallet("train-topics", {
    input,
    ...TRAINING,
    "num-topics": 100,
    "random-seed": 1,
    "num-threads": threads,
  });
  return (performance.now() - start) / 1000;
}

const cellsOf = (path) =>
  readFileSync(path, "utf8")
    .split("\n")
    .filter((line) => line && !line.startsWith("#"))
    .map((line) => line.trim().split("\t"));

/**
 * Imports `corpus` and `others` once, and gives a function that learns some number of topics from
 * the first. That gives their ten words, and their shares of each of the others' documents.
 */
export function malletTopics(mallet, corpus, others, vocabulary, seed) {
  const { input } = importCorpus(mallet, "learned", corpus, vocabulary);
  const asked = others.map((other, i) =>
    importCorpus(mallet, `asked-${i}`, other, vocabulary, { "use-pipe-from": input }),
  );
  const [keys, inferencer, table] = ["keys", "inferencer", "shares"].map((name) =>
    join(SCRATCH, `mallet.${name}`),
  );
  return (topics) => {
    mallet("train-topics", {
      input,
      ...TRAINING,
      "num-topics": topics,
      "random-seed": seed,
      "num-top-words": 11,
      "output-topic-keys": keys,
      "inferencer-filename": inferencer,
    });
    return {
      words: cellsOf(keys).map(([, , words = ""]) =>
        (words.match(/\d+/g) ?? []).slice(0, 10).map((place) => vocabulary[place]),
      ),
      shares: asked.map(({ input, filled }) => {
        mallet("infer-topics", { input, inferencer, "output-doc-topics": table, "random-seed": 1 });
        return cellsOf(table).map((row, d) => (filled[d] ? row.slice(2).map(Number) : null));
      }),
    };
  };
}
