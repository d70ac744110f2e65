import { cross } from "d3";
import type { Corpus, Counts, Tokenizing } from "../../shared/corpus.ts";
import { textCleaner } from "../corpus/clean/clean.ts";
import { eachWord, spellingOf } from "../corpus/tokenize.ts";
import { patternOf } from "../documents/mentions.ts";
import { exclusionsOf, locator, overlap, type Span, termsOf } from "./terms.ts";
import { folded, type Grammar, irregularForms, isForm } from "./word-forms.ts";

// Finds a code's terms. The counts say where a word is, and the texts are read only for the rest.

/** How often each document that has something uses it. */
export type Uses = Map<number, number>;

export interface FoundTerm {
  term: string;
  uses: Uses;
}

export interface FoundCode {
  terms: FoundTerm[];
  /** The documents that have a term, and are not ruled out. */
  hits: Set<number>;
  /** Those that an exclusion rules out. */
  barred: Set<number>;
  /** The spellings of its terms; and of the exclusions that cancel a use, after a minus. */
  forms: string[];
  /** The words of the vocabulary that are forms of a term. */
  columns: number[];
}

interface Search {
  spellings: string[];
  columns: number[];
  uses: Uses;
}

/** The counts by word. */
function transposed({ documents, words, offsets, ids, values }: Counts) {
  const starts = new Uint32Array(words + 1);
  for (let at = 0; at < ids.length; at++) starts[ids[at] + 1]++;
  for (let word = 0; word < words; word++) starts[word + 1] += starts[word];
  const [next, rows, counts] = [starts.slice(), new Uint32Array(ids.length), values.slice()];
  for (let d = 0; d < documents; d++) {
    for (let at = offsets[d]; at < offsets[d + 1]; at++) {
      rows[next[ids[at]]] = d;
      counts[next[ids[at]]++] = values[at];
    }
  }
  return { starts, rows, counts };
}

/** Forms share so many first letters, but for irregular ones. */
const INITIAL = 2;
/** More combinations of a phrase's forms than this are not tried. */
const MOST_SPELLINGS = 400;
const REMEMBERED = 2000;
const JOINS = /[\s_‐‑-]+/;

export class Finder {
  readonly corpus: Corpus;
  readonly byWord: ReturnType<typeof transposed>;
  private readonly grammar: Grammar;
  private readonly normalize: (word: string) => string;
  private readonly clean: (text: string) => string;
  /** For each word as it is written, the counted words and phrases that it is in. */
  private readonly columns = new Map<string, number[]>();
  /** The words that the counts do not tell by themselves: stop words, and those of grouped forms. */
  private readonly uncounted: Set<string>;
  private readonly grouped = new Set<string>();
  private readonly initials = new Map<string, string[]>();
  private readonly searches = new Map<string, Search>();

  constructor(corpus: Corpus, tokenizing: Tokenizing | null, grammar: Grammar) {
    this.corpus = corpus;
    this.byWord = transposed(corpus.counts);
    this.grammar = grammar;
    this.normalize = spellingOf(tokenizing?.language ?? "").normalize;
    this.clean = textCleaner(tokenizing ?? {});
    const lists = tokenizing && corpus.texts ? [tokenizing, ...(tokenizing.others ?? [])] : [];
    this.uncounted = new Set(lists.flatMap(({ stopWords }) => stopWords));
    const groups = new Map(tokenizing?.forms?.map((group) => [group.split(" ")[0], group]));
    for (const [column, entry] of corpus.vocabulary.entries()) {
      for (const word of this.partsOf(groups.get(entry) ?? entry)) {
        this.columns.get(word)?.push(column) ?? this.columns.set(word, [column]);
        if (groups.has(entry)) this.grouped.add(word);
      }
    }
    for (const word of new Set([...this.columns.keys(), ...this.uncounted])) {
      const initial = folded(word).slice(0, INITIAL);
      this.initials.get(initial)?.push(word) ?? this.initials.set(initial, [word]);
    }
  }

  private partsOf(term: string): string[] {
    return term.split(JOINS).filter(Boolean).map(this.normalize);
  }

  /** An exclusion takes only further endings, so that `-parking` leaves `park`. */
  private formsOf(part: string, excluding: boolean): string[] {
    const typed = folded(part);
    if (typed.includes("*")) {
      const whole = new RegExp(`^${patternOf([typed]).source}$`, "iu");
      const pool =
        typed.indexOf("*") < INITIAL
          ? [...this.initials.values()].flat()
          : (this.initials.get(typed.slice(0, INITIAL)) ?? []);
      return pool.filter((word) => whole.test(folded(word).replace(/'s$/, "")));
    }
    const near = this.initials.get(typed.slice(0, INITIAL)) ?? [];
    // A stop word is a form only of itself: "us" is none of "use".
    const fits = (word: string): boolean =>
      (this.columns.has(word) || word === part) &&
      (!excluding || folded(word).startsWith(typed.replace(/y$/, ""))) &&
      isForm(typed, folded(word), this.grammar);
    const irregular = this.grammar.english && !excluding ? irregularForms(typed) : [];
    // A matrix may list stems: "polici".
    const stem = this.corpus.texts || this.columns.has(part) ? null : this.grammar.stem?.(typed);
    const forms = near.filter(fits);
    const plurals = forms.filter((word) => /(ion|ment|er)$/.test(word)).map((word) => `${word}s`);
    const listed = [
      ...irregular,
      ...(this.grammar.english ? plurals : []),
      ...(stem ? [stem] : []),
    ];
    return [...new Set([...forms, ...listed.filter((word) => this.columns.has(word))])];
  }

  /** Whether the tokeniser takes it for one word, as it does no number, sign or run of Chinese. */
  private isWord(part: string): boolean {
    const plain = part.replaceAll("*", "x");
    let whole = false;
    eachWord(plain, (_, start, end) => {
      whole = end - start === plain.length;
    });
    return whole && !/\p{sc=Han}|\p{sc=Thai}/u.test(part);
  }

  private columnsOf(words: string[]): number[] {
    return [...new Set(words.flatMap((word) => this.columns.get(word) ?? []))];
  }

  private counted(columns: number[], uses: Uses = new Map()): Uses {
    const { starts, rows, counts } = this.byWord;
    for (const column of columns) {
      for (let at = starts[column]; at < starts[column + 1]; at++)
        uses.set(rows[at], (uses.get(rows[at]) ?? 0) + counts[at]);
    }
    return uses;
  }

  private spans(d: number, locate: (text: string) => Span[]): Span[] {
    const text = this.corpus.texts?.[d] ?? "";
    const found = locate(text);
    const clean = found.length > 0 ? this.clean(text) : text;
    return clean === text ? found : locate(clean);
  }

  /** Looks in the texts for words in a row, each in any of some forms. */
  private inTexts(run: string[][], uses: Uses): string[] {
    const { vocabulary, counts } = this.corpus;
    if (run.some((forms) => forms.length === 0)) return [];
    const spellings = (cross(...(run as [string[], string[]])) as string[][])
      .slice(0, MOST_SPELLINGS)
      .map((words) => words.join(" "));
    if (!this.corpus.texts) {
      const wanted = new Set(spellings);
      const columns = this.columnsOf(run[0]).filter((column) =>
        wanted.has(this.partsOf(vocabulary[column]).join(" ")),
      );
      this.counted(columns, uses);
      return columns.map((column) => vocabulary[column]);
    }
    const [fewest, ...others] = run
      .filter((forms) => forms.every((w) => this.columns.has(w) && !this.uncounted.has(w)))
      .map((forms) => this.counted(this.columnsOf(forms)))
      .sort((a, b) => a.size - b.size);
    const locate = locator(spellings);
    const seen = new Set<string>();
    for (const d of fewest?.keys() ?? Array(counts.documents).keys()) {
      if (!others.every((holders) => holders.has(d))) continue;
      for (const span of this.spans(d, locate)) {
        uses.set(d, (uses.get(d) ?? 0) + 1);
        seen.add(this.normalize(this.corpus.texts[d].slice(...span)).replace(/[\s-]+/g, " "));
      }
    }
    return [...seen];
  }

  private search(term: string, excluding = false): Search {
    const key = `${excluding} ${term}`;
    const known = this.searches.get(key);
    if (known) return known;
    const parts = this.partsOf(term).filter((part) => /[^*]/.test(part));
    const uses: Uses = new Map();
    const formsOf = (part: string): string[] =>
      this.isWord(part) || !this.corpus.texts ? this.formsOf(part, excluding) : [part];
    // "Leg room" is also written "legroom", and "wifi" as "wi-fi".
    const joined = parts.join("");
    const words =
      parts.length > 0 && !/\d/.test(parts.length > 1 ? joined : "") ? formsOf(joined) : [];
    const told = (word: string): boolean =>
      this.columns.has(word) &&
      !(this.corpus.texts && (this.uncounted.has(word) || this.grouped.has(word)));
    const plain = words.filter((word) => told(word) && this.isWord(word));
    const direct = this.corpus.texts ? plain : words;
    this.counted(this.columnsOf(direct), uses);
    const runs = [
      [words.filter((word) => !direct.includes(word))],
      ...(parts.length > 1 ? [parts.map(formsOf)] : this.halvesOf(joined)),
    ];
    const spellings = [...direct, ...runs.flatMap((run) => this.inTexts(run, uses))];
    const found = { spellings, columns: this.columnsOf(words), uses };
    if (this.searches.size >= REMEMBERED) this.searches.clear();
    this.searches.set(key, found);
    return found;
  }

  /** The ways to write a word as two counted ones. */
  private halvesOf(word: string): string[][][] {
    const counted = (half: string): boolean => this.columns.has(half) && !this.uncounted.has(half);
    return Array.from(word.slice(3), (_, i) => [word.slice(0, i + 2), word.slice(i + 2)])
      .filter((halves) => halves.every(counted))
      .map((halves) => halves.map((half) => [half]));
  }

  /** An exclusion that holds one of the terms cancels only that use. Any other rules out a document. */
  find(seeds: string[]): FoundCode {
    const searched = termsOf(seeds).map((term) => ({ term, ...this.search(term) }));
    const spellings = [...new Set(searched.flatMap((one) => one.spellings))];
    const locate = locator(spellings);
    const exclusions = exclusionsOf(seeds).map((term) => this.search(term, true));
    const cancels = ({ spellings: own }: Search): boolean =>
      own.some((spelling) => locate(spelling.replace("_", " ")).length > 0);
    const cancelling = exclusions.filter(cancels);
    const cancelled = cancelling.flatMap((one) => one.spellings);
    const barred = new Set(
      exclusions.filter((one) => !cancels(one)).flatMap(({ uses }) => [...uses.keys()]),
    );
    const masks = locator(cancelled);
    const terms = searched.map(({ term, spellings: own, uses: all }) => {
      const [uses, locateOwn] = [new Map(all), locator(own)];
      for (const d of all.keys()) {
        const lost = cancelling.reduce((sum, one) => sum + (one.uses.get(d) ?? 0), 0);
        if (lost === 0 && !barred.has(d)) continue;
        const masked = this.spans(d, masks);
        const left = this.corpus.texts
          ? this.spans(d, locateOwn).filter((span) => !masked.some((by) => overlap(span, by)))
              .length
          : (all.get(d) as number) - lost;
        if (left > 0 && !barred.has(d)) uses.set(d, left);
        else uses.delete(d);
      }
      return { term, uses };
    });
    const hits = new Set(terms.flatMap(({ uses }) => [...uses.keys()]));
    for (const { uses } of cancelling) for (const d of uses.keys()) if (!hits.has(d)) barred.add(d);
    return {
      terms,
      hits,
      barred,
      forms: [...spellings, ...cancelled.map((spelling) => `-${spelling}`)],
      columns: [...new Set(searched.flatMap(({ columns }) => columns))],
    };
  }
}
