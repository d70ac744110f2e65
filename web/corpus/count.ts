import { type Counts, type Tokenizing, type Unsigned, unsignedArray } from "../../shared/corpus.ts";
import { checkLimit, LIMITS } from "../../shared/limits.ts";
import type { Pace } from "../base/pace.ts";
import { Runs } from "./runs.ts";
import { readersOf } from "./tokenize.ts";

/** Characters between two looks at the clock. */
export const BATCH = 300_000;

/** Entries wait in wide arrays, and are narrowed this many at a time. */
const STAGED = 1 << 16;

// One document's terms, all zero between documents. As in runs.ts, constant arrays are the fastest.
const TALLY = new Uint32Array(LIMITS.words);
/** A bit for each term, and one for each 32 of those, give the terms in order. */
const BITS = new Int32Array((LIMITS.words >> 5) + 1);
const BLOCKS = new Int32Array((LIMITS.words >> 10) + 1);

function narrowed(parts: Unsigned[], largest: number): Unsigned {
  const all = unsignedArray(
    parts.reduce((sum, part) => sum + part.length, 0),
    largest,
  );
  let at = 0;
  for (const part of parts) {
    all.set(part, at);
    at += part.length;
  }
  return all;
}

/** Collects documents one after another, each from its terms in any order. */
export class Rows {
  private readonly offsets: Uint32Array;
  private ids = new Uint32Array(STAGED);
  private values = new Uint32Array(STAGED);
  private staged = 0;
  private readonly sealed = { ids: [] as Unsigned[], values: [] as Unsigned[] };
  private documents = 0;
  /** Has as many bits as the largest count. */
  private largest = 0;

  constructor(documents: number) {
    this.offsets = new Uint32Array(documents + 1);
  }

  /** `words` is more than any of the terms. Each counts once, or as often as `weights` says. */
  add(terms: Int32Array, count: number, words: number, weights?: ArrayLike<number>): void {
    if (this.ids.length < this.staged + count) this.seal(words, count);
    let to = this.staged;
    const { ids, values } = this;
    let highest = 0;
    for (let i = 0; i < count; i++) {
      const term = terms[i];
      TALLY[term] += weights ? weights[i] : 1;
      BITS[term >> 5] |= 1 << term;
      BLOCKS[term >> 10] |= 1 << (term >> 5);
      highest |= term;
    }
    let largest = this.largest;
    for (let block = 0, last = Math.min(highest, words - 1) >> 10; block <= last; block++) {
      for (let used = BLOCKS[block]; used !== 0; used &= used - 1) {
        const word = 32 * block + 31 - Math.clz32(used & -used);
        for (let set = BITS[word]; set !== 0; set &= set - 1) {
          const term = 32 * word + 31 - Math.clz32(set & -set);
          ids[to] = term;
          values[to++] = TALLY[term];
          largest |= TALLY[term];
          TALLY[term] = 0;
        }
        BITS[word] = 0;
      }
      BLOCKS[block] = 0;
    }
    this.largest = largest;
    const entries = this.offsets[this.documents] + to - this.staged;
    this.offsets[++this.documents] = entries;
    this.staged = to;
    checkLimit("entries", entries);
  }

  /** Makes room for a document of `count` terms. */
  private seal(words: number, count = 0): void {
    this.sealed.ids.push(narrowed([this.ids.subarray(0, this.staged)], words));
    this.sealed.values.push(narrowed([this.values.subarray(0, this.staged)], this.largest));
    this.staged = 0;
    if (this.ids.length < count)
      [this.ids, this.values] = [new Uint32Array(count), new Uint32Array(count)];
  }

  finish(words: number, presence: boolean): Counts {
    this.seal(words);
    const { documents, offsets, sealed } = this;
    const ids = narrowed(sealed.ids, words);
    const values = presence
      ? new Uint8Array(ids.length).fill(1)
      : narrowed(sealed.values, this.largest);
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
