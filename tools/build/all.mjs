import { forgetUnused } from "../setup/cache.mjs";
import { nodeModules } from "../setup/toolchain.mjs";
import { buildWasm } from "./engine.mjs";

/** All set-up, then the engine, the command line, the examples and the site. */
export async function buildAll() {
  nodeModules();
  forgetUnused();
  await buildWasm("threads");
  await buildWasm("single");
  // These need the packages that were just installed.
  const { buildNode, buildTypes } = await import("./node.mjs");
  const { buildExamples } = await import("./examples.mjs");
  const { buildSite } = await import("./site.mjs");
  await buildNode();
  buildTypes();
  await buildSite(await buildExamples());
}
