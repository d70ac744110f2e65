import { chmodSync, copyFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "vite";
import { ROOT, run, say } from "../setup/shell.mjs";
import { notices } from "./notices.mjs";
import { buildVectors } from "./vectors.mjs";

/** What draws a report's figures for Word, and the font's licence. */
const BESIDE = [
  "@resvg/resvg-wasm/index_bg.wasm",
  "inter-ui/web/Inter-Regular.woff2",
  "inter-ui/web/Inter-Bold.woff2",
  "inter-ui/LICENSE.txt",
];

/** The command line and the package's API, with every dependency inside, and the vectors that they read. */
export async function buildNode() {
  await buildVectors();
  say("Building the command line");
  const { output } = await build({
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
  for (const file of BESIDE)
    copyFileSync(
      join(ROOT, "node_modules", file),
      join(ROOT, "build/node", basename(file).replace("LICENSE", "Inter-LICENSE")),
    );
  const modules = output.flatMap((chunk) => chunk.moduleIds ?? []);
  writeFileSync(join(ROOT, "build/node/notices.txt"), notices(modules));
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
