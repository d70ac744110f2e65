import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { output, ROOT, say } from "../setup/shell.mjs";
import { condaPackage } from "../setup/toolchain.mjs";
import { json, SCRATCH, tokensOf } from "./common.mjs";

/**
 * The Rscript that has text2vec; nothing, with a notice, if it is missing.
 * @returns {string | undefined}
 */
export function findText2vec() {
  if (output(["Rscript", "-e", "library(text2vec)"]) !== undefined) return "Rscript";
  let program;
  try {
    program = join(condaPackage("r-text2vec"), "bin/Rscript");
  } catch {
    program = undefined;
  }
  if (!program || !existsSync(program))
    return void say("text2vec is missing, so it is skipped. Install conda-forge's r-text2vec.");
  return program;
}

/**
 * Writes out a corpus once, and gives a function that trains WarpLDA on it.
 * @param {string} rscript
 * @param {import("./common.mjs").Corpus} corpus
 * @param {string[]} vocabulary
 * @param {{ alpha: number, beta: number }} priors Of one topic in a document, and one word in a topic.
 * @returns {import("./equal.mjs").Trainer}
 */
export function text2vecTrainer(rscript, corpus, vocabulary, { alpha, beta }) {
  const [input, counts] = ["txt", "counts"].map((type) => join(SCRATCH, `text2vec.${type}`));
  const documents = tokensOf(corpus, vocabulary).filter((tokens) => tokens.length > 0);
  writeFileSync(input, documents.map((tokens) => `${tokens.join(" ")}\n`).join(""));
  return async (topics, iterations) => {
    const numbers = [vocabulary.length, topics, iterations, alpha, beta].map(String);
    const seconds = json(rscript, join(ROOT, "tools/bench/text2vec.R"), input, counts, ...numbers);
    const weights = readFileSync(counts, "utf8")
      .trim()
      .split("\n")
      .map((line) => line.split(" ").map((count) => Number(count) + beta));
    return { seconds, model: { weights, alpha: Array(topics).fill(alpha) } };
  };
}
