import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { ROOT, run, say } from "../setup/shell.mjs";
import { buildTool, eigen, emscripten, googleTest } from "../setup/toolchain.mjs";

/**
 * @param {string} name
 * @param {{ flags: string[], target: string, prefix?: string[], wrapper?: string[], env?: Record<string, string> }} how
 * @returns {string} The build folder.
 */
function cmake(name, { flags, target, prefix = [], wrapper = [], env = {} }) {
  const folder = join(ROOT, "build/cmake", name);
  const options = { env: { ...process.env, ...env } };
  if (!existsSync(join(folder, "build.ninja"))) {
    const common = [
      "-S",
      ROOT,
      "-B",
      folder,
      "-G",
      "Ninja",
      `-DCMAKE_MAKE_PROGRAM=${buildTool("ninja")}`,
      `-DESPALIER_EIGEN=${eigen()}`,
      "--log-level=WARNING",
    ];
    run([...prefix, ...wrapper, buildTool("cmake"), ...common, ...flags], options);
  }
  run(
    [
      ...prefix,
      buildTool("cmake"),
      "--build",
      folder,
      "--target",
      target,
      "-j",
      String(availableParallelism()),
    ],
    options,
  );
  return folder;
}

/** @param {"threads" | "single" | "scalar"} variant */
export function buildWasm(variant) {
  const compiler = emscripten();
  say(`Building the engine: ${variant} (the first time, system libraries take a few minutes)`);
  const folder = cmake(variant, {
    flags: [`-DESPALIER_VARIANT=${variant}`],
    target: "binary",
    wrapper: ["emcmake"],
    ...compiler,
  });
  mkdirSync(join(ROOT, "build/engine"), { recursive: true });
  for (const type of ["mjs", "wasm"])
    copyFileSync(join(folder, `${variant}.${type}`), join(ROOT, `build/engine/${variant}.${type}`));
}

/**
 * @param {"plain" | "sanitized" | "native"} kind
 * @param {"engine_tests" | "native_bench"} target
 * @returns {string} The program.
 */
export function buildNative(kind, target) {
  say(`Building ${target}: ${kind}`);
  const flags = {
    plain: [],
    sanitized: ["-DESPALIER_SANITIZE=ON"],
    native: ["-DESPALIER_NATIVE=ON"],
  }[kind];
  return join(cmake(kind, { flags: [...flags, ...googleTest()], target }), target);
}
