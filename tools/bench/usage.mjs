// Given to `node --import`, this leaves the process's CPU time and peak memory in usage.json.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isMainThread } from "node:worker_threads";
import { peakMegabytes, SCRATCH } from "./common.mjs";

if (isMainThread) {
  process.on("exit", () => {
    const { user, system } = process.cpuUsage();
    const usage = { cpuSeconds: (user + system) / 1e6, megabytes: peakMegabytes("self") };
    writeFileSync(join(SCRATCH, "usage.json"), JSON.stringify(usage));
  });
}
