import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { output, ROOT, say } from "../setup/shell.mjs";
import { json, SCRATCH, tokensOf } from "./common.mjs";

const PACKAGES = { bertopic: "bertopic", tomotopy: "tomotopy", nmf: "sklearn" };

/**
 * A function that runs a peer of peers.py; nothing, with a notice, if its package is missing.
 * @param {keyof typeof PACKAGES} peer
 * @returns {((job: object) => any) | undefined}
 */
export function findPeer(peer) {
  const python = process.env.ESPALIER_PYTHON ?? "python3";
  const probe = `import importlib.util as u; assert u.find_spec("${PACKAGES[peer]}")`;
  if (output([python, "-c", probe]) === undefined)
    return void say(
      `${python} lacks ${PACKAGES[peer]}, so that is skipped. Install it, or set ESPALIER_PYTHON.`,
    );
  return (job) => {
    const path = join(SCRATCH, `${peer}.json`);
    writeFileSync(path, JSON.stringify(job));
    return json(python, join(ROOT, "tools/bench/peers.py"), peer, path);
  };
}

/**
 * @param {NonNullable<ReturnType<typeof findPeer>>} tomotopy
 * @param {import("./common.mjs").Corpus} corpus
 * @param {string[]} vocabulary
 * @param {number} alphaSum Before it is optimised.
 * @returns {import("./equal.mjs").Trainer}
 */
export function tomotopyTrainer(tomotopy, corpus, vocabulary, alphaSum) {
  const documents = tokensOf(corpus, vocabulary).filter((tokens) => tokens.length > 0);
  return async (topics, iterations) =>
    tomotopy({ documents, words: vocabulary.length, topics, iterations, alpha: alphaSum / topics });
}
