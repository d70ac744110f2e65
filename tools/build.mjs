import { buildAll } from "./build/all.mjs";
import { checkSystem, main } from "./setup/shell.mjs";

await main(checkSystem);
await main(buildAll);
