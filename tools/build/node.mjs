import { chmodSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { ROOT, run, say } from "../setup/shell.mjs";
import { buildVectors } from "./vectors.mjs";

/** The command line and the package's API, with every dependency inside, and the vectors that they read. */
export async function buildNode() {
  await buildVectors();
  say("Building the command line");
  await build({
    root: ROOT,
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    ssr: { noExternal: true },
    build: {
      ssr: true,
      target: "node20",
      outDir: "build/node",
      rolldownOptions: {
        input: { cli: "web/cli/main.ts", api: "web/api.ts", internals: "tools/build/internals.ts" },
        output: {
          chunkFileNames: "[name]-[hash].js",
          // V8 compiles a module's `const` into the code that uses it, and a `var` it must look up.
          topLevelVar: false,
          // Each file costs a millisecond to load, so what a command imports stays together.
          codeSplitting: {
            groups: [
              { name: "reading", test: /commands.inspect\.ts$/, priority: 1 },
              { name: "learning", test: /commands.fit\.ts$/ },
            ],
          },
        },
      },
    },
  });
  chmodSync(join(ROOT, "build/node/cli.js"), 0o755);
}

export function buildTypes() {
  run([
    process.execPath,
    "node_modules/typescript/bin/tsc",
    "--noEmit",
    "false",
    "--declaration",
    "--emitDeclarationOnly",
    "--rootDir",
    ".",
    "--outDir",
    "build/types",
  ]);
}
