import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { sourcesIn, wrongImports } from "./layers.mjs";
import { byContent, filesIn } from "./setup/cache.mjs";
import { output, ROOT, run, SetupError } from "./setup/shell.mjs";
import { eigen, emscripten, googleTest, linter, VERSIONS } from "./setup/toolchain.mjs";

const cppFiles = () =>
  filesIn("wasm", "tests/wasm", "tools").filter((file) => /\.[ch]pp$/.test(file));

/**
 * A source file and every header of the project that it sees.
 * @param {string} file
 * @returns {Set<string>}
 */
function withHeaders(file) {
  const seen = new Set([file]);
  for (const one of seen)
    for (const [, name] of readFileSync(join(ROOT, one), "utf8").matchAll(/^#include "(.+)"/gm))
      seen.add(join(existsSync(join(ROOT, "wasm", name)) ? "wasm" : "tests/wasm", name));
  return seen;
}

const npmTool = (path) => [process.execPath, join(ROOT, "node_modules", path)];

/** @param {boolean} [write] */
export const clangFormat = (write) =>
  run([linter("clang-format"), ...(write ? ["-i"] : ["--dry-run", "--Werror"]), ...cppFiles()]);

/** @param {boolean} [write] */
export const biome = (write) =>
  run([
    ...npmTool("@biomejs/biome/bin/biome"),
    ...(write ? ["check", "--write"] : ["ci", "--error-on-warnings"]),
  ]);

export const typeCheck = () => run(npmTool("typescript/bin/tsc"));

export function layers() {
  const wrong = wrongImports(sourcesIn(ROOT));
  if (wrong.length > 0)
    throw new SetupError([...wrong, "The arrows are in tools/layers.mjs."].join("\n"));
}

/** The bindings see Emscripten's headers; all else is checked as a native build sees it. */
function tidyFlags() {
  const { prefix } = emscripten();
  const sysroot = join(String(output([...prefix, "em-config", "CACHE"])).trim(), "sysroot");
  const extra = googleTest()[0]?.split("=")[1];
  // conda-forge's clang-tidy comes without the compiler's own headers, so Emscripten's stand in.
  const builtins = join(
    String(output([...prefix, "em++", "-print-resource-dir"])).trim(),
    "include",
  );
  const folders = [eigen(), ...(extra ? [join(extra, "include")] : [])].flatMap((folder) => [
    "-isystem",
    folder,
  ]);
  const common = [
    "-std=c++20",
    "-w",
    "-Iwasm",
    "-Itests/wasm",
    "-DEIGEN_DONT_VECTORIZE",
    "-idirafter",
    builtins,
    ...folders,
  ];
  const web = [
    "--target=wasm32-unknown-emscripten",
    `--sysroot=${sysroot}`,
    "-nostdinc++",
    "-isystem",
    join(sysroot, "include/c++/v1"),
    "-isystem",
    join(sysroot, "include/compat"),
    "-fwasm-exceptions",
    "-pthread",
  ];
  return (file) => (file.startsWith("wasm/bindings") ? [...common, ...web] : common);
}

export async function clangTidy() {
  const [program, flagsFor] = [linter("clang-tidy"), tidyFlags()];
  const waiting = cppFiles().filter((file) => file.endsWith(".cpp"));
  const faults = [];
  const worker = async () => {
    for (let file = waiting.pop(); file; file = waiting.pop()) {
      const inputs = {
        files: [".clang-tidy", "tools/checks.mjs", ...withHeaders(file)],
        settings: VERSIONS,
      };
      await byContent("tidy", inputs, () =>
        promisify(execFile)(program, ["--quiet", file, "--", ...flagsFor(file)], {
          cwd: ROOT,
          maxBuffer: 1 << 26,
        }),
      ).catch((error) => faults.push(error.stdout || error.message));
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
  if (faults.length > 0) throw new SetupError(faults.join("\n"));
}
