import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { csvParse, mean, range, sum } from "d3";
import { beforeAll, expect, test } from "vitest";
import { open, save } from "../../build/node/api.js";
import { writeNpy } from "../../web/formats/matrix/npy.ts";
import { barImages, HOSTILE, hostileMatrix, scratch } from "../support/corpus.ts";
import { dense, read } from "../support/read.ts";

const path = scratch();
const contents = hostileMatrix(400);
const files = Object.entries(contents).map(([name, content]) => path(name, content));
const model = path("m.espalier");
const run = (...args) =>
  spawnSync(process.execPath, ["build/node/cli.js", ...args], { encoding: "utf8" });

function json(...args) {
  const { status, stdout, stderr } = run(...args, "--json");
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

function exportedFrom(file, kind, ...flags) {
  json("export", file, "--as", kind, ...flags, "--out", path("out"));
  return readFileSync(path("out"), "utf8");
}

const exported = (...args) => exportedFrom(model, ...args);

let fitted: { units: number };
beforeAll(() => {
  fitted = json("fit", ...files, "--out", model, "--epochs", "30");
});

test("inspect and fit give the promised keys", () => {
  const number = expect.any(Number);
  expect(json("inspect", files[0], "--vocab", files[1], "--titles", files[2])).toMatchObject({
    documents: 400,
    words: 60,
    tokens: number,
    emptyDocuments: number,
    vocabulary: expect.arrayContaining(HOSTILE),
    wordTotals: expect.any(Array),
    documentIds: expect.any(Array),
    notices: expect.any(Array),
  });
  expect(fitted).toMatchObject({
    units: number,
    connections: number,
    validationPerplexity: number,
    seconds: {
      read: number,
      structure: number,
      train: number,
      evaluate: number,
      save: number,
      total: number,
    },
  });
});

test("the exported parameters, scored by brute force, give the perplexity and the posteriors", async () => {
  const { vocabulary, wordBias, units, links } = JSON.parse(exported("parameters"));
  expect(vocabulary.slice(0, 10)).toEqual(HOSTILE);
  const states = range(2 ** units.length).map((bits) => {
    const on = units.filter((_, j) => (bits >> j) & 1);
    const has = (id) => on.some((unit) => unit.id === id);
    return {
      has,
      logits: wordBias.map(
        (bias, k) => bias + sum(on, (unit) => unit.weights[unit.words.indexOf(k)]),
      ),
      linear:
        sum(on, (unit) => unit.bias) +
        sum(links, ({ a, b, weight }) => (has(a) && has(b) ? weight : 0)),
    };
  });
  const rows = dense((await read(contents)).corpus);
  const weights = (row) =>
    states.map(({ logits, linear }) =>
      Math.exp(sum(row) * linear + sum(row, (count, k) => count * logits[k])),
    );
  const z = (length) =>
    sum(
      states,
      ({ logits, linear }) =>
        (Math.exp(linear) * sum(logits, (logit) => Math.exp(logit))) ** length,
    );
  const exact = Math.exp(
    -mean(
      rows.filter((row) => sum(row) > 0),
      (row) => Math.log(sum(weights(row)) / z(sum(row))) / sum(row),
    ),
  );

  expect(json("evaluate", model, files[0]).perplexity / exact).toBeCloseTo(1, 4);
  const annealed = json("evaluate", model, files[0], "--estimator", "length");
  expect(annealed).toMatchObject({ trusted: true, estimator: "length" });
  expect(Math.abs(annealed.perplexity / exact - 1)).toBeLessThan(0.01);
  const d = rows.findIndex((row) => sum(row) > 0);
  const inferred = json("infer", model, files[0], files[1]).probabilities[d];
  for (const { id } of units)
    expect(inferred[id - 1]).toBeCloseTo(
      sum(weights(rows[d]), (weight, s) => (states[s].has(id) ? weight : 0)) /
        sum(weights(rows[d])),
      3,
    );
});

test("tables have a row for each topic and document, with formulas defused", () => {
  const topics = csvParse(exported("topics"));
  expect(topics.map((row) => Number(row.id))).toEqual(range(1, fitted.units + 1));
  expect(topics.flatMap(Object.values)).toEqual(
    expect.arrayContaining(["'=1+1", "007", "__proto__"]),
  );
  const documents = csvParse(exported("documents"));
  expect([
    documents.length,
    documents[0].title[0],
    documents.some((row) => row.empty === "1"),
  ]).toEqual([400, "'", true]);
});

test("GraphML keeps words as text, and gives a link's weight as a magnitude with its sign", async () => {
  // A fit need not give a link of each sign.
  const project = await open(model);
  const { parent, linkWeight: link } = project.fit.model;
  const linked = range(parent.length).filter((unit) => parent[unit] >= 0);
  for (const [i, unit] of linked.entries()) link[unit] = (-1) ** (i + 1) * Math.abs(link[unit]);
  await save(project, path("signed.espalier"));
  const graphml = exportedFrom(path("signed.espalier"), "graphml");
  expect(graphml).toContain("&#60;img src=x onerror=alert(1)&#62;");
  expect(graphml).not.toMatch(/<img|<script/);
  const { links } = JSON.parse(exportedFrom(path("signed.espalier"), "parameters"));
  const edges = Array.from(
    graphml.matchAll(/key="weight">([^<]*).*?key="sign">([^<]*)/g),
    ([, weight, sign]) => [Number(weight), Number(sign)],
  );
  expect(edges).toEqual(links.map(({ weight }) => [Math.abs(weight), weight < 0 ? -1 : 1]));
  expect(edges.map(([, sign]) => sign)).toContain(-1);
});

test("topics, infer and the shares table agree, and a theme is the sum of its topics", () => {
  const [fine, coarse] = [[], ["--themes", "2"]].map((cut) => {
    const { topics, unexplained } = json("topics", model, ...cut);
    const inferred = json("infer", model, files[0], files[1], ...cut);
    const filled = inferred.shares.filter(Boolean);
    expect(inferred).toMatchObject({ topics: fitted.units, topicIds: topics.map(({ id }) => id) });
    expect(inferred.shares.map(Boolean)).toEqual(inferred.tokens.map(Boolean));
    expect(sum(topics, ({ share }) => share) + unexplained).toBeCloseTo(1, 9);
    for (const [i, topic] of topics.entries()) {
      expect(topic).toMatchObject({
        share: expect.closeTo(
          mean(filled, (row) => row[i]),
          9,
        ),
        documents: inferred.main.filter((id) => id === topic.id).length,
        stability: null,
        hidden: false,
        words: { length: expect.toSatisfy((length) => length >= 5) },
      });
    }
    const table = csvParse(exported("shares", ...cut));
    expect(table.map((row) => Number(row.main) || null)).toEqual(inferred.main);
    expect(mean(table, (row) => row[`share_${topics[0].id}`] || null)).toBeCloseTo(
      topics[0].share,
      5,
    );
    return { topics, filled };
  });
  expect(coarse.topics).toHaveLength(2);
  expect(coarse.topics.flatMap(({ members }) => members).sort((a, b) => a - b)).toEqual(
    range(1, fitted.units + 1),
  );
  expect(coarse.filled.map((row) => row[0])).toEqual(
    fine.filled.map((row) =>
      expect.closeTo(
        sum(coarse.topics[0].members, (id) => row[id - 1]),
        9,
      ),
    ),
  );
});

test("a version 1 model gets its shares, and probabilities survive a copy without word counts", () => {
  const old = "tests/fixtures/saved/topics-1.espalier";
  expect(json("topics", old).topics[0]).toMatchObject({
    id: 1,
    name: "First <topic>",
    share: expect.any(Number),
  });
  json("export", model, "--as", "html", "--without", "texts", "--out", path("sent.html"));
  json("export", path("sent.html"), "--as", "documents", "--out", path("sent.csv"));
  expect(readFileSync(path("sent.csv"), "utf8")).toBe(exported("documents"));
});

test("compare runs all five models", () => {
  const { models, sweep } = json(
    "compare",
    ...files,
    "--epochs",
    "10",
    "--step",
    "3",
    "--test",
    files[0],
  );
  expect(models.map((row) => row.name)).toEqual(["SBM-SFC", "RS*", "RS+", "RS+ SFC", "RS+ Pruned"]);
  expect(models[1].validation.perplexity).toBe(
    Math.min(...sweep.map((row) => row.validation.perplexity)),
  );
  expect(models[3].connections).toBe(models[0].connections);
});

test("a network fills in hidden halves far better than the mean image", () => {
  const [train, unseen] = [
    [120, 0.3],
    [10, 0.7],
  ].map(([count, seed]) => path(`${count}.npy`, writeNpy([count, 8, 8], barImages(count, seed))));
  expect(
    json("network", "fit", train, "--out", path("n.espalier"), "--sweeps", "80").layers[0],
  ).toBe(64);
  const { rmse, meanImageRmse } = json(
    "network",
    "complete",
    path("n.espalier"),
    unseen,
    "--hide",
    "bottom",
    "--out",
    path("done.npy"),
  );
  expect(rmse).toBeLessThan(meanImageRmse / 3);
  expect(readFileSync(path("done.npy")).subarray(0, 160)).toEqual(
    readFileSync(unseen).subarray(0, 160),
  );
});

test.each([
  [[], /Usage/],
  [["fit", "missing.csv", "--out", "x"], /missing\.csv: There is no such file/],
  [["fit", files[0]], /--out/],
  [["fit", files[0], "--out", "x", "--preset", "quick"], /must be one of fast, best, paper/],
  [["inspect", files[0], "--bogus"], /Unknown option '--bogus'/],
  [["evaluate", files[0], files[0]], /not an Espalier file/],
  [["network", "complete", model, files[0]], /This is a topic model/],
])("bad usage %j exits with 2 and no stack", (args, message) => {
  const { status, stdout, stderr } = run(...args);
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect(existsSync("x")).toBe(false);
});

test("a write that fails half way leaves the old file whole, and nothing beside it", () => {
  const before = readFileSync(model);
  const fit = [
    process.execPath,
    "build/node/cli.js",
    "fit",
    ...files,
    "--epochs",
    "1",
    "--out",
    model,
  ];
  const { status, stderr } = spawnSync("sh", ["-c", 'ulimit -f 4; exec "$@"', "sh", ...fit], {
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/m\.espalier: The file may not grow so large/),
  ]);
  expect([
    readFileSync(model).equals(before),
    readdirSync(path("")).filter((name) => name.includes("partial")),
  ]).toEqual([true, []]);
});
