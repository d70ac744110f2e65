import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { min } from "d3";
import { read } from "../../build/node/api.js";
import { run, say, which } from "../setup/shell.mjs";
import { condaPackage } from "../setup/toolchain.mjs";
import { SCRATCH, tokensOf } from "./common.mjs";

const TRAINING = { "num-iterations": 1000, "optimize-interval": 10 };

/** Runs a command, and gives each line that it logs with the second at which that came. */
async function logOf([program, ...args], env) {
  const child = spawn(program, args, { env, stdio: ["ignore", "ignore", "pipe"] });
  const log = [];
  createInterface(child.stderr).on("line", (line) =>
    log.push({ line, second: performance.now() / 1000 }),
  );
  const [status] = await once(child, "close");
  if (status !== 0) throw new Error(`MALLET failed:\n${log.map(({ line }) => line).join("\n")}`);
  return log;
}

/**
 * A function that runs a MALLET command with some flags, whose `logged` does so for the timed log;
 * nothing, with a notice, if it is missing.
 */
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
  const line = (command, flags) => [
    program,
    command,
    ...Object.entries(flags).flatMap(([flag, x]) => [`--${flag}`, `${x}`]),
  ];
  return Object.assign((command, flags) => run(line(command, flags), { env, stdio: "ignore" }), {
    logged: (command, flags) => logOf(line(command, flags), env),
  });
}

/** Imports a corpus's tokens of the words in `vocabulary`, and says which documents have any. */
function importCorpus(mallet, name, corpus, vocabulary, flags = {}) {
  const rows = tokensOf(corpus, vocabulary).map((tokens) =>
    tokens.map((place) => `w${place} `).join(""),
  );
  const [input, output] = ["txt", "mallet"].map((type) => join(SCRATCH, `${name}.${type}`));
  writeFileSync(input, rows.map((row, d) => `${d} x ${row}\n`).join(""));
  mallet("import-file", { input, output, "keep-sequence": true, "token-regex": "\\w+", ...flags });
  return { input: output, filled: rows.map(Boolean) };
}

/**
 * The seconds from start to exit of MALLET's fixed job: LDA with 100 topics, on one thread.
 * @param {ReturnType<typeof findMallet>} mallet
 * @param {import("./common.mjs").Split} split
 * @returns {Promise<number>}
 */
export async function malletSeconds(mallet, split) {
  const { corpus } = await read([split.train, split.vocab]);
  const { input } = importCorpus(mallet, split.name, corpus, corpus.vocabulary);
  say(`Timing MALLET's fixed job on ${split.name}`);
  const start = performance.now();
  mallet("train-topics", { input, ...TRAINING, "num-topics": 100, "random-seed": 1 });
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

/**
 * Imports a corpus once, and gives a function that trains on it with the flags in `settings`.
 * @param {ReturnType<typeof findMallet>} mallet
 * @param {import("./common.mjs").Corpus} corpus
 * @param {string[]} vocabulary
 * @param {Record<string, number>} settings
 * @returns {import("./equal.mjs").Trainer}
 */
export function malletTrainer(mallet, corpus, vocabulary, settings) {
  const { input } = importCorpus(mallet, "trained", corpus, vocabulary);
  const [keys, table] = ["keys", "weights"].map((name) => join(SCRATCH, `mallet.${name}`));
  return async (topics, iterations) => {
    const log = await mallet.logged("train-topics", {
      input,
      ...settings,
      "num-topics": topics,
      "num-iterations": iterations,
      "random-seed": 1,
      "show-topics-interval": 0,
      "output-topic-keys": keys,
      "topic-word-weights-file": table,
    });
    // These two lines enclose the iterations. MALLET's own total is in whole seconds.
    const [start, end] = ["total tokens", "Total time"].map(
      (words) => log.find(({ line }) => line.startsWith(words)).second,
    );
    const cells = cellsOf(table);
    // A word that no document has is not listed, and gets the prior alone.
    const beta = min(cells, ([, , weight]) => Number(weight));
    const weights = vocabulary.map(() => Array(topics).fill(beta));
    for (const [topic, word, weight] of cells) weights[word.slice(1)][topic] = Number(weight);
    const alpha = cellsOf(keys).map(([, value]) => Number(value.replace(",", ".")));
    return { seconds: end - start, model: { weights, alpha } };
  };
}
