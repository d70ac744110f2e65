import { range } from "d3";
import type { Column, Corpus } from "../../shared/corpus.ts";
import { indicesWhere } from "../base/indices.ts";
import { memo } from "../base/memo.ts";
import { fingerprints, recursByItself } from "../base/repeats.ts";
import { columnNamed, daysOf, numbersIn, SOURCE_COLUMN } from "./metadata.ts";

// Which documents are not independent of one another, and so make one observation.

export interface Observations {
  /** For each document that counts, a number that it shares with the others of its observation. */
  of: Int32Array;
  /** 1 for each document that is a copy of an earlier one. */
  copies: Uint8Array;
  passages: boolean;
  /** The column that says which source each document comes from, if one is in use. */
  source: Column | null;
  /** The source was found, and not asked for. */
  found: boolean;
}

/** As the wish for a source: use none, whatever is found. */
export const NO_SOURCE = "none";

const SOURCE_NAME =
  /(^|[^a-z])(id|site|user|file)s?($|[^a-z])|source|author|speaker|speech|writer|blog|outlet|publisher|newspaper|journal|account|username|channel|cluster|school|firm|company|participant|respondent|interview/i;

/** Whether a column is named as sources are. Then it holds some even if they are numbered group by group. */
export const namesSources = ({ name }: Column): boolean =>
  SOURCE_NAME.test(name.replace(/([a-z])([A-Z])/g, "$1 $2"));

/** How much of a column its sources must foretell (Goodman and Kruskal's lambda), and how much of it they must cover. */
const [NESTED, COVERED] = [0.9, 0.8];

/** For each document, the first that has the same value, or -1 if it has none. */
export const firstsIn = memo(({ values }: Column): Int32Array => {
  const firsts = new Map([["", -1]]);
  return Int32Array.from(values, (value, d) => {
    if (!firsts.has(value)) firsts.set(value, d);
    return firsts.get(value) as number;
  });
});

export const passagesIn = ({ metadata }: Corpus): Column | undefined =>
  metadata.find(({ name }) => name === SOURCE_COLUMN);

/** For each document, the first of its text, and the first of the earliest text with the same words. */
const textsIn = memo((corpus: Corpus) =>
  memo((counted: Uint8Array): { texts: Int32Array; originals: Int32Array } => {
    const { length } = counted;
    const cut = passagesIn(corpus);
    const [given, keys] = [cut && firstsIn(cut), fingerprints(corpus)];
    const [texts, firsts] = [new Int32Array(length), new Int32Array(length).fill(-1)];
    const [sums, words] = [new Float64Array(length), new Uint32Array(length)];
    const { offsets } = corpus.counts;
    for (let d = 0; d < length; d++) {
      if (!counted[d]) continue;
      const text = given && given[d] >= 0 ? given[d] : d;
      if (firsts[text] < 0) firsts[text] = d;
      texts[d] = firsts[text];
      sums[texts[d]] += keys[d];
      words[texts[d]] += offsets[d + 1] - offsets[d];
    }
    const seen = new Map<number, number>();
    const originals = texts.map((text, d) => {
      if (!counted[d] || recursByItself(words[text])) return text;
      if (!seen.has(sums[text])) seen.set(sums[text], text);
      return seen.get(sums[text]) as number;
    });
    return { texts, originals };
  }),
);

/** Whether the groups are only stretches of a scale, as age bands are of age. */
function isCutFrom(column: Column, groupOf: Map<number, number>): boolean {
  const scale = numbersIn(column) ?? daysOf(column);
  if (!scale) return false;
  const run = [...groupOf].sort(([a], [b]) => scale[a] - scale[b]).map(([, group]) => group);
  return run.filter((group, i) => group !== run[i - 1]).length === new Set(run).size;
}

/** How many sources a column names, if each keeps to one value of the compared column. Otherwise 0. */
function sourcesWithin(column: Column, compared: Column, rows: number[]): number {
  const [sources, groups] = [firstsIn(column), firstsIn(compared)];
  const known = rows.filter((d) => sources[d] >= 0);
  if (known.length < COVERED * rows.length) return 0;
  const [ofSource, ofGroup, votes, leader] = range(4).map(() => new Int32Array(sources.length));
  let largest = 0;
  for (const d of known) {
    ofSource[sources[d]]++;
    largest = Math.max(largest, ++ofGroup[groups[d]]);
    // Boyer and Moore's vote finds each source's majority in one pass.
    if (votes[sources[d]] === 0) leader[sources[d]] = groups[d];
    votes[sources[d]] += leader[sources[d]] === groups[d] ? 1 : -1;
  }
  let [strays, alone] = [0, 0];
  for (const d of known) {
    if (leader[sources[d]] !== groups[d]) strays++;
    if (ofSource[sources[d]] === 1) alone++;
  }
  const unforetold = known.length - largest;
  if (2 * alone > known.length || unforetold === 0 || strays > (1 - NESTED) * unforetold) return 0;
  const groupOf = new Map(known.map((d) => [sources[d], leader[sources[d]]]));
  const named = namesSources(column);
  // One with no more values only says the same in other words, unless sources each have a number or a date.
  const same = groupOf.size === new Set(groupOf.values()).size;
  if (same) return named && (numbersIn(compared) || daysOf(compared)) ? groupOf.size : 0;
  return named || !isCutFrom(column, groupOf) ? groupOf.size : 0;
}

/** The column that shows each group's documents to come from a few sources. Of several, that with the fewest. */
const sourceFor = memo((corpus: Corpus) =>
  memo((counted: Uint8Array) =>
    memo((compared: Column): Column | null => {
      const [{ originals }, groups] = [textsIn(corpus)(counted), firstsIn(compared)];
      const rows = range(counted.length).filter(
        (d) => counted[d] && originals[d] === d && groups[d] >= 0,
      );
      const nested = corpus.metadata
        .filter((column) => column !== compared && column.name !== SOURCE_COLUMN)
        .map((column) => ({ column, count: sourcesWithin(column, compared, rows) }))
        .filter(({ count }) => count > 0);
      return nested.sort((a, b) => a.count - b.count)[0]?.column ?? null;
    }),
  ),
);

/** `wanted` is the name of the sources' column, or NO_SOURCE. Without it, one is looked for. */
export function observationsOf(
  corpus: Corpus,
  counted: Uint8Array,
  compared: Column,
  wanted?: string | null,
): Observations {
  const { texts, originals } = textsIn(corpus)(counted);
  const source = !wanted
    ? sourceFor(corpus)(counted)(compared)
    : wanted === NO_SOURCE
      ? null
      : columnNamed(corpus, wanted);
  const [sources, groups] = [source && firstsIn(source), firstsIn(compared)];
  const of = originals.map((original, d) => {
    if (!sources) return original;
    // A copy goes with its original, unless that would put a source in a group where it has nothing.
    const from = sources[d] < 0 || groups[original] === groups[d] ? original : d;
    return sources[from] < 0 ? original : counted.length + sources[from];
  });
  return {
    of,
    copies: Uint8Array.from(counted, (_, d) => Number(originals[d] !== texts[d])),
    passages: passagesIn(corpus) !== undefined,
    source: source?.name === SOURCE_COLUMN ? null : source,
    found: !wanted && source !== null,
  };
}

/** Some documents, in cells: those of one observation within one group. */
export interface Cells {
  /** The documents, with the cell and the observation of each. Both are numbered from 0. */
  rows: Int32Array;
  cellOf: Int32Array;
  observationOf: Int32Array;
  observations: number;
  /** By cell: its group, its documents, and its weight in the family, to which copies add nothing. */
  groups: number[];
  sizes: number[];
  weights: number[];
}

/** `groupOf` gives -1 for a document that is left out. */
export function cellsOf(
  { of, copies }: Observations,
  counted: Uint8Array,
  groupOf: (d: number) => number,
): Cells {
  const rows = indicesWhere(counted.length, (d) => counted[d] && groupOf(d) >= 0);
  const [cellOf, observationOf] = [rows.slice(), rows.slice()];
  const [numbers, firstCells] = [0, 1].map(() => new Int32Array(2 * counted.length).fill(-1));
  const later = new Map<number, number>();
  const [groups, sizes, originals]: number[][] = [[], [], []];
  let observations = 0;
  for (let i = 0; i < rows.length; i++) {
    const own = of[rows[i]];
    const group = groupOf(rows[i]);
    if (numbers[own] < 0) {
      numbers[own] = observations++;
      firstCells[own] = groups.length;
    }
    let cell = firstCells[own];
    if (cell < groups.length && groups[cell] !== group) {
      const key = group * numbers.length + own;
      cell = later.get(key) ?? groups.length;
      later.set(key, cell);
    }
    if (cell === groups.length) {
      groups.push(group);
      sizes.push(0);
      originals.push(0);
    }
    sizes[cell]++;
    originals[cell] += 1 - copies[rows[i]];
    cellOf[i] = cell;
    observationOf[i] = numbers[own];
  }
  const weights = originals.map((count) => Math.max(1, count));
  return { rows, cellOf, observationOf, observations, groups, sizes, weights };
}

/** The mean of some values, which are by document, in each cell. */
export function meansIn({ rows, cellOf, sizes }: Cells, values: ArrayLike<number>): Float64Array {
  const means = new Float64Array(sizes.length);
  for (let i = 0; i < rows.length; i++) means[cellOf[i]] += values[rows[i]];
  if (sizes.length < rows.length) for (let c = 0; c < sizes.length; c++) means[c] /= sizes[c];
  return means;
}
