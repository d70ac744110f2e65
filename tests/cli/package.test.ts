import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { asCsv, plantedTexts, scratch } from "../support/corpus.ts";

const path = scratch();
const inside = (program, ...args) =>
  execFileSync(program, args, {
    cwd: path(""),
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
  });
const bin = path("node_modules/.bin/espalier");

beforeAll(() => {
  execFileSync("npm", ["pack", "--ignore-scripts", "--pack-destination", path("")], {
    stdio: "ignore",
  });
  path("package.json", '{ "type": "module" }');
  path("t.csv", asCsv(plantedTexts(300)));
  inside(
    "npm",
    "install",
    "--offline",
    "--no-audit",
    `./espalier-${inside("node", "-p", `require(${JSON.stringify(`${process.cwd()}/package.json`)}).version`).trim()}.tgz`,
  );
});

test("the installed command learns and shares", () => {
  expect(
    JSON.parse(inside(bin, "fit", "t.csv", "--out", "m.espalier", "--epochs", "5", "--json")).units,
  ).toBeGreaterThan(1);
  expect(inside(bin, "export", "m.espalier", "--as", "html", "--out", "m.html")).toMatch(/Saved/);
});

test("the installed API reads, fits, evaluates and infers, and has types", () => {
  const script = `
    import { read, fit, evaluate, infer, topics, shares } from "espalier";
    const reading = await read(["t.csv"]);
    const model = await fit(reading, { epochs: 20, threads: 2 });
    const { perplexity, unigramPerplexity } = await evaluate(model, reading);
    const fresh = await read([{ name: "new.txt", blob: new Blob(["army battle war troops enemy victory\\nzzz"]) }], { model });
    console.log(perplexity < unigramPerplexity, (await infer(model, fresh)).map(Boolean).join());
    const themes = await topics(model, { themes: 2 });
    const { main } = await shares(model, fresh, { themes: 2 });
    console.log(themes.length, themes.some(({ id }) => id === main[0]), main[1]);`;
  expect(inside("node", path("use.js", script))).toBe("true true,false\n2 true null\n");
  expect(existsSync(path("node_modules/espalier/build/types/web/api.d.ts"))).toBe(true);
});

test("it serves the app, and only the app, on the loopback address", async () => {
  const server = spawn(bin, ["serve", "--port", "0"]);
  try {
    const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(String(await once(server.stdout, "data")));
    expect((await fetch(url)).headers.get("cross-origin-embedder-policy")).toBe("require-corp");
    expect((await fetch(`${url}..%2fpackage.json`)).status).toBe(404);
  } finally {
    server.kill();
  }
});
