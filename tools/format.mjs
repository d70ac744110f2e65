import { biome, clangFormat } from "./checks.mjs";
import { main } from "./setup/shell.mjs";
import { nodeModules } from "./setup/toolchain.mjs";

await main(() => {
  nodeModules();
  clangFormat(true);
  biome(true);
});
