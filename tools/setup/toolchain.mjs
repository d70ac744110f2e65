import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CACHE, output, ROOT, run, SetupError, say, which } from "./shell.mjs";

export const VERSIONS = {
  emscripten: "4.0.9",
  // conda-forge's Emscripten comes with a Binaryen that is too old to link at -O3.
  binaryen: "121",
  eigen: "5.0.1",
  cmake: "4.4",
  ninja: "1.13",
  ccache: "4",
  "clang-tools": "22",
  mallet: "2.0.8",
  "r-text2vec": "0.6.6",
};
const GOOGLETEST = "v1.17.0";

/**
 * Makes a folder of the cache once. An interrupted attempt leaves no mark, and is made again.
 * @param {string} name
 * @param {(folder: string) => void} install
 * @returns {string}
 */
function cached(name, install) {
  const folder = join(CACHE, name);
  const mark = join(folder, ".complete");
  if (existsSync(mark)) return folder;
  say(`Installing ${name} in ${CACHE}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(CACHE, { recursive: true });
  install(folder);
  writeFileSync(mark, "");
  return folder;
}

const conda = () => which("micromamba", "mamba", "conda");

/**
 * A conda-forge package at its pinned version, in an environment of its own.
 * @param {keyof typeof VERSIONS} name
 * @returns {string | undefined} Undefined where there is no conda.
 */
export function condaPackage(name) {
  const manager = conda();
  const spec = `${name}=${VERSIONS[name]}`;
  return (
    manager &&
    cached(spec.replace("=", "-"), (folder) =>
      run([
        manager,
        "create",
        "-y",
        "-q",
        "-p",
        folder,
        "--override-channels",
        "-c",
        "conda-forge",
        spec,
      ]),
    )
  );
}

/**
 * @param {string} name
 * @param {string} url
 * @param {string} tag
 * @param {(folder: string) => void} [prepare]
 * @returns {string}
 */
function clone(name, url, tag, prepare) {
  try {
    return cached(`${name}-${tag}`, (folder) => {
      run(["git", "clone", "--quiet", "--depth=1", `--branch=${tag}`, url, folder]);
      prepare?.(folder);
    });
  } catch {
    throw new SetupError(
      `Espalier needs ${name} ${tag}, and could not fetch it. Install micromamba, or allow git to reach ${url}, and run this again.`,
    );
  }
}

/** @returns {{ prefix: string[], env: Record<string, string> }} How to run a command with Emscripten on its PATH. */
export function emscripten() {
  const version = /\) (\d+)\.\d+\.\d+/.exec(output(["em++", "--version"]) ?? "");
  if (version && Number(version[1]) >= 4) return { prefix: [], env: {} };
  const folder = condaPackage("emscripten");
  if (folder)
    return {
      prefix: [String(conda()), "run", "-p", folder],
      env: { EM_BINARYEN_ROOT: String(condaPackage("binaryen")) },
    };
  const sdk = clone(
    "emsdk",
    "https://github.com/emscripten-core/emsdk.git",
    VERSIONS.emscripten,
    (at) => {
      for (const action of ["install", "activate"])
        run([join(at, "emsdk"), action, VERSIONS.emscripten]);
    },
  );
  return {
    prefix: ["bash", "-c", 'EMSDK_QUIET=1 source "$0" && exec "$@"', join(sdk, "emsdk_env.sh")],
    env: {},
  };
}

/** @returns {string} The folder that holds Eigen/Core. Eigen 3.4 does not compile with SIMD under Emscripten. */
export function eigen() {
  const folder = condaPackage("eigen");
  return folder
    ? join(folder, "include", "eigen3")
    : clone("Eigen", "https://gitlab.com/libeigen/eigen.git", VERSIONS.eigen);
}

/**
 * @param {"cmake" | "ninja"} name
 * @returns {string}
 */
export function buildTool(name) {
  const found = which(name);
  const folder = found ? undefined : condaPackage(name);
  if (!found && !folder)
    throw new SetupError(
      `Espalier needs ${name}. Install it, or install micromamba, and run this again.`,
    );
  return found ?? join(String(folder), "bin", name);
}

/** @returns {string | undefined} Undefined where there is none to be had: builds are then only slower. */
export function ccache() {
  const folder = which("ccache") ? undefined : condaPackage("ccache");
  return folder ? join(folder, "bin/ccache") : which("ccache");
}

/**
 * @param {"clang-format" | "clang-tidy"} name
 * @returns {string}
 */
export function linter(name) {
  const folder = condaPackage("clang-tools");
  const found = folder
    ? join(folder, "bin", name)
    : which(`${name}-${VERSIONS["clang-tools"]}`, name);
  if (!found)
    throw new SetupError(
      `The checks need ${name} ${VERSIONS["clang-tools"]}. Install it, or install micromamba.`,
    );
  return found;
}

/** @returns {string[]} CMake's flags for finding GoogleTest: the system's, which suits its compiler, or else a pinned build. */
export function googleTest() {
  if (
    ["/usr", "/usr/local", "/opt/homebrew"].some((prefix) =>
      existsSync(join(prefix, "include/gtest/gtest.h")),
    )
  )
    return [];
  const folder = clone(
    "GoogleTest",
    "https://github.com/google/googletest.git",
    GOOGLETEST,
    (at) => {
      run([
        buildTool("cmake"),
        "-S",
        at,
        "-B",
        join(at, "build"),
        `-DCMAKE_INSTALL_PREFIX=${join(at, "install")}`,
      ]);
      run([buildTool("cmake"), "--build", join(at, "build"), "--target", "install"]);
    },
  );
  return [`-DCMAKE_PREFIX_PATH=${join(folder, "install")}`];
}

/**
 * Installs Debian packages, where this process is allowed to.
 * @param {...string} names
 */
function fromDebian(...names) {
  if (process.getuid?.() !== 0 || !which("apt-get")) return;
  say(`Installing ${names.join(", ")} with apt-get`);
  run(["apt-get", "update", "-qq"]);
  run(["apt-get", "install", "-y", "-qq", "--no-install-recommends", ...names], {
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
    stdio: ["ignore", "ignore", 2],
  });
}

/** @returns {Promise<string>} */
export async function chromium() {
  const find = () =>
    process.env.ESPALIER_CHROMIUM ?? which("chromium", "chromium-browser", "google-chrome");
  if (!find()) fromDebian("chromium");
  if (find()) return String(find());
  const own = (await import("playwright-core")).chromium.executablePath();
  try {
    if (!existsSync(own))
      run([
        process.execPath,
        join(ROOT, "node_modules/playwright-core/cli.js"),
        "install",
        "chromium",
      ]);
  } catch {
    throw new SetupError(
      "The browser tests need Chromium. Install it, or set ESPALIER_CHROMIUM to its path.",
    );
  }
  return own;
}

/** @returns {string | undefined} */
export function firefox() {
  const find = () => process.env.ESPALIER_FIREFOX ?? which("firefox-esr", "firefox");
  if (!find()) fromDebian("firefox-esr");
  return find();
}

/**
 * WebKitGTK's WebDriver, where it has a display to run on.
 * @returns {string | undefined}
 */
export function webkit() {
  const find = () =>
    ["xvfb-run", "xauth", "dbus-launch"].every((program) => which(program))
      ? (process.env.ESPALIER_WEBKIT ?? which("WebKitWebDriver"))
      : undefined;
  if (!find()) fromDebian("webkit2gtk-driver", "xvfb", "xauth", "dbus-x11");
  return find();
}

export function nodeModules() {
  const manifest = (folder) => {
    const path = join(ROOT, folder, "package.json");
    return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
  };
  const pinned = Object.entries(manifest(".").devDependencies);
  if (pinned.every(([name, version]) => manifest(`node_modules/${name}`).version === version))
    return;
  say("Installing the npm packages");
  run(["npm", "ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund"]);
}
