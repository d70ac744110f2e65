import { type FitOptions, learnerFor } from "../../shared/fit-options.ts";
import { formatCount } from "../base/wording.ts";

export interface Job {
  documents: number;
  words: number;
  /** Entries and tokens among the chosen words. */
  entries: number;
  tokens: number;
  options: FitOptions;
  threads: number;
}

export interface Estimate {
  seconds: number;
  bytes: number;
  /** What to reduce, if the job cannot fit; else "". */
  advice: string;
}

/** WebAssembly addresses 4 GB, and growing it needs some slack. */
const ENGINE_LIMIT = 3.6e9;

/** Documents visited in training, as seen on corpora of a few hundred to a million. It varies little. */
const VISITS = { fast: 20_000, best: 100_000, paper: 100_000 };

/** The size of the structure that will be found, and the seconds and bytes of finding it. */
interface Shape {
  units: number;
  /** Words to a unit. */
  room: number;
  seconds: number;
  bytes: number;
}

function factorShape({ words, entries, tokens, options }: Job): Shape {
  const units = options.topics ?? Math.cbrt(tokens) * (options.preset === "best" ? 3 : 1);
  // The cost of structure levels off, since a large corpus is sampled.
  const sample = entries / (1 + entries / 5e6);
  return {
    units,
    room: options.share === null ? Math.min(400, words / 6) : options.share * words,
    seconds: 8e-9 * sample * units + 6e-9 * words * units ** 2,
    bytes: 20 * sample + 24 * words * units,
  };
}

function treeShape({ documents, words, options }: Job): Shape {
  const levels = options.levels ?? (options.preset === "best" ? 1 : 2);
  const dense = options.model === "rs" || options.model === "rs-pruned";
  const islands = Math.min(words / 3, 12 * Math.sqrt(words));
  const units = (dense && options.units) || Math.max(1, islands / 3.2 ** (levels - 1));
  const sample = Math.min(documents, Math.max(4000, 2 * words));
  return {
    units,
    room: words * (dense ? 1 : (options.share ?? 0.2)),
    seconds: 1.2e-10 * sample * islands ** 2 + 2e-8 * words ** 2 + 2.5e-7 * sample * islands,
    bytes: (sample / 8 + 2100 + 16 * units) * words + 4 * islands ** 2,
  };
}

/** A rough cost, from constants measured on the machine of docs/benchmarks.md. It is good to about a factor of two. */
export function estimate(job: Job): Estimate {
  const { documents, words, entries, tokens, options, threads } = job;
  const factors = learnerFor(options) === "factors";
  const shape = factors ? factorShape(job) : treeShape(job);
  const connections = shape.units * shape.room;
  const usual = Math.max(VISITS[options.preset], options.preset === "paper" ? documents : 0);
  const visits =
    (options.epochs === null ? usual : options.epochs * documents) *
    (options.model === "rs-pruned" ? 1.8 : 1);
  const perVisit =
    options.preset === "paper"
      ? 2.5e-9 * connections + (1.5e-7 * tokens) / documents
      : (factors ? 6e-10 : 8e-10) * connections + 1e-8 * words;
  const seconds =
    0.3 + (shape.seconds + (visits + 15_000) * perVisit + 2e-7 * entries) / threads ** 0.85;

  const engine = 4 * entries + 110 * connections + shape.bytes;
  const bytes = 2.2e8 + 2.5 * engine + 9 * entries + 200 * documents;
  let advice = "";
  if (engine > ENGINE_LIMIT) {
    advice =
      4 * entries > engine / 2
        ? `This will not fit in memory. Use fewer than ${formatCount(Math.round(documents / 2))} documents.`
        : "This will not fit in memory. Model fewer words, or give each topic a smaller share of them.";
  }
  return { seconds, bytes, advice };
}

export function describeSeconds(seconds: number): string {
  if (seconds < 90)
    return `${Math.max(1, seconds < 20 ? Math.round(seconds) : Math.round(seconds / 5) * 5)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

export function describeBytes(bytes: number): string {
  const [size, unit] =
    bytes < 1e6 ? [bytes / 1e3, "kB"] : bytes < 1e9 ? [bytes / 1e6, "MB"] : [bytes / 1e9, "GB"];
  return `${Number(size.toPrecision(2))} ${unit}`;
}

export function jobOf(
  documents: number,
  selection: { words: Uint32Array; totals: Float64Array; documents: Uint32Array },
  options: FitOptions,
  threads: number,
): Job {
  const total = (values: ArrayLike<number>): number =>
    selection.words.reduce((sum, word) => sum + values[word], 0);
  return {
    documents,
    words: selection.words.length,
    entries: total(selection.documents),
    tokens: total(selection.totals),
    options,
    threads,
  };
}
