import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { read } from "../../build/node/api.js";
import { buildNative } from "../build/engine.mjs";
import { run, say, which } from "../setup/shell.mjs";
import { condaPackage } from "../setup/toolchain.mjs";
import { json, SCRATCH } from "./common.mjs";

/**
 * Gives a function that runs the engine's native build on a corpus.
 * @param {import("./common.mjs").Split} split
 */
export async function nativeJob(split) {
  const program = buildNative("native", "native_bench");
  const files = [];
  for (const part of ["train", "valid", "test"]) {
    const { words, offsets, ids, values } = (await read([split[part], split.vocab])).corpus.counts;
    const starts = [...new Set(offsets)];
    files.push(join(SCRATCH, `${split.name}.${part}.counts`));
    writeFileSync(
      files.at(-1),
      Buffer.concat(
        [[starts.length - 1, words], starts, ids, values].map((numbers) =>
          Buffer.from(Uint32Array.from(numbers).buffer),
        ),
      ),
    );
  }
  return (threads) => {
    const result = json(program, String(threads), ...files);
    return { ...result, total: result.structure + result.train + result.evaluate };
  };
}

function findMallet() {
  try {
    const folder = which("mallet") ? undefined : condaPackage("mallet");
    const path = folder ? { PATH: `${join(folder, "bin")}:${process.env.PATH}` } : {};
    const program = folder ? join(folder, "bin/mallet") : which("mallet");
    return program && existsSync(program)
      ? { program, env: { ...process.env, ...path } }
      : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The seconds that MALLET takes to train LDA: 100 topics, 1,000 iterations, hyperparameters optimised.
 * @param {import("./common.mjs").Split} split
 * @param {number} threads
 * @returns {Promise<number | undefined>}
 */
export async function malletSeconds(split, threads) {
  const mallet = findMallet();
  if (!mallet)
    return void say(
      "MALLET is missing, so it is skipped. Install conda-forge's mallet to compare with it.",
    );
  const { documents, offsets, ids, values } = (await read([split.train, split.vocab])).corpus
    .counts;
  const tokens = (d) =>
    Array.from(ids.subarray(offsets[d], offsets[d + 1]), (id, i) =>
      `w${id} `.repeat(values[offsets[d] + i]),
    ).join("");
  const [text, imported] = ["txt", "mallet"].map((type) => join(SCRATCH, `${split.name}.${type}`));
  writeFileSync(
    text,
    Array.from({ length: documents }, (_, d) => `${d} x ${tokens(d)}\n`).join(""),
  );
  const quiet = { env: mallet.env, stdio: "ignore" };
  run(
    [
      mallet.program,
      "import-file",
      "--input",
      text,
      "--output",
      imported,
      "--keep-sequence",
      "--token-regex",
      "\\w+",
    ],
    quiet,
  );
  say(`Timing MALLET on ${split.name}, ${threads} thread(s)`);
  const start = performance.now();
  run(
    [
      mallet.program,
      "train-topics",
      "--input",
      imported,
      ...`--num-topics 100 --num-iterations 1000 --optimize-interval 10 --random-seed 1 --num-threads ${threads}`.split(
        " ",
      ),
    ],
    quiet,
  );
  return (performance.now() - start) / 1000;
}
