import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { read } from "../../build/node/api.js";
import { buildNative } from "../build/engine.mjs";
import { SCRATCH } from "./common.mjs";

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
  return async (threads) => {
    const { stdout } = await promisify(execFile)(program, [String(threads), ...files]);
    const result = JSON.parse(stdout);
    return { ...result, total: result.structure + result.train + result.evaluate };
  };
}
