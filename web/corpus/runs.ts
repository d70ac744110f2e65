import type { Reader } from "./tokenize.ts";

/** Bytes that can be part of a word: ASCII's letters, digits and apostrophe, and all beyond ASCII. */
const IN_RUN = Uint8Array.from(
  { length: 256 },
  (_, byte) => +(byte > 127 || /[a-z\d']/i.test(String.fromCharCode(byte))),
);
/** Longer runs, such as Chinese sentences, seldom come twice. */
const LONGEST = 60;
/** Bounds the memory that remembered runs take. */
const MOST_RUNS = 1 << 22;
/** A slot holds a run's hash, its length, where its bytes are, and its terms. */
const SLOT = 4;
const NO_TERM = -1;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * Turns texts into term numbers, as a reader would, but many times faster. No word crosses ASCII's
 * spaces and punctuation, so the reader is asked only once about each run of bytes between them.
 */
export class Runs {
  /** The terms of the last text. */
  terms = new Int32Array(1 << 12);
  private bytes = new Uint8Array(1 << 12);
  private slots = new Int32Array(SLOT << 12);
  private pool = new Uint8Array(1 << 12);
  private pooled = 0;
  private known = 0;
  /** The terms of the runs that have several. */
  private readonly lists: number[][] = [];
  private readonly read: Reader;
  private readonly numberOf: (term: string) => number;

  constructor(read: Reader, numberOf: (term: string) => number) {
    this.read = read;
    this.numberOf = numberOf;
  }

  /** Fills `terms`, and says how many there are. */
  scan(text: string): number {
    if (this.terms.length < text.length) this.terms = new Int32Array(text.length);
    if (this.bytes.length <= 3 * text.length) this.bytes = new Uint8Array(3 * text.length + 1);
    const { bytes, terms } = this;
    const size = encoder.encodeInto(text, bytes).written;
    bytes[size] = 0;
    let { slots, pool } = this;
    let count = 0;
    for (let at = 0; at < size; at++) {
      let byte = bytes[at];
      if (IN_RUN[byte] === 0) continue;
      const from = at;
      let hash = 0;
      do {
        hash = Math.imul(hash ^ byte, 0x01000193);
        byte = bytes[++at];
      } while (IN_RUN[byte] !== 0);
      const length = at - from;
      const mask = slots.length - SLOT;
      let slot = (hash ^ (hash >>> 14)) & mask;
      for (; slots[slot + 1] !== 0; slot = (slot + SLOT) & mask) {
        if (slots[slot] !== hash || slots[slot + 1] !== length) continue;
        const kept = slots[slot + 2];
        let same = 0;
        while (same < length && pool[kept + same] === bytes[from + same]) same++;
        if (same === length) break;
      }
      if (slots[slot + 1] === 0) {
        const found = this.learn(from, length, hash, slot);
        for (let i = 0; i < found.length; i++) terms[count++] = found[i];
        slots = this.slots;
        pool = this.pool;
        continue;
      }
      const value = slots[slot + 3];
      if (value >= 0) terms[count++] = value;
      else if (value !== NO_TERM) for (const term of this.lists[-2 - value]) terms[count++] = term;
    }
    return count;
  }

  /** Fills `terms` by the reader alone, as phrases need. */
  scanSlowly(text: string): number {
    if (this.terms.length < text.length) this.terms = new Int32Array(text.length);
    let count = 0;
    this.read(text, (term) => {
      this.terms[count++] = this.numberOf(term);
    });
    return count;
  }

  private learn(from: number, length: number, hash: number, slot: number): number[] {
    const run = this.bytes.subarray(from, from + length);
    const found: number[] = [];
    this.read(decoder.decode(run), (term) => found.push(this.numberOf(term)));
    if (length > LONGEST || this.known === MOST_RUNS) return found;
    if (this.pooled + length > this.pool.length) {
      const pool = new Uint8Array(2 * this.pool.length);
      pool.set(this.pool);
      this.pool = pool;
    }
    this.pool.set(run, this.pooled);
    this.slots[slot] = hash;
    this.slots[slot + 1] = length;
    this.slots[slot + 2] = this.pooled;
    this.slots[slot + 3] = found.length > 1 ? -1 - this.lists.push(found) : (found[0] ?? NO_TERM);
    this.pooled += length;
    if (++this.known * 2 * SLOT > this.slots.length) this.grow();
    return found;
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    const mask = slots.length - SLOT;
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from] ^ (old[from] >>> 14)) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + SLOT) & mask;
      for (let i = 0; i < SLOT; i++) slots[slot + i] = old[from + i];
    }
    this.slots = slots;
  }
}
