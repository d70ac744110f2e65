import { max, median, min } from "d3";
import { evaluate, read } from "../../build/node/api.js";
import { buildWasm } from "../build/engine.mjs";
import { browserJob } from "./browser.mjs";
import { inTurn, nodeJob, splits, table } from "./common.mjs";
import { nativeJob } from "./references.mjs";

const THREADS = [1, 2];
const SIDE_BY_SIDE = "Native, 1, beside another";
const engineSeconds = ({ structure, train, evaluate: scoring }) => structure + train + scoring;

/** Each way of running a job, by name and then threads. */
function measures(ways) {
  return Object.fromEntries(
    Object.entries(ways).flatMap(([name, run]) =>
      THREADS.map((threads) => [`${name}, ${threads}`, () => run(threads)]),
    ),
  );
}

function secondsRow([name, runs]) {
  const middle = (key) => median(runs, (run) => run[key]);
  return {
    "Run, threads": name,
    Read: middle("read"),
    Structure: middle("structure"),
    Train: middle("train"),
    Evaluate: middle("evaluate"),
    Total: middle("total"),
    Fastest: min(runs, (run) => run.total),
    Slowest: max(runs, (run) => run.total),
    "Peak MB": middle("megabytes"),
    "Test perplexity": middle("perplexity"),
  };
}

function ratiosRow(runs, threads) {
  const of = (name, key) => median(runs[`${name}, ${threads}`], (run) => run[key]);
  const ratio = (slow, fast, jobs = 1) =>
    [median, min]
      .map((pick) =>
        ((jobs * pick(runs[slow], engineSeconds)) / pick(runs[fast], engineSeconds)).toFixed(2),
      )
      .join(" / ");
  const speedUp = (name) => (threads > 1 ? ratio(`${name}, 1`, `${name}, ${threads}`) : undefined);
  const versus = (slow, fast) => ratio(`${slow}, ${threads}`, `${fast}, ${threads}`);
  return {
    Threads: threads,
    "Learn to first words, s": of("Chromium", "firstWords"),
    "Speed-up, Chromium": speedUp("Chromium"),
    "Speed-up, Node": speedUp("Node"),
    "Speed-up, native": speedUp("Native"),
    "Speed-up, separate jobs": threads > 1 ? ratio("Native, 1", SIDE_BY_SIDE, 2) : undefined,
    "No SIMD ÷ SIMD": versus("Node without SIMD", "Node"),
    "Chromium ÷ native": versus("Chromium", "Native"),
    "Node ÷ native": versus("Node", "Native"),
    "Longest tasks, ms": runs[`Traced, ${threads}`]
      .map((run) => Math.round(run.longestTask))
      .join(", "),
    "Selection, ms": Math.round(of("Chromium", "selection")),
  };
}

/**
 * Each stage in Chromium and under Node, beside the native build and the build without SIMD.
 * @param {string} data
 */
export async function speed(data) {
  await buildWasm("scalar");
  for (const split of splits(data)) {
    const test = await read([split.test, split.vocab]);
    const inTab = async (threads) => {
      const { project, ...run } = await browserJob({ ...split, threads });
      return { ...run, perplexity: (await evaluate(project, test)).perplexity };
    };
    const native = await nativeJob(split);
    const timed = {
      ...(await inTurn(15, {
        ...measures({
          Chromium: inTab,
          Node: (threads) => nodeJob({ ...split, threads }),
          Native: native,
        }),
        // Jobs that share nothing show how much the machine's second core is worth.
        [SIDE_BY_SIDE]: async () => (await Promise.all([native(1), native(1)]))[0],
      })),
      ...(await inTurn(
        1,
        measures({
          "Node without SIMD": (threads) => nodeJob({ ...split, threads, binary: "scalar" }),
        }),
      )),
    };
    const traced = await inTurn(
      3,
      measures({ Traced: (threads) => browserJob({ ...split, threads, trace: true }) }),
    );
    table(`Median seconds on ${split.name}`, Object.entries(timed).map(secondsRow));
    table(
      `Ratios on ${split.name}; a pair is of the median runs and of the fastest`,
      THREADS.map((threads) => ratiosRow({ ...timed, ...traced }, threads)),
    );
  }
}
