import { type Counts, type Unsigned, unsignedArray } from "../../../shared/corpus.ts";
import { InputError, type Place } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";

const CHUNK = 1 << 16;
const LARGEST_COUNT = 2 ** 31 - 1;

/** Numbers stored as their excess over a base, in the narrowest type. */
interface Packed {
  base: number;
  excess: Unsigned;
}

// Loops here see only 32-bit arrays, and `set` changes the width: a loop that meets a second type
// of array is compiled again.

function shift(values: Uint32Array, by: number): void {
  if (by !== 0) for (let i = 0; i < values.length; i++) values[i] += by;
}

function rangeOf(values: Uint32Array): { least: number; top: number } {
  const range = { least: values[0], top: values[0] };
  for (let i = 1; i < values.length; i++) {
    if (values[i] < range.least) range.least = values[i];
    if (values[i] > range.top) range.top = values[i];
  }
  return range;
}

/** Spoils `values`, none of which is above `bound`. */
function pack(values: Uint32Array, bound: number): Packed {
  const { least, top } = bound < 2 ** 16 ? { least: 0, top: bound } : rangeOf(values);
  const excess = unsignedArray(values.length, top - least);
  const base = top < 256 ** excess.BYTES_PER_ELEMENT ? 0 : least;
  shift(values, -base);
  excess.set(values);
  return { base, excess };
}

/** The numbers less `first`, at the start of `room`. */
function unpack({ base, excess }: Packed, room: Uint32Array, first = 0): Uint32Array {
  const values = room.subarray(0, excess.length);
  values.set(excess);
  shift(values, base - first);
  return values;
}

/** Adds each row's number of entries to the offset after it. */
function countRows(rows: Uint32Array, offsets: Uint32Array): void {
  for (let i = 0; i < rows.length; i++) offsets[rows[i] + 1]++;
}

/** Collects a matrix's entries in any order, in memory that grows with their number alone. */
export class Entries {
  /** One more than the largest row and column so far. */
  rows = 0;
  columns = 0;
  private chunks: Packed[][] = [];
  private open = [0, 1, 2].map(() => new Uint32Array(CHUNK));
  private used = 0;
  private largest = 0;
  /** Each cell so far has come after the last, row by row, as most programs write them. */
  private ordered = true;
  private lastColumn = -1;
  private readonly file: string;
  private readonly presence: boolean;

  constructor(file: string, presence: boolean) {
    this.file = file;
    this.presence = presence;
  }

  /** Rows and columns count from 0. Refuses whatever is not a count. */
  add(row: number, column: number, value: number, line?: number): void {
    if (value === 0) return;
    if (!(value > 0 && value <= LARGEST_COUNT && (this.presence || value === Math.floor(value)))) {
      throw refusal(value, line ? "" : ` in row ${row + 1}, column ${column + 1}`, {
        file: this.file,
        line,
      });
    }
    if (row < this.rows - 1 || (row < this.rows && column <= this.lastColumn)) this.ordered = false;
    this.lastColumn = column;
    if (row >= this.rows || column >= this.columns) this.grow(row, column, line);
    const count = this.presence ? 1 : value;
    if (count > this.largest) this.largest = count;
    this.open[0][this.used] = row;
    this.open[1][this.used] = column;
    this.open[2][this.used] = count;
    if (++this.used === CHUNK) this.seal();
  }

  private grow(row: number, column: number, line?: number): void {
    checkLimit("documents", row + 1, { file: this.file, line });
    checkLimit("words", column + 1, { file: this.file, line });
    this.rows = Math.max(this.rows, row + 1);
    this.columns = Math.max(this.columns, column + 1);
  }

  private seal(): void {
    const bounds = [this.rows, this.columns, this.largest];
    if (this.used > 0)
      this.chunks.push(this.open.map((part, i) => pack(part.subarray(0, this.used), bounds[i])));
    checkLimit("entries", (this.chunks.length - 1) * CHUNK + this.used, { file: this.file });
    this.used = 0;
  }

  /** Empties the collection into rows of documents. Repeated cells add up. */
  finish(documents: number, words: number, { transpose = false, firstWord = 0 } = {}): Counts {
    this.seal();
    const [byDocument, byWord] = transpose ? [1, 0] : [0, 1];
    const offsets = new Uint32Array(documents + 1);
    const [rowRoom, wordRoom, countRoom] = this.open;
    for (const chunk of this.chunks) countRows(unpack(chunk[byDocument], rowRoom), offsets);
    for (let d = 0; d < documents; d++) offsets[d + 1] += offsets[d];
    const ids = unsignedArray(offsets[documents], words);
    const values = unsignedArray(offsets[documents], this.largest);
    const inPlace = this.ordered && !transpose;
    const next = offsets.slice();
    for (let done = 0, chunk = this.chunks.shift(); chunk; chunk = this.chunks.shift()) {
      const word = unpack(chunk[byWord], wordRoom, firstWord);
      const count = unpack(chunk[2], countRoom);
      if (inPlace) {
        ids.set(word, done);
        values.set(count, done);
        done += count.length;
        continue;
      }
      const document = unpack(chunk[byDocument], rowRoom);
      for (let i = 0; i < count.length; i++) {
        const at = next[document[i]]++;
        ids[at] = word[i];
        values[at] = count[i];
      }
    }
    const counts = { documents, words, offsets, ids, values };
    // Ordered cells have no repeats, and rise within each column too.
    return this.ordered ? counts : this.tidy(counts);
  }

  /** Sorts each document's words and merges repeats, in place. */
  private tidy(counts: Counts): Counts {
    const { documents, offsets, ids } = counts;
    let { values } = counts;
    const sums = new Float64Array(counts.words);
    let kept = 0;
    for (let d = 0, from = 0; d < documents; d++) {
      const to = offsets[d + 1];
      let rising = kept === from;
      for (let at = from + 1; at < to && rising; at++) rising = ids[at] > ids[at - 1];
      if (rising) kept = to;
      else {
        for (let at = from; at < to; at++) sums[ids[at]] += values[at];
        for (const word of ids.slice(from, to).sort()) {
          if (sums[word] === 0) continue;
          const sum = this.presence ? 1 : sums[word];
          if (sum > LARGEST_COUNT) throw refusal(sum, "", { file: this.file });
          if (sum >= 256 ** values.BYTES_PER_ELEMENT) values = Uint32Array.from(values);
          ids[kept] = word;
          values[kept++] = sum;
          sums[word] = 0;
        }
      }
      offsets[d + 1] = kept;
      from = to;
    }
    const trim = (all: Unsigned): Unsigned => (kept < all.length ? all.slice(0, kept) : all);
    return { ...counts, ids: trim(ids), values: trim(values) };
  }
}

function fault(value: number, where: string): string {
  if (Number.isNaN(value) || Math.abs(value) >= 1e308) {
    return `There is a missing value (${value})${where}, not a count. Replace it with 0 or the true count.`;
  }
  if (value < 0) return `The count ${value}${where} is negative. Export raw counts of words.`;
  if (value > LARGEST_COUNT)
    return `The count ${value}${where} is too large. Export raw counts of words.`;
  return (
    `These look like weights, not counts: ${value}${where} is not a whole number. ` +
    "Export raw counts, or use only whether a word is present."
  );
}

function refusal(value: number, where: string, place: Place): InputError {
  const weight = value > 0 && value <= LARGEST_COUNT;
  const cures = weight ? [{ option: "presence", value: true }] : [];
  return new InputError(fault(value, where), { ...place, cures });
}
