import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buildAll } from "./build/all.mjs";
import { buildNative } from "./build/engine.mjs";
import { biome, clangFormat, clangTidy, layers, typeCheck } from "./checks.mjs";
import { checkSystem, main, ROOT, SetupError, say } from "./setup/shell.mjs";
import { chromium, firefox, nodeModules, webkit } from "./setup/toolchain.mjs";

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

const engineTests = () =>
  suite(
    [buildNative("sanitized", "engine_tests"), "--gtest_brief=1", `--gtest_output=json:${REPORT}`],
    ({ tests, failures }) => ({ passed: tests - failures, failed: failures }),
  );

async function scriptTests() {
  const browsers = {
    ESPALIER_CHROMIUM: await chromium(),
    ESPALIER_FIREFOX: firefox() ?? "",
    ESPALIER_WEBKIT: webkit() ?? "",
  };
  if (!browsers.ESPALIER_FIREFOX)
    say("Firefox is missing, so its test is skipped. Install it, or set ESPALIER_FIREFOX.");
  if (!browsers.ESPALIER_WEBKIT)
    say(
      "WebKit is missing, so its tests are skipped. Install WebKitWebDriver, xvfb, xauth and dbus-x11.",
    );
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
  "engine tests, under the sanitizers": engineTests,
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
}
console.log(`${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed > 0 ? 1 : 0;
