import { buildAll } from "./build/all.mjs";
import { main } from "./setup/shell.mjs";

await main(buildAll);
