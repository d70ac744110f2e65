import type { FitOptions } from "./fit-options.ts";
import { formatCount } from "./limits.ts";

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

/** A rough cost, from constants measured on the machine of docs/benchmarks.md. It is good to about a factor of two. */
export function estimate({ documents, words, entries, tokens, options, threads }: Job): Estimate {
  const best = options.preset === "best";
  const levels = options.levels ?? (best ? 1 : 2);
  const dense = options.model === "rs" || options.model === "rs-pruned";
  const islands = Math.min(words / 3, 12 * Math.sqrt(words));
  const units = (dense && options.units) || Math.max(1, islands / 3.2 ** (levels - 1));
  const connections = units * words * (dense ? 1 : (options.share ?? 0.2));
  const fast = Math.min(
    Math.max(documents, 6000 * (tokens / documents) ** 0.31, 5e8 / (connections + 2000)),
    150 * documents,
  );
  const usual = {
    fast,
    best: 5 * fast,
    paper: Math.max(documents, Math.min(120_000, 50 * documents)),
  }[options.preset];
  const visits =
    (options.epochs ? options.epochs * documents : usual) *
    (options.model === "rs-pruned" ? 1.8 : 1);
  const perVisit =
    options.preset === "paper"
      ? 2.5e-9 * connections + (1.5e-7 * tokens) / documents
      : 8e-10 * connections + 1e-8 * words;
  const sample = Math.min(documents, Math.max(4000, 2 * words));
  const structure = 1.2e-10 * sample * islands ** 2 + 2e-8 * words ** 2 + 2.5e-7 * sample * islands;
  const seconds =
    0.3 + (structure + (visits + 40_000) * perVisit + 4e-8 * entries) / threads ** 0.85;

  const engine =
    4 * entries + 110 * connections + (sample / 8 + 2100 + 16 * units) * words + 4 * islands ** 2;
  const bytes = 2.2e8 + 2.5 * engine + 9 * entries + 4 * units * documents;
  let advice = "";
  if (engine > ENGINE_LIMIT || 2 * units * documents > 2e9) {
    advice =
      4 * entries > engine / 2 || engine <= ENGINE_LIMIT
        ? `This will not fit in memory. Use fewer than ${formatCount(Math.round(documents / 2))} documents, or more levels.`
        : "This will not fit in memory. Model fewer words (--words), or give each topic a smaller share of them (--share).";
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
