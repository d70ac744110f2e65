import { evaluate, read } from "../../build/node/api.js";
import { buildWasm } from "../build/engine.mjs";
import { browserJob } from "./browser.mjs";
import { medianRun, nodeJob, splits, table } from "./common.mjs";
import { malletSeconds, nativeJob } from "./references.mjs";

const engineSeconds = ({ structure, train, evaluate: scoring }) => structure + train + scoring;

/**
 * Each stage in Chromium and under Node, beside MALLET, the native build and the build without SIMD.
 * @param {string} data
 */
export async function speed(data) {
  buildWasm("scalar");
  for (const split of splits(data)) {
    const native = await nativeJob(split);
    const test = await read([split.test, split.vocab]);
    const runs = [];
    const ratios = [];
    for (const threads of [1, 2]) {
      const tab = await medianRun(() => browserJob({ ...split, threads }));
      tab.perplexity = (await evaluate(tab.project, test)).perplexity;
      const node = await medianRun(() => nodeJob({ ...split, threads }));
      const scalar = nodeJob({ ...split, threads, binary: "scalar" });
      const own = await medianRun(() => native(threads));
      const mallet = await malletSeconds(split, threads);
      const named = {
        Chromium: tab,
        Node: node,
        "Node, no SIMD": scalar,
        Native: own,
        "MALLET, training": { total: mallet ?? "skipped" },
      };
      runs.push(...Object.entries(named).map(([name, run]) => ({ name, threads, ...run })));
      const single = (name) => runs.find((run) => run.name === name);
      ratios.push({
        Threads: threads,
        "MALLET / whole job in Chromium": mallet && mallet / tab.total,
        "Structure, % of MALLET": mallet && (100 * tab.structure) / mallet,
        "Learn to first words, s": tab.firstWords,
        "Speed-up, Chromium": engineSeconds(single("Chromium")) / engineSeconds(tab),
        "Speed-up, Node": engineSeconds(single("Node")) / engineSeconds(node),
        "No SIMD / SIMD": engineSeconds(scalar) / engineSeconds(node),
        "Chromium / native": engineSeconds(tab) / engineSeconds(own),
        "Node / native": engineSeconds(node) / engineSeconds(own),
        "Longest task, ms": Math.round(tab.longestTask),
        "Selection, ms": Math.round(tab.selection),
      });
    }
    const row = (run) => ({
      Run: run.name,
      Threads: run.threads,
      Read: run.read,
      Structure: run.structure,
      Train: run.train,
      Evaluate: run.evaluate,
      Total: run.total,
      "Peak MB": run.megabytes,
      "Test perplexity": run.perplexity,
    });
    table(`Seconds on ${split.name}`, runs.map(row));
    table(`Ratios on ${split.name}`, ratios);
    const { serial } = runs.find((run) => run.name === "Node");
    table(`Serial share of one thread's time on ${split.name}, %`, [
      Object.fromEntries(Object.entries(serial).map(([stage, share]) => [stage, 100 * share])),
    ]);
  }
}
