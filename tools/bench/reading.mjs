import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { median } from "d3";
import { ROOT } from "../setup/shell.mjs";
import { browserJob } from "./browser.mjs";
import { inTurn, SCRATCH, table } from "./common.mjs";

const [MEGABYTES, FILES] = [50, 20_000];

/** The texts are in memory before its clock starts. */
const LOOP = `
  const texts = JSON.parse(require("node:fs").readFileSync(process.argv[1], "utf8"));
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  const counts = new Map();
  for (const text of texts)
    for (const word of text.toLowerCase().match(/\\p{L}+/gu) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  const { user, system } = process.cpuUsage(cpu);
  console.error(JSON.stringify({ wall: (performance.now() - start) / 1000, cpu: (user + system) / 1e6 }));`;

/** A whole process, from its start to its exit. */
const CLOCK = `process.on("exit", () => {
  const { user, system } = process.cpuUsage();
  console.error(JSON.stringify({ wall: performance.now() / 1000, cpu: (user + system) / 1e6 }));
});`;

/** @type {(...args: string[]) => { wall: number, cpu: number }} */
function timed(...args) {
  const { status, stderr } = spawnSync(process.execPath, args, {
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stderr.trim().split("\n").at(-1));
}

const inspect = (path) => () =>
  timed(
    "--import",
    `data:text/javascript,${encodeURIComponent(CLOCK)}`,
    join(ROOT, "build/node/cli.js"),
    "inspect",
    path,
    "--json",
  );

/** Different texts, each made of two of the sources. @type {(sources: string[], d: number) => string} */
const pair = (sources, d) =>
  `${sources[d % sources.length]} ${sources[(7 * d + Math.floor(d / sources.length) + 1) % sources.length]}`;

/** @type {(name: string, train: string) => Promise<Record<string, unknown>>} */
async function inTab(name, train) {
  const {
    project,
    read,
    structure,
    train: training,
    evaluate,
    total,
  } = await browserJob({ train, threads: 2 });
  return {
    Texts: name,
    Topics: project.fit.model.ids.length,
    Read: read,
    Structure: structure,
    Train: training,
    Evaluate: evaluate,
    "The rest": total - read - structure - training - evaluate,
    Total: total,
  };
}

/**
 * All of `inspect`, with its cleaning, against the least that counting words could be.
 * @param {string} data
 */
export async function reading(data) {
  const lastCells = (text) =>
    String(text)
      .trim()
      .split("\n")
      .map((line) => line.split("\t").at(-1));
  const corpora = {
    "State of the Union": lastCells(readFileSync(join(data, "sotu/documents.txt"))),
    Usenet: lastCells(gunzipSync(readFileSync(join(data, "labelled/usenet.tsv.gz")))),
    "AG News": lastCells(gunzipSync(readFileSync(join(data, "labelled/agnews.tsv.gz")))),
  };
  const [csv, json, folder] = ["texts.csv", "texts.json", "texts"].map((name) =>
    join(SCRATCH, name),
  );
  const rows = [];
  for (const [name, sources] of Object.entries(corpora)) {
    const texts = [];
    for (let size = 0; size < MEGABYTES * 1e6; size += texts.at(-1).length)
      texts.push(pair(sources, texts.length));
    writeFileSync(json, JSON.stringify(texts));
    writeFileSync(
      csv,
      `id,year,text\n${texts.map((text, d) => `d${d},${1990 + (d % 30)},"${text.replaceAll('"', '""')}"\n`).join("")}`,
    );
    const runs = await inTurn(3, { loop: () => timed("-e", LOOP, json), inspect: inspect(csv) });
    const seconds = (what, clock) => median(runs[what], (run) => run[clock]);
    rows.push({
      Texts: name,
      Documents: texts.length,
      "Loop, s": seconds("loop", "wall"),
      "inspect, s": seconds("inspect", "wall"),
      Ratio: seconds("inspect", "wall") / seconds("loop", "wall"),
      "In CPU time": seconds("inspect", "cpu") / seconds("loop", "cpu"),
    });
  }
  table(`Reading ${MEGABYTES} MB of CSV texts`, rows);

  mkdirSync(folder, { recursive: true });
  for (let d = 0; d < FILES; d++) writeFileSync(join(folder, `${d}.txt`), pair(corpora.Usenet, d));
  const { wall, cpu } = inspect(folder)();
  table("Reading a folder", [{ Files: FILES, Seconds: wall, "CPU seconds": cpu }]);
  table("From the drop to the overview in Chromium, two threads", [
    await inTab(`${MEGABYTES} MB of CSV, AG News`, csv),
    await inTab(`${FILES} files, Usenet`, folder),
  ]);
  rmSync(folder, { recursive: true });
}
