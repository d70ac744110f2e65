import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { expect, test, vi } from "vitest";
import * as api from "../../web/api.ts";
import { command, execute, OUT } from "../../web/cli/command.ts";
import { openModel } from "../../web/node/open.ts";
import { asCsv, plantedTexts, scratch } from "../support/corpus.ts";

const path = scratch();
const texts = path("texts.csv", asCsv(plantedTexts(200)));
const model = path("m.espalier", readFileSync("tests/fixtures/saved/topics-2.espalier"));
const stops = path("stops.txt", "the and");
mkdirSync(path("folder"));
const inner = path("folder/a.csv", readFileSync(texts));
symlinkSync(texts, path("link.csv"));

const run = (args, options = {}) =>
  spawnSync(process.execPath, ["build/node/cli.js", ...args], { encoding: "utf8", ...options });

test.each([
  ["the corpus, by another path", texts, ["fit", texts, "--out", path("link.csv")]],
  ["a file in a folder", inner, ["infer", model, path("folder"), "--out", inner]],
  ["a companion", stops, ["fit", texts, "--stop-list", stops, "--out", stops]],
  ["the model", model, ["export", model, "--as", "topics", "--out", model]],
])("--out never replaces %s", (_, input, args) => {
  const before = readFileSync(input);
  const { status, stderr } = run(args);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^[^\n]*one of the inputs/)]);
  expect(readFileSync(input)).toEqual(before);
});

test("a command that saves a model may update the one that it reads", async () => {
  const update = command({
    name: "update",
    operands: "MODEL",
    summary: "",
    savesModel: true,
    options: { out: OUT },
    run: async ([file]) => ({ json: {}, text: (await openModel(file)).name }),
  });
  expect(await execute(update, [model, "--out", model])).toBe("Reports");
});

test("a folder that cannot be written is found before any work", () => {
  mkdirSync(path("locked"), 0o555);
  // Root may write anywhere, so the command runs as nobody, from a copy that it can read.
  chmodSync(path(""), 0o755);
  cpSync("build/node", path("build/node"), { recursive: true });
  path("package.json", '{ "type": "module" }');
  const user = process.getuid() === 0 ? { uid: 65_534, gid: 65_534 } : {};
  const { status, stderr } = run(["fit", texts, "--out", "locked/m"], { cwd: path(""), ...user });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^locked: Permission is denied/)]);
});

test.each(["SIGTERM", "SIGHUP"])("%s saves the best model so far", async (signal) => {
  const out = path(`${signal}.espalier`);
  const big = path("big.csv", asCsv(plantedTexts(3000)));
  const flags = ["--epochs", "1000", "--threads", "1", "--out", out, "--json"];
  const child = spawn(process.execPath, ["build/node/cli.js", "fit", big, ...flags]);
  child.stderr.on("data", (text) => {
    // Twice, as `timeout` does.
    if (/Learning their words/.test(text)) for (const _ of [1, 2]) child.kill(signal);
  });
  const [[printed], [status]] = await Promise.all([
    once(child.stdout, "data"),
    once(child, "exit"),
  ]);
  expect([status, JSON.parse(printed).stopped, existsSync(out)]).toEqual([0, true, true]);
});

const QUICK = { epochs: 3, threads: 1 };
const reading = await api.read([texts]);

test("save refuses what is not a sound model, and a file that was read", async () => {
  const opened = await api.open(model);
  const before = [model, texts].map((file) => readFileSync(file));
  await expect(api.save(Promise.resolve(opened), model)).rejects.toThrow(/await it first/);
  for (const wrong of [reading, {}, "text", null, { ...opened, outline: null }])
    await expect(api.save(wrong, model)).rejects.toThrow(api.InputError);
  await expect(api.save(opened, texts)).rejects.toThrow(/one of the inputs/);
  expect([model, texts].map((file) => readFileSync(file))).toEqual(before);
  await api.save({ ...opened, name: "Renamed" }, model);
  expect((await api.open(model)).name).toBe("Renamed");
});

test("every function refuses the wrong kind of argument", async () => {
  for (const call of [api.evaluate, api.infer, api.shares, api.topics])
    await expect(call(reading)).rejects.toThrow(/needs a model/);
  await expect(api.fit(api.read([texts]))).rejects.toThrow(/needs a reading.*await/);
  await expect(api.read(texts)).rejects.toThrow(/needs a list/);
});

test("fit obeys or refuses every documented option, and warns of any other", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => undefined);
  const validation = path("valid.csv", asCsv(plantedTexts(37, 0.1)));
  const asked = { drop: "army", name: "Mine", validation, stopWords: "the and wheat" };
  const { name, fit } = await api.fit(reading, { ...QUICK, ...asked });
  expect([name, fit.heldOut.length]).toEqual(["Mine", 0]);
  expect(fit.model.vocabulary.filter((word) => /army|wheat|barn/.test(word))).toEqual(["barn"]);
  for (const wrong of [{ validation: path("missing.csv") }, { units: 3 }, { threads: 0 }])
    await expect(api.fit(reading, { ...QUICK, ...wrong })).rejects.toThrow(api.InputError);
  expect(warn).not.toHaveBeenCalled();
  await api.fit(reading, { ...QUICK, presett: "best" });
  await api.read([texts], { pasages: 5 });
  expect(warn.mock.calls.map(([message]) => /"(\w+)"/.exec(message)[1])).toEqual([
    "presett",
    "pasages",
  ]);
});
