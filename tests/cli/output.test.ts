import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { asCsv, plantedTexts, scratch } from "../support/corpus.ts";

const path = scratch();
const CLI = resolve("build/node/cli.js");
const MODEL = "tests/fixtures/saved/topics-2.espalier";
const texts = path("texts.csv", asCsv(plantedTexts(300)));
const node = (...args) => spawnSync(process.execPath, args, { encoding: "utf8" });
const shell = (script) =>
  spawnSync("sh", ["-c", script, "sh", process.execPath, CLI, texts, path("out.json")], {
    encoding: "utf8",
  });
const partials = () => readdirSync(path("")).filter((name) => name.endsWith(".partial"));

test("output that does not fit in its file ends with status 2, and a reader may leave early", () => {
  const cut = shell('ulimit -f 2; exec "$1" "$2" inspect "$3" --json > "$4"');
  expect([cut.status, cut.stderr]).toEqual([2, expect.stringMatching(/^Standard output: /m)]);
  expect(statSync(path("out.json")).size).toBeLessThanOrEqual(2048);
  const left = shell('("$1" "$2" inspect "$3" --json; echo "status $?" >&2) | true');
  expect(left.stderr).toMatch(/status 0\n$/);
});

test("no escape code of a file or a flag reaches the terminal", () => {
  const rows = plantedTexts(30).map(({ text }, d) => ({
    id: `\x9b2J${d}`,
    "\x1b[2Jx": "\x1b]0;y\x07",
    text,
  }));
  const file = path("escapes.csv", asCsv(rows));
  const refused = node(
    CLI,
    "fit",
    file,
    "--where",
    "\x1b[2Jx=\x1b[1m",
    "--out",
    path("m.espalier"),
  );
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining("\ufffd[1m")]);
  const { stdout, stderr } = node(CLI, "inspect", file, "--json");
  expect(JSON.parse(stdout).documentIds[0]).toBe("\x9b2J0");
  expect(refused.stderr + stdout + stderr).not.toMatch(/[^\P{Cc}\n]/u);
});

test("a run that is ended as it writes leaves no part of a file, nor does one killed before it", async () => {
  // Holds the write open, by never letting the file take its name.
  const hold = `import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module";
    fs.promises.rename = () => new Promise(() => { console.log("held"); setInterval(() => {}, 1e3); });
    syncBuiltinESMExports();`;
  const args = [CLI, "export", MODEL, "--as", "topics", "--threads", "1", "--out", path("t.csv")];
  for (const [signal, left] of [
    ["SIGKILL", 1],
    ["SIGTERM", 0],
  ]) {
    const child = spawn(process.execPath, [
      "--import",
      pathToFileURL(path("hold.mjs", hold)).href,
      ...args,
    ]);
    await once(child.stdout, "data");
    child.kill(signal);
    expect((await once(child, "exit"))[1]).toBe(signal);
    expect([partials().length, existsSync(path("t.csv"))], signal).toEqual([left, false]);
  }
});

test("a saved project is not taken for a damaged corpus", () => {
  expect(node(CLI, "inspect", MODEL).stderr).toMatch(/topics-2.espalier: This is a saved project/);
});

test("the threaded engine starts in a script that is given on the command line", () => {
  const script = `import * as api from ${JSON.stringify(pathToFileURL("build/node/api.js").href)};
    const model = await api.fit(await api.read([${JSON.stringify(texts)}]), { threads: 2, epochs: 1 });
    console.log(model.corpus.counts.documents);`;
  expect(node("--input-type=module", "-e", script).stdout).toBe("300\n");
});
