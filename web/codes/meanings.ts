import type { Category } from "../../shared/changes.ts";
import type { WordVectors } from "../../shared/vectors.ts";
import type { Nearness } from "./offers.ts";
import { termsOf } from "./terms.ts";

/** A phrase's vector is its words', whose neighbours are seldom the phrase's: "check in" is not "verify". */
const PHRASE = 0.5;
/** A code's name says this much beside its terms. */
const NAME = 0.3;

/** A word that the table spells out of pieces is near any other with those pieces: "unhelpful", "unloaded". */
const PIECED = 0.5;

function dot(a: Float32Array, b: Float32Array, from = 0): number {
  let sum = 0;
  for (let k = 0; k < a.length; k++) sum += a[k] * b[from + k];
  return sum;
}

function unit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

/** What word vectors say of a corpus's words and of a codebook. */
export class Meanings {
  readonly words: WordVectors;
  private readonly lengths: Float32Array;
  private readonly lookUp: (words: string[]) => WordVectors;
  private readonly isWhole: (word: string) => boolean;
  private readonly vocabulary: string[];

  constructor(
    lookUp: (words: string[]) => WordVectors,
    isWhole: (word: string) => boolean,
    vocabulary: string[],
  ) {
    this.lookUp = lookUp;
    this.isWhole = isWhole;
    this.vocabulary = vocabulary;
    this.words = lookUp(vocabulary);
    const { size, values } = this.words;
    this.lengths = Float32Array.from(vocabulary, (_, word) => {
      const row = values.subarray(word * size, (word + 1) * size);
      return Math.sqrt(dot(row, row)) || 1;
    });
  }

  private direction(term: string): Float32Array {
    return unit(this.lookUp([term.replaceAll("*", "").toLowerCase()]).values);
  }

  likeness = (a: string, b: string): number => dot(this.direction(a), this.direction(b));

  /** Of length 1 for a word, and less for a phrase. */
  ofTerm(term: string): Float32Array {
    const trust = /\S[\s-]+\S/.test(term) ? PHRASE : 1;
    return this.direction(term).map((value) => trust * value);
  }

  centreOf({ name, seeds }: Category): Float32Array {
    const sum = new Float32Array(this.words.size);
    for (const term of termsOf(seeds))
      for (const [k, value] of this.direction(term).entries()) sum[k] += value;
    const named = this.direction(name);
    return unit(unit(sum).map((value, k) => value + NAME * named[k]));
  }

  /** A word's cosine with a centre; less for a word that the table does not know. */
  nearness(centre: Float32Array): Nearness {
    const { size, values, known } = this.words;
    return (word) =>
      ((known[word] ? 1 : 0.6) * dot(centre, values, word * size)) / this.lengths[word];
  }

  /** A word's mean cosine with the nearest of a code's terms and with them all. Whole words say most. */
  nearnessToTerms({ name, seeds }: Category): Nearness {
    const { size, values } = this.words;
    const trustOf = (word: string): number => (this.isWhole(word) ? 1 : PIECED);
    const words = termsOf(seeds).map((term) => term.replaceAll("*", "").toLowerCase());
    const terms = words.map((term) => this.direction(term).map((value) => trustOf(term) * value));
    const named = this.direction(name);
    const centre = unit(
      named.map((value, k) => terms.reduce((sum, term) => sum + term[k], NAME * value)),
    );
    return (word) => {
      const middle = dot(centre, values, word * size);
      let best = middle;
      for (const term of terms) best = Math.max(best, dot(term, values, word * size));
      return (Math.sqrt(trustOf(this.vocabulary[word])) * (best + middle)) / 2 / this.lengths[word];
    };
  }
}
