import { copyFileSync, cpSync, existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { byContent, filesIn } from "../setup/cache.mjs";
import { CACHE, ROOT, run, say } from "../setup/shell.mjs";
import { buildTool, ccache, eigen, emscripten, googleTest, VERSIONS } from "../setup/toolchain.mjs";

/**
 * @param {string} name
 * @param {{ flags: string[], target: string, prefix?: string[], wrapper?: string[], env?: Record<string, string> }} how
 * @returns {string} The build folder.
 */
function cmake(name, { flags, target, prefix = [], wrapper = [], env = {} }) {
  const folder = join(ROOT, "build/cmake", name);
  // Paths are hashed relative to the root, so that clones share their objects.
  const sharing = {
    CCACHE_DIR: join(CACHE, "objects"),
    CCACHE_BASEDIR: ROOT,
    CCACHE_NOHASHDIR: "1",
    ...(wrapper.length > 0 && { CCACHE_COMPILERTYPE: "clang" }),
  };
  const options = { env: { ...process.env, ...sharing, ...env } };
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
      `-DCMAKE_CXX_COMPILER_LAUNCHER=${ccache() ?? ""}`,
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
export async function buildWasm(variant) {
  const inputs = { files: filesIn("wasm", "CMakeLists.txt"), settings: VERSIONS };
  const built = await byContent(variant, inputs, (target) => {
    const compiler = emscripten();
    say(`Building the engine: ${variant} (the first time, system libraries take a few minutes)`);
    const folder = cmake(variant, {
      flags: [`-DESPALIER_VARIANT=${variant}`],
      target: "binary",
      wrapper: ["emcmake"],
      ...compiler,
    });
    for (const file of [`${variant}.mjs`, `${variant}.wasm`])
      copyFileSync(join(folder, file), join(target, file));
  });
  cpSync(built, join(ROOT, "build/engine"), { recursive: true });
}

/**
 * @param {"plain" | "sanitized" | "raced" | "native"} kind
 * @param {"engine_tests" | "thread_tests" | "native_bench"} target
 * @returns {string} The program.
 */
export function buildNative(kind, target) {
  say(`Building ${target}: ${kind}`);
  const flags = {
    plain: [],
    sanitized: ["-DESPALIER_SANITIZE=address,undefined"],
    raced: ["-DESPALIER_SANITIZE=thread"],
    native: ["-DESPALIER_NATIVE=ON"],
  }[kind];
  return join(cmake(kind, { flags: [...flags, ...googleTest()], target }), target);
}
