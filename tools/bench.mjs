import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { buildAll } from "./build/all.mjs";
import { main, SetupError, say } from "./setup/shell.mjs";

await main(async () => {
  const { values } = parseArgs({ options: { data: { type: "string" }, only: { type: "string" } } });
  const data = resolve(process.env.INIT_CWD ?? ".", values.data ?? "");
  if (!values.data || !existsSync(data))
    throw new SetupError(
      "Usage: npm run bench -- --data DIR [--only SUITE,...]. docs/benchmarks.md describes DIR.",
    );
  await buildAll();
  const { presets, paper, structure, estimators, others } = await import("./bench/quality.mjs");
  const { networks, plantedNetworks } = await import("./bench/networks.mjs");
  const { speed } = await import("./bench/speed.mjs");
  const { equal, clock } = await import("./bench/equal.mjs");
  const { scale } = await import("./bench/scale.mjs");
  const { reading } = await import("./bench/reading.mjs");
  const { steering } = await import("./bench/steering.mjs");
  const { meaning } = await import("./bench/meaning.mjs");
  const { ablation } = await import("./bench/ablation.mjs");
  const { embedding } = await import("./bench/embedding.mjs");
  const { effects, inference } = await import("./bench/effects.mjs");
  const { coding, codingSpeed } = await import("./bench/coding.mjs");
  const suites = {
    meaning,
    ablation,
    embedding,
    coding,
    codingSpeed,
    speed,
    equal,
    clock,
    reading,
    presets,
    paper,
    structure,
    estimators,
    others,
    steering,
    inference,
    effects,
    networks,
    plantedNetworks,
    scale,
  };
  const chosen = values.only?.split(",") ?? Object.keys(suites);
  if (!chosen.every((name) => Object.hasOwn(suites, name)))
    throw new SetupError(`--only takes ${Object.keys(suites).join(", ")}.`);
  console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
  for (const name of chosen) {
    say(`Benchmark: ${name}`);
    await suites[name](data);
  }
});
