import { spawnSync } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Outside the checkout, so that a fresh clone reuses the toolchain. */
export const CACHE =
  process.env.ESPALIER_CACHE ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "espalier");

/** A failure that its message explains, with no need of a stack. */
export class SetupError extends Error {}

/**
 * Says what to do, before anything is tried, on a system where the set-up cannot work.
 * @param {{ platform: string, versions: { node: string } }} [system]
 */
export function checkSystem({ platform, versions } = process) {
  if (platform !== "linux" && platform !== "darwin")
    throw new SetupError(
      platform === "win32"
        ? "Espalier cannot be built on Windows itself. Run `wsl --install`, then clone it and run this command inside WSL. Its address opens in your Windows browser."
        : `Espalier cannot be built on ${platform}. Build it on Linux, and copy dist/ here.`,
    );
  const [major, minor] = versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    throw new SetupError(
      `Espalier needs Node 20.19 or later, and this is ${versions.node}. Update Node.`,
    );
  if (platform === "darwin")
    say("The set-up is not tested on macOS. If it fails, build on Linux and copy dist/ here.");
}

/** @param {string} message */
export function say(message) {
  console.error(`▸ ${message}`);
}

/**
 * The first of the programs that is on the PATH.
 * @param {...string} names
 * @returns {string | undefined}
 */
export function which(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return statSync(path).isFile();
      } catch {
        return false;
      }
    });
}

/**
 * Runs a command with its output on standard error, and throws if it fails.
 * @param {string[]} command
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run([program, ...args], options = {}) {
  const { status, error } = spawnSync(program, args, {
    cwd: ROOT,
    stdio: ["ignore", 2, 2],
    ...options,
  });
  if (status !== 0)
    throw new SetupError(
      `${[program, ...args].join(" ")} failed${error ? `: ${error.message}` : ""}.`,
    );
}

/**
 * What a command prints, or undefined if it fails.
 * @param {string[]} command
 * @returns {string | undefined}
 */
export function output([program, ...args]) {
  const { status, stdout } = spawnSync(program, args, {
    cwd: ROOT,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  return status === 0 ? stdout : undefined;
}

/** @param {() => unknown} body */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(`\n${error.message}`);
    process.exit(1);
  }
}
