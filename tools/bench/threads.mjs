import { median } from "d3";
import { inTurn, nodeJob, splits, table } from "./common.mjs";

const STAGES = ["structure", "train", "evaluate"];

/**
 * Each stage's serial share, and the speed-up that its loops allow on more cores than there are here.
 * @param {string} data
 */
export async function threads(data) {
  const rows = [];
  for (const { test: _, ...split } of splits(data)) {
    for (const [preset, rounds] of Object.entries({ fast: 3, paper: 1 })) {
      const job = (rehearse) => () =>
        nodeJob({ ...split, threads: 1, rehearse, options: { preset } }).rehearsal;
      const runs = await inTurn(rounds, { 1: job(1), 8: job(8), 16: job(16) });
      for (const stage of preset === "fast" ? STAGES : ["train"]) {
        const seconds = (count, key) => median(runs[count], (run) => run[stage][key]);
        const alone = seconds(1, "wall");
        rows.push({
          Corpus: split.name,
          Stage: `${stage}, ${preset}`,
          "One thread, s": alone,
          "Serial, %": (100 * seconds(16, "serial")) / alone,
          "Speed-up on 8": alone / seconds(8, "spread"),
          "On 16": alone / seconds(16, "spread"),
        });
      }
    }
  }
  table("Rehearsals of many threads under Node", rows);
}
