import type { Category } from "../../shared/changes.ts";
import { type Answer, CERTAIN, type EarlierAnswer } from "../../shared/codes.ts";
import { type Shares, WHOLE } from "../../shared/shares.ts";
import { type Learned, verdict, verdicts } from "../codes/coding.ts";
import { decide } from "../codes/decide.ts";
import { Finder, type FoundCode } from "../codes/finder.ts";
import { guestsOfAnswers, guestsOfCorpus, joined } from "../codes/joined.ts";
import { Meanings } from "../codes/meanings.ts";
import { cuesFor, type Nearness, type Offer, offersFor } from "../codes/offers.ts";
import { exclusionsOf, isExclusion } from "../codes/terms.ts";
import { hasStemmer, stemmerOf } from "../corpus/forms.ts";
import type { CodesEngine, EngineCoder, SparseRows } from "../engine/codes.ts";
import { englishTable } from "../vectors/english.ts";
import { lookUp } from "../vectors/table.ts";
import type { Material } from "./coding-material.ts";

// Reads a corpus once, and then codes it as often as the codebook or the answers change.

export interface Lesson {
  codebook: Category[];
  answers: Answer[];
  earlier: EarlierAnswer[];
}

/** What a line of the codebook finds by its words alone. */
export interface Preview {
  documents: number[];
  forms: string[];
  /** For each term, how many documents have it, and its spellings. */
  terms: { term: string; documents: number; forms: string[] }[];
  offers: Offer[];
}

/** What some further words or exclusions would do to a line. */
export interface Trial {
  /** Those that have one of the further words. */
  documents: number[];
  adds: number[];
  removes: number[];
  forms: string[];
}

function sparseOf(columns: number, rows: Iterable<[id: number, value: number]>[]): SparseRows {
  const [offsets, ids, values] = [[0], [] as number[], [] as number[]];
  for (const row of rows) {
    for (const [id, value] of row) {
      ids.push(id);
      values.push(value);
    }
    offsets.push(ids.length);
  }
  return { columns, offsets, ids, values };
}

/** Documents that have no shares, as earlier answers have none, get empty rows. */
function shareRows({ corpus, shares, topics, earlier, others }: Material): SparseRows {
  const [offsets, ids, values] = [[0], [] as number[], [] as number[]];
  const add = (count: number, of?: Shares | null): void => {
    for (let d = 0; d < count; d++) {
      for (let at = of?.offsets[d] ?? 0; of && at < of.offsets[d + 1]; at++) {
        ids.push(of.units[at]);
        values.push(of.values[at] / WHOLE);
      }
      offsets.push(ids.length);
    }
  };
  add(corpus.counts.documents, shares);
  add(earlier.length);
  add(others?.corpus.counts.documents ?? 0, others?.shares);
  return { columns: topics, offsets, ids, values };
}

function usesByDocument(found: FoundCode[], documents: number): SparseRows {
  const terms = found.flatMap((code) => code.terms);
  const offsets = new Uint32Array(documents + 1);
  for (const { uses } of terms) for (const d of uses.keys()) offsets[d + 1]++;
  for (let d = 0; d < documents; d++) offsets[d + 1] += offsets[d];
  const next = offsets.slice();
  const [ids, values] = [new Uint32Array(next[documents]), new Float32Array(next[documents])];
  for (const [term, { uses }] of terms.entries()) {
    for (const [d, count] of uses) {
      ids[next[d]] = term;
      values[next[d]++] = count;
    }
  }
  return { columns: terms.length, offsets, ids, values };
}

const stacked = (rows: Float32Array[]): Float32Array =>
  Float32Array.from(rows.flatMap((row) => [...row]));

/** It holds memory of the engine's until it is deleted. */
export class Coder {
  private readonly material: Material;
  private readonly finder: Finder;
  private readonly meanings: Meanings | null;
  private readonly engine: EngineCoder;
  /** The project's documents and the earlier answers. */
  private readonly own: number;
  private taught: {
    key: string;
    found: FoundCode[];
    separation: Float32Array;
    nearness: Nearness[];
  } | null = null;

  static async of(engine: CodesEngine, material: Material): Promise<Coder> {
    const { tokenizing, earlier, others } = material;
    const language = tokenizing?.language ?? "en";
    const corpus = joined(material.corpus, [
      ...guestsOfAnswers(earlier, tokenizing),
      ...(others ? guestsOfCorpus(others.corpus) : []),
    ]);
    const table = material.vectors ? await englishTable() : null;
    const meanings =
      table &&
      new Meanings(
        (words) => lookUp(table, words),
        (word) => table.rows.has(word),
        corpus.vocabulary,
      );
    const finder = new Finder(corpus, tokenizing, {
      english: language === "en",
      stem: hasStemmer(language) ? await stemmerOf(language) : null,
      likeness: meanings?.likeness ?? null,
    });
    return new Coder(engine, material, finder, meanings);
  }

  private constructor(
    engine: CodesEngine,
    material: Material,
    finder: Finder,
    meanings: Meanings | null,
  ) {
    const { counts } = finder.corpus;
    this.material = material;
    this.finder = finder;
    this.meanings = meanings;
    this.own = material.corpus.counts.documents + material.earlier.length;
    this.engine = new engine.Coder({
      counts: { ...counts, columns: counts.words },
      shares: shareRows(material),
      vectors: meanings?.words.values ?? new Float32Array(),
      own: this.own,
    });
  }

  delete(): void {
    this.engine.delete();
  }

  finds(term: string): boolean {
    return this.finder.find([term]).hits.size > 0;
  }

  private teach(codebook: Category[]): NonNullable<Coder["taught"]> {
    const key = JSON.stringify(codebook);
    if (this.taught?.key === key) return this.taught;
    const { finder, meanings } = this;
    const { documents, words } = finder.corpus.counts;
    const found = codebook.map(({ seeds }) => finder.find(seeds));
    const terms = found.flatMap((code, owner) => code.terms.map(({ term }) => ({ term, owner })));
    const centres = meanings ? codebook.map((line) => meanings.centreOf(line)) : [];
    this.taught = null;
    const separation = this.engine.setTerms({
      codes: codebook.length,
      owners: terms.map(({ owner }) => owner),
      uses: usesByDocument(found, documents),
      forms: sparseOf(
        words,
        found.map(({ columns }) => columns.map((column) => [column, 1])),
      ),
      vectors: stacked(meanings ? terms.map(({ term }) => meanings.ofTerm(term)) : []),
      centres: stacked(centres),
    });
    const nearness = codebook.map((_, i) => meanings?.nearness(centres[i]) ?? (() => 0));
    this.taught = { key, found, separation, nearness };
    return this.taught;
  }

  /** Codes the project's documents, or the others if there are any. */
  learn({ codebook, answers, earlier }: Lesson): Learned {
    const vectors = this.meanings !== null;
    if (codebook.length === 0) return { codes: [], vectors };
    const { found, separation, nearness } = this.teach(codebook);
    const { own, finder, material } = this;
    const [first, all] = [material.corpus.counts.documents, finder.corpus.counts.documents];
    // The order in which they were given must not matter.
    const judged = [
      ...answers.toSorted((a, b) => a.document - b.document),
      ...earlier.map(({ yes, no }, i) => ({ document: first + i, yes, no })),
    ];
    const everyChance = this.engine.chances(
      judged.map(({ document }) => document),
      Int8Array.from(
        judged.flatMap((answer) => codebook.map(({ name }) => Number(verdict(answer, name) ?? -1))),
      ),
    );
    const length = finder.corpus.counts.offsets[own] / own;
    const [from, to] = material.others ? [own, all] : [0, first];
    const codes = codebook.map(({ name }, i) => {
      const { hits, barred, forms } = found[i];
      const chances = everyChance.subarray(i * all, (i + 1) * all);
      const answered = verdicts(judged, name);
      const has = decide({
        chances,
        hits,
        barred,
        answered,
        own,
        length,
        separation: separation[i],
      });
      const rounded = new Uint8Array(all);
      for (let d = from; d < to; d++) rounded[d] = CERTAIN * chances[d] + 0.5;
      for (const d of barred) rounded[d] = 0;
      return {
        has: has.slice(from, to),
        chances: rounded.slice(from, to),
        forms,
        cues: cuesFor(finder, found[i], has, nearness[i]),
      };
    });
    return { codes, vectors };
  }

  private ours(documents: Iterable<number>): number[] {
    const count = this.material.corpus.counts.documents;
    return [...documents].filter((d) => d < count).sort((a, b) => a - b);
  }

  /** An exclusion that the line has already is tried against the line without it. */
  trial(seeds: string[], tried: string[]): Trial {
    const others = seeds.filter((seed) => !tried.includes(seed));
    const [before, after, alone] = [
      others,
      [...others, ...tried],
      [...others.filter(isExclusion), ...tried],
    ].map((some) => this.finder.find(some));
    const excluded = this.finder.find(exclusionsOf(tried)).forms;
    return {
      documents: this.ours(alone.hits),
      adds: this.ours(after.hits).filter((d) => !before.hits.has(d)),
      removes: this.ours(before.hits).filter((d) => !after.hits.has(d)),
      forms: tried.every(isExclusion) ? excluded : alone.forms,
    };
  }

  /** `liked` are the documents that were answered to have the code. */
  preview(line: Category, liked: number[]): Preview {
    const { finder, meanings } = this;
    const ours = this.ours.bind(this);
    const { hits, forms, terms } = finder.find(line.seeds);
    const near = meanings?.nearnessToTerms(line) ?? (() => 0);
    return {
      documents: ours(hits),
      forms,
      terms: terms.map(({ term, uses }) => ({
        term,
        documents: ours(uses.keys()).length,
        forms: finder.find([term]).forms,
      })),
      offers: offersFor(finder, line.seeds, liked, near)
        .map(({ word, adds }) => ({ word, adds: ours(adds) }))
        .filter(({ adds }) => adds.length > 0),
    };
  }
}
