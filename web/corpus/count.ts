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
  private ids: Uint32Array;
  private values: Uint32Array;
  private tally = new Uint32Array(0);
  /** A bit for each term of the document, and one for each 32 of those, give the terms in order. */
  private bits = new Int32Array(0);
  private blocks = new Int32Array(0);
  private documents = 0;
  /** Has as many bits as the largest count. */
  private largest = 0;

  /** `entries` is a first guess. */
  constructor(documents: number, entries: number) {
    this.offsets = new Uint32Array(documents + 1);
    this.ids = new Uint32Array(entries);
    this.values = new Uint32Array(entries);
  }

  /** `words` is more than any of the terms. Each counts once, or as often as `weights` says. */
  add(terms: Int32Array, count: number, words: number, weights?: ArrayLike<number>): void {
    let to = this.offsets[this.documents];
    if (this.tally.length < words) {
      this.tally = new Uint32Array(2 * words);
      this.bits = new Int32Array((words >> 4) + 1);
      this.blocks = new Int32Array((words >> 9) + 1);
    }
    const most = to + Math.min(count, words);
    if (this.ids.length < most)
      [this.ids, this.values] = [grown(this.ids, most), grown(this.values, most)];
    const { ids, values, tally, bits, blocks } = this;
    let highest = 0;
    for (let i = 0; i < count; i++) {
      const term = terms[i];
      tally[term] += weights ? weights[i] : 1;
      bits[term >> 5] |= 1 << term;
      blocks[term >> 10] |= 1 << (term >> 5);
      highest |= term;
    }
    let largest = this.largest;
    for (let block = 0, last = Math.min(highest, words - 1) >> 10; block <= last; block++) {
      for (let used = blocks[block]; used !== 0; used &= used - 1) {
        const word = 32 * block + 31 - Math.clz32(used & -used);
        for (let set = bits[word]; set !== 0; set &= set - 1) {
          const term = 32 * word + 31 - Math.clz32(set & -set);
          ids[to] = term;
          values[to++] = tally[term];
          largest |= tally[term];
          tally[term] = 0;
        }
        bits[word] = 0;
      }
      blocks[block] = 0;
    }
    this.largest = largest;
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
  const rows = new Rows(
    texts.length,
    Math.min(1 << 24, texts.reduce((sum, text) => sum + text.length, 0) >> 3),
  );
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
