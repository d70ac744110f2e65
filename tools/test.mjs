import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildAll } from "./build/all.mjs";
import { buildNative } from "./build/engine.mjs";
import { biome, clangFormat, clangTidy, layers, typeCheck } from "./checks.mjs";
import { byContent, filesIn } from "./setup/cache.mjs";
import { checkSystem, main, output, ROOT, SetupError, say } from "./setup/shell.mjs";
import { chromium, firefox, nodeModules, VERSIONS, webkit } from "./setup/toolchain.mjs";

const REPORT = join(ROOT, "build/report.json");

/**
 * Runs a test program that writes a JSON report, and gives its counts. A crash is one more failure.
 * @param {string[]} command
 * @param {(report: any) => { passed: number, failed: number }} count
 */
function suite([program, ...args], count, env = {}) {
  rmSync(REPORT, { force: true });
  const { status } = spawnSync(program, args, {
    cwd: ROOT,
    stdio: "inherit",
    env: { ...process.env, ...env },
  });
  const { passed, failed } = existsSync(REPORT)
    ? count(JSON.parse(readFileSync(REPORT, "utf8")))
    : { passed: 0, failed: 1 };
  return { passed, failed: Math.max(failed, status === 0 ? 0 : 1) };
}

/** Tests that passed are not run again until the engine, they or the compiler change. */
const engineTests =
  (...target) =>
  async () => {
    const settings = [VERSIONS, output(["c++", "--version"])];
    const files = filesIn("wasm", "tests/wasm", "CMakeLists.txt", "tools/build/engine.mjs");
    let counts;
    const folder = await byContent(target[1], { files, settings }, (at) => {
      counts = suite(
        [buildNative(...target), "--gtest_brief=1", `--gtest_output=json:${REPORT}`],
        ({ tests, failures }) => ({ passed: tests - failures, failed: failures }),
      );
      if (counts.failed > 0) throw new SetupError(`${counts.failed} failed.`);
      writeFileSync(join(at, "counts.json"), JSON.stringify(counts));
    });
    if (!counts) say("Passed before, with these same files");
    return JSON.parse(readFileSync(join(folder, "counts.json"), "utf8"));
  };

async function scriptTests() {
  const browsers = {
    ESPALIER_CHROMIUM: await chromium(),
    ESPALIER_FIREFOX: firefox() ?? "",
    ESPALIER_WEBKIT: webkit() ?? "",
  };
  const cures = {
    ESPALIER_FIREFOX: "Firefox is missing. Install it, or set ESPALIER_FIREFOX.",
    ESPALIER_WEBKIT: "WebKit is missing. Install WebKitWebDriver, xvfb, xauth and dbus-x11.",
  };
  for (const [browser, cure] of Object.entries(cures)) {
    if (browsers[browser]) continue;
    if (process.env.CI) throw new SetupError(cure);
    say(`${cure} Its tests are skipped.`);
  }
  const vitest = [
    process.execPath,
    "node_modules/vitest/vitest.mjs",
    "run",
    "--reporter=default",
    "--reporter=json",
    `--outputFile=${REPORT}`,
  ];
  return suite(
    vitest,
    (report) => ({ passed: report.numPassedTests, failed: report.numFailedTests }),
    browsers,
  );
}

const STEPS = {
  "set-up": nodeModules,
  "clang-format": clangFormat,
  Biome: biome,
  tsc: typeCheck,
  "imports between folders": layers,
  build: buildAll,
  "engine tests, under the sanitizers": engineTests("sanitized", "engine_tests"),
  "the thread pool, under ThreadSanitizer": engineTests("raced", "thread_tests"),
  "clang-tidy": clangTidy,
  "reader, command line and browser tests": scriptTests,
};

await main(checkSystem);
const total = { passed: 0, failed: 0 };
for (const [name, step] of Object.entries(STEPS)) {
  const start = Date.now();
  say(name);
  let counts;
  try {
    counts = (await step()) ?? { passed: 1, failed: 0 };
  } catch (error) {
    console.error(error instanceof SetupError ? error.message : error);
    counts = { passed: 0, failed: 1 };
  }
  total.passed += counts.passed;
  total.failed += counts.failed;
  say(
    `${name}: ${counts.failed > 0 ? "FAILED" : "ok"} in ${Math.round((Date.now() - start) / 1000)} s`,
  );
  // Later steps would test the build before, or none.
  if (counts.failed > 0 && (step === nodeModules || step === buildAll)) break;
}
console.log(`${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed > 0 ? 1 : 0;
