import { type Counts, type Unsigned, unsignedArray } from "../../../shared/corpus.ts";
import { InputError, type Place } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";

const CHUNK = 1 << 16;
const LARGEST_COUNT = 2 ** 31 - 1;

/** Numbers stored as their excess over the smallest, in the narrowest type. */
interface Packed {
  base: number;
  excess: Unsigned;
}

function pack(values: Uint32Array): Packed {
  let base = values[0];
  let top = base;
  for (let i = 1; i < values.length; i++) {
    if (values[i] < base) base = values[i];
    if (values[i] > top) top = values[i];
  }
  const excess = unsignedArray(values.length, top - base);
  for (let i = 0; i < values.length; i++) excess[i] = values[i] - base;
  return { base, excess };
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
    if (row >= this.rows || column >= this.columns) {
      checkLimit("documents", row + 1, { file: this.file, line });
      checkLimit("words", column + 1, { file: this.file, line });
      this.rows = Math.max(this.rows, row + 1);
      this.columns = Math.max(this.columns, column + 1);
    }
    const count = this.presence ? 1 : value;
    if (count > this.largest) this.largest = count;
    this.open[0][this.used] = row;
    this.open[1][this.used] = column;
    this.open[2][this.used] = count;
    if (++this.used === CHUNK) this.seal();
  }

  private seal(): void {
    if (this.used > 0) this.chunks.push(this.open.map((part) => pack(part.subarray(0, this.used))));
    checkLimit("entries", (this.chunks.length - 1) * CHUNK + this.used, { file: this.file });
    this.used = 0;
  }

  /** Empties the collection into rows of documents. Repeated cells add up. */
  finish(documents: number, words: number, { transpose = false, firstWord = 0 } = {}): Counts {
    this.seal();
    const [byDocument, byWord] = transpose ? [1, 0] : [0, 1];
    const offsets = new Uint32Array(documents + 1);
    for (const chunk of this.chunks) {
      const { base, excess } = chunk[byDocument];
      for (let i = 0; i < excess.length; i++) offsets[base + excess[i] + 1]++;
    }
    for (let d = 0; d < documents; d++) offsets[d + 1] += offsets[d];
    const ids = unsignedArray(offsets[documents], words);
    const values = unsignedArray(offsets[documents], this.largest);
    const next = offsets.slice();
    for (let chunk = this.chunks.shift(); chunk; chunk = this.chunks.shift()) {
      const [document, word, count] = [chunk[byDocument], chunk[byWord], chunk[2]];
      for (let i = 0; i < count.excess.length; i++) {
        const at = next[document.base + document.excess[i]]++;
        ids[at] = word.base + word.excess[i] - firstWord;
        values[at] = count.base + count.excess[i];
      }
    }
    return this.tidy({ documents, words, offsets, ids, values });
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
