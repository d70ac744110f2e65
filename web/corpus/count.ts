import { type Counts, type Tokenizing, unsignedArray } from "../../shared/corpus.ts";
import { checkLimit } from "../../shared/limits.ts";
import type { Pace } from "../../shared/pace.ts";
import { Runs } from "./runs.ts";
import { readersOf } from "./tokenize.ts";

/** Characters between two looks at the clock. */
export const BATCH = 300_000;

function grown(array: Uint32Array, length: number): Uint32Array<ArrayBuffer> {
  const larger = new Uint32Array(Math.ceil(1.5 * length));
  larger.set(array);
  return larger;
}

/** Collects documents one after another, each from its terms in any order. */
export class Rows {
  private readonly offsets: Uint32Array;
  private ids = new Uint32Array(1 << 12);
  private values = new Uint32Array(1 << 12);
  private tally = new Uint32Array(1 << 12);
  private documents = 0;
  private largest = 0;

  constructor(documents: number) {
    this.offsets = new Uint32Array(documents + 1);
  }

  /** `words` is more than any of the terms. Each counts once, or as often as `weights` says. */
  add(terms: ArrayLike<number>, count: number, words: number, weights?: ArrayLike<number>): void {
    const from = this.offsets[this.documents];
    if (this.tally.length < words) this.tally = grown(this.tally, words);
    const most = from + Math.min(count, words);
    if (this.ids.length < most)
      [this.ids, this.values] = [grown(this.ids, most), grown(this.values, most)];
    const { ids, values, tally } = this;
    let to = from;
    for (let i = 0; i < count; i++) {
      const term = terms[i];
      if (tally[term] === 0) ids[to++] = term;
      tally[term] += weights ? weights[i] : 1;
    }
    ids.subarray(from, to).sort();
    for (let at = from; at < to; at++) {
      const value = tally[ids[at]];
      values[at] = value;
      if (value > this.largest) this.largest = value;
      tally[ids[at]] = 0;
    }
    this.offsets[++this.documents] = to;
    checkLimit("entries", to);
  }

  finish(words: number, presence: boolean): Counts {
    const { documents, offsets } = this;
    const size = offsets[documents];
    const [ids, values] = [
      unsignedArray(size, words),
      unsignedArray(size, presence ? 1 : this.largest),
    ];
    ids.set(this.ids.subarray(0, size));
    if (presence) values.fill(1);
    else values.set(this.values.subarray(0, size));
    return { documents, words, offsets, ids, values };
  }
}

export interface Counted {
  counts: Counts;
  vocabulary: string[];
}

/** Counts the terms of clean texts. Words are numbered as they first come. */
export async function countTerms(
  texts: string[],
  tokenizing: Tokenizing,
  presence: boolean,
  pace: Pace,
): Promise<Counted> {
  const numbers = new Map<string, number>();
  const numberOf = (term: string): number =>
    numbers.get(term) ?? numbers.set(term, numbers.size).size - 1;
  const { readers, choose } = readersOf(tokenizing);
  const scanners = readers.map((read) => new Runs(read, numberOf));
  const rows = new Rows(texts.length);
  for (let d = 0, since = 0; d < texts.length; d++) {
    const runs = scanners[choose(texts[d])];
    const count = tokenizing.phrases.length > 0 ? runs.scanSlowly(texts[d]) : runs.scan(texts[d]);
    checkLimit("words", numbers.size);
    rows.add(runs.terms, count, numbers.size);
    since += texts[d].length + 20;
    if (since < BATCH) continue;
    since = 0;
    await pace(d / texts.length);
  }
  return { counts: rows.finish(numbers.size, presence), vocabulary: [...numbers.keys()] };
}
