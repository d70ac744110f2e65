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
/** A slot holds a key of three numbers, and then a term, NO_TERM, or -2 less the place of a list of terms. */
const SLOT = 4;
const KEY_BYTES = 12;
const NO_TERM = -1;
/** For each length of a run, the bits of the three numbers that it fills. */
const MASKS = Int32Array.from({ length: SLOT * (KEY_BYTES + 1) }, (_, at) => {
  const bytes = Math.floor(at / SLOT) - 4 * (at % SLOT);
  return bytes >= 4 ? -1 : bytes > 0 ? 2 ** (8 * bytes) - 1 : 0;
});

/** A text passes through the arrays below this many characters at a time. */
const PIECE = 1 << 15;
// V8 compiles the place and length of a constant array into the loops that use it.
const BYTES = new Uint8Array(3 * PIECE + KEY_BYTES);
const VIEW = new DataView(BYTES.buffer);
const EDGES = new Int32Array(PIECE + 2);

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

function slotOf(a: number, b: number, c: number, mask: number): number {
  const hash = Math.imul(a ^ Math.imul(b ^ Math.imul(c, 0x27d4eb2f), 0x85ebca6b), 0x9e3779b1);
  return (hash ^ (hash >>> 17)) & mask;
}

const isInRun = (code: number): boolean => code > 127 || IN_RUN[code] === 1;

/** Where a piece can end without cutting a run. It is too long only if it is all one run. */
function endOfPiece(text: string, from: number): number {
  if (text.length - from <= PIECE) return text.length;
  for (let end = from + PIECE; end > from; end--) if (!isInRun(text.charCodeAt(end))) return end;
  let end = from + PIECE;
  while (end < text.length && isInRun(text.charCodeAt(end))) end++;
  return end;
}

/** Lists where runs begin and end, without a branch that the processor could guess wrongly. */
function findEdges(size: number): number {
  let count = 0;
  let before = 0;
  // Four bytes a turn, so that the loop's own cost is shared.
  for (let at = 0; at <= size; at += 4) {
    const four = VIEW.getInt32(at, true);
    const first = IN_RUN[four & 255];
    const second = IN_RUN[(four >> 8) & 255];
    const third = IN_RUN[(four >> 16) & 255];
    const fourth = IN_RUN[four >>> 24];
    EDGES[count] = at;
    count = (count + (first ^ before)) | 0;
    EDGES[count] = at + 1;
    count = (count + (second ^ first)) | 0;
    EDGES[count] = at + 2;
    count = (count + (third ^ second)) | 0;
    EDGES[count] = at + 3;
    count = (count + (fourth ^ third)) | 0;
    before = fourth;
  }
  return count;
}

/**
 * Turns texts into term numbers, as a reader would, but many times faster. No word crosses ASCII's
 * spaces and punctuation, so the reader is asked only once about each run of bytes between them.
 * A short run is its own key in a hash table. A longer one takes several.
 */
export class Runs {
  /** The terms of the last text. */
  terms = new Int32Array(1 << 12);
  private slots = new Int32Array(SLOT << 12);
  private known = 0;
  private readonly lists: number[][] = [];
  private readonly read: Reader;
  private readonly numberOf: (term: string) => number;

  constructor(read: Reader, numberOf: (term: string) => number) {
    this.read = read;
    this.numberOf = numberOf;
  }

  /** Fills `terms`, and says how many there are. */
  scan(text: string): number {
    if (this.terms.length < text.length + 2)
      this.terms = new Int32Array(Math.ceil(1.2 * text.length) + 2);
    let count = 0;
    for (let from = 0; from < text.length; ) {
      const piece = text.slice(from, endOfPiece(text, from));
      count =
        piece.length > PIECE ? this.add(this.termsOf(piece), count) : this.addPiece(piece, count);
      from += piece.length;
    }
    return count;
  }

  private addPiece(text: string, before: number): number {
    const { terms } = this;
    const size = encoder.encodeInto(text, BYTES).written;
    VIEW.setInt32(size, 0);
    const last = findEdges(size);
    let count = before;
    for (let edge = 0; edge < last; edge += 2) {
      const start = EDGES[edge];
      const end = EDGES[edge + 1];
      if (end - start > KEY_BYTES) {
        count = this.addLong(start, end, count);
        continue;
      }
      const masks = SLOT * (end - start);
      const a = VIEW.getInt32(start, true) & MASKS[masks];
      const b = VIEW.getInt32(start + 4, true) & MASKS[masks + 1];
      const c = VIEW.getInt32(start + 8, true) & MASKS[masks + 2];
      const slot = this.find(a, b, c);
      const value = this.slots[slot + 3];
      if (this.slots[slot] === 0) count = this.add(this.learn(start, end, slot, a, b, c), count);
      else if (value < NO_TERM) count = this.add(this.lists[-2 - value], count);
      else {
        terms[count] = value;
        count += ~value >>> 31;
      }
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

  private add(found: number[], count: number): number {
    for (let i = 0; i < found.length; i++) this.terms[count + i] = found[i];
    return count + found.length;
  }

  /**
   * A long run is a chain of slots: each link's number and the next eight bytes are the next one's
   * key. A link's first byte is a space or a tab, with which no run begins.
   */
  private addLong(start: number, end: number, count: number): number {
    if (end - start > LONGEST) return this.add(this.ask(start, end), count);
    for (let at = start, link = 0; ; at += 8) {
      const final = end - at <= 8;
      const masks = SLOT * Math.min(8, end - at);
      const a = (link << 8) | (final ? 32 : 9);
      const b = VIEW.getInt32(at, true) & MASKS[masks];
      const c = VIEW.getInt32(at + 4, true) & MASKS[masks + 1];
      const slot = this.find(a, b, c);
      const fresh = this.slots[slot] === 0;
      link = fresh ? this.known + 1 : this.slots[slot + 3];
      if (fresh && (final || this.known >= MOST_RUNS))
        return this.add(this.learn(start, end, slot, a, b, c), count);
      if (fresh) this.keep(slot, a, b, c, link);
      else if (final) {
        this.terms[count] = link;
        return link < NO_TERM ? this.add(this.lists[-2 - link], count) : count + +(link >= 0);
      }
    }
  }

  /** The slot that has this key, or the empty one that would. */
  private find(a: number, b: number, c: number): number {
    const { slots } = this;
    const mask = slots.length - SLOT;
    let slot = slotOf(a, b, c, mask);
    while (
      ((slots[slot] ^ a) | (slots[slot + 1] ^ b) | (slots[slot + 2] ^ c)) !== 0 &&
      slots[slot] !== 0
    )
      slot = (slot + SLOT) & mask;
    return slot;
  }

  private termsOf(text: string): number[] {
    const found: number[] = [];
    this.read(text, (term) => found.push(this.numberOf(term)));
    return found;
  }

  private ask(start: number, end: number): number[] {
    return this.termsOf(decoder.decode(BYTES.subarray(start, end)));
  }

  private learn(
    start: number,
    end: number,
    slot: number,
    a: number,
    b: number,
    c: number,
  ): number[] {
    const found = this.ask(start, end);
    if (this.known < MOST_RUNS)
      this.keep(
        slot,
        a,
        b,
        c,
        found.length > 1 ? -1 - this.lists.push(found) : (found[0] ?? NO_TERM),
      );
    return found;
  }

  private keep(slot: number, a: number, b: number, c: number, value: number): void {
    const old = this.slots;
    old[slot] = a;
    old[slot + 1] = b;
    old[slot + 2] = c;
    old[slot + 3] = value;
    if (++this.known * 2 * SLOT <= old.length) return;
    this.slots = new Int32Array(2 * old.length);
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from] === 0) continue;
      const to = this.find(old[from], old[from + 1], old[from + 2]);
      for (let i = 0; i < SLOT; i++) this.slots[to + i] = old[from + i];
    }
  }
}
