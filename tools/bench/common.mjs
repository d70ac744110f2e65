import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "d3";
import { ROOT } from "../setup/shell.mjs";

export const SCRATCH = join(ROOT, "build/bench");
mkdirSync(SCRATCH, { recursive: true });

/**
 * A process's peak resident memory; Linux only. getrusage would count its parent's too.
 * @param {number | "self"} process
 * @returns {number | undefined}
 */
export function peakMegabytes(process) {
  const path = `/proc/${process}/status`;
  const peak = existsSync(path) && /VmHWM:\s*(\d+)/.exec(readFileSync(path, "utf8"));
  return peak ? Math.round(Number(peak[1]) / 1000) : undefined;
}

/** @typedef {{ name: string, train: string, valid: string, test: string, vocab: string }} Split */

/** @type {(data: string) => Split[]} */
export function splits(data) {
  const split = (name, file) => ({
    name,
    vocab: join(data, name, "vocab.txt"),
    ...Object.fromEntries(
      ["train", "valid", "test"].map((part) => [part, join(data, name, file.replace("*", part))]),
    ),
  });
  return [split("nips", "docword.*.txt.gz"), split("newsgroups", "*.mtx.gz")];
}

/** @typedef {import("../../shared/corpus.ts").Corpus} Corpus */

/**
 * Each document's tokens of the words in `vocabulary`, as places in it.
 * @type {(corpus: Corpus, vocabulary: string[]) => number[][]}
 */
export function tokensOf(corpus, vocabulary) {
  const { documents, offsets, ids, values } = corpus.counts;
  const places = new Map(vocabulary.map((word, place) => [word, place]));
  return range(documents).map((d) =>
    range(offsets[d], offsets[d + 1]).flatMap((at) => {
      const place = places.get(corpus.vocabulary[ids[at]]);
      return place === undefined ? [] : Array(values[at]).fill(place);
    }),
  );
}

/**
 * Runs a program that prints JSON.
 * @param {...string} command
 */
export function json(...command) {
  const { status, stdout, stderr } = spawnSync(command[0], command.slice(1), {
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  if (status !== 0) throw new Error(`${command.join(" ")} failed:\n${stderr}`);
  return JSON.parse(stdout);
}

/** @param {...string} args */
export const espalier = (...args) =>
  json(process.execPath, join(ROOT, "build/node/cli.js"), ...args, "--json");

/** @param {object} job What tools/bench/job.mjs takes. It runs in a process of its own, so that its peak memory is its own. */
export const nodeJob = (job) =>
  json(process.execPath, join(ROOT, "tools/bench/job.mjs"), JSON.stringify(job));

/**
 * Takes each measurement in turn, for several rounds, so that all meet the machine's slow spells alike.
 * @template T
 * @param {number} rounds
 * @param {Record<string, () => T | Promise<T>>} measures
 * @returns {Promise<Record<string, T[]>>}
 */
export async function inTurn(rounds, measures) {
  const results = Object.fromEntries(Object.keys(measures).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++)
    for (const [name, measure] of Object.entries(measures)) results[name].push(await measure());
  return results;
}

/** @type {(title: string, rows: Record<string, unknown>[]) => void} */
export function table(title, rows) {
  const heads = [...new Set(rows.flatMap(Object.keys))];
  const cell = (value) =>
    typeof value === "number" && !Number.isInteger(value)
      ? Number(value.toPrecision(value >= 1000 ? 4 : 3))
      : (value ?? "");
  const line = (cells) => `| ${cells.join(" | ")} |`;
  console.log(
    [
      `\n### ${title}\n`,
      line(heads),
      line(heads.map(() => "---")),
      ...rows.map((row) => line(heads.map((head) => cell(row[head])))),
    ].join("\n"),
  );
}

/** @param {{ perplexity: number, trusted: boolean }} score */
export const shown = ({ perplexity, trusted }) =>
  `${Math.round(perplexity)}${trusted ? "" : " (untrusted)"}`;
