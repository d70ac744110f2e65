import type { Column } from "../../shared/corpus.ts";
import type { ReadOptions } from "../../shared/read-options.ts";
import type { Choice, Found, Guess, LeftOut, Offer } from "../../shared/reading.ts";
import type { Parts } from "../notices/notice.ts";
import { type PartCode, type ReadNotice, wordParts } from "../notices/read.ts";
import type { Entries } from "./matrix/entries.ts";

/** The user's options, and what else the readers need to know. */
export interface Settings extends ReadOptions {
  /** The text columns of the documents that these join, to be taken where a table has them. */
  usualColumns?: string[];
  /** False for a version 1 model, which counted no titles. */
  titlesCount?: boolean;
  /** Lets a long reader show progress, and be stopped. */
  breathe?: () => Promise<void>;
}

/** Some parts of a file. They are as many as their names, or else one, unless `count` says. */
interface FoundParts {
  file: string;
  count?: number;
  names?: string[];
}

type Tally = Pick<LeftOut, "optional" | "cure"> & {
  count: number;
  names: Set<string>;
  files: Set<string>;
};

/** What a reader is told, and where it says what it assumed. */
export class Context {
  guesses: Guess[] = [];
  notices: ReadNotice[] = [];
  parts = new Map<string, Tally>();
  /** The options that had a bearing on these files. */
  heeded = new Set<keyof ReadOptions>();
  offers: Offer[] = [];
  cleaning: Found[] = [];
  options: Settings;

  constructor(options: Settings) {
    this.options = options;
  }

  note(notice: ReadNotice): void {
    this.notices.push(notice);
  }

  /** An option's value, for a reader that has a use for it and no guess to show. */
  heed<Key extends keyof ReadOptions>(option: Key): ReadOptions[Key] {
    this.heeded.add(option);
    return this.options[option];
  }

  get included(): string[] {
    return this.options.include?.split(",").map((code) => code.trim()) ?? [];
  }

  /** Whether the user asked for parts of this kind, which are otherwise left out. */
  includes(code: PartCode): boolean {
    return this.included.includes(code);
  }

  /** Records parts that the user may take in, and says whether they did. */
  takesIn(code: PartCode, found: FoundParts): boolean {
    this.leaveOut(code, found);
    (this.parts.get(code) as Tally).optional = true;
    return this.includes(code);
  }

  /** Records parts that were passed over. `cure` is a setting that would take them in. */
  leaveOut(code: PartCode, { file, names = [], count }: FoundParts, cure?: Tally["cure"]): void {
    this.tally(code, {
      count: count ?? (names.length || 1),
      names: new Set(names),
      files: new Set([file]),
      optional: false,
      cure,
    });
  }

  private tally(code: string, more: Tally): void {
    const before = this.parts.get(code);
    if (!before) return void this.parts.set(code, more);
    before.count += more.count;
    for (const name of more.names) before.names.add(name);
    for (const file of more.files) before.files.add(file);
  }

  leftOut(): LeftOut[] {
    return Array.from(this.parts, ([code, { count, names, files, optional, cure }]) => {
      const parts: Parts = { count, names: [...names], files: [...files] };
      const taken = optional && this.included.includes(code);
      return { code, what: wordParts(code as PartCode, parts), optional, taken, cure };
    });
  }

  /** Takes over what was found in another file. Of notices with one code, the first is enough. */
  absorb(other: Context): void {
    for (const found of other.cleaning) this.report({ ...found });
    for (const option of other.heeded) this.heeded.add(option);
    for (const [code, tally] of other.parts) this.tally(code, structuredClone(tally));
    const known = new Set(this.notices.map(({ code }) => code));
    this.notices.push(...other.notices.filter(({ code }) => !known.has(code)));
  }

  /** Adds to what a kind of cleaning has found. */
  report(found: Found): void {
    const before = this.cleaning.find(({ kind }) => kind === found.kind);
    if (before) before.texts += found.texts;
    else this.cleaning.push(found);
  }

  /** Records a decision, and returns the user's choice if there is one and the guess if not. */
  decide(
    option: keyof ReadOptions,
    guess: string,
    choices: (string | Choice)[],
    why: string,
    several?: string[],
  ): string {
    const given = this.heed(option);
    const value = given === null ? guess : String(given);
    if (!this.guesses.some((other) => other.option === option)) {
      this.guesses.push({
        option,
        value,
        guessed: guess,
        choices: choices.map((c) => (typeof c === "string" ? { value: c, label: c } : c)),
        why: given === null ? why : "Your choice.",
        ...(several && { several }),
      });
    }
    return value;
  }
}

/** A matrix as its file has it, before anyone knows which side the words are on. */
export interface Matrix {
  entries: Entries;
  rows: number;
  columns: number;
  rowNames?: string[];
  columnNames?: string[];
  /** By row. */
  metadata?: Column[];
  /** By column, for where the rows are words. */
  columnMetadata?: Column[];
  titles?: string[];
  /** What the rows are, where the file says. */
  rowsAre?: "documents" | "words";
  /** The lowest word id, in a format whose ids may count from 0 or 1. They are stored as written. */
  lowestId?: number;
  /** What the ids count from, where the file says. */
  base?: 0 | 1;
}

/** Texts as their files have them. */
export interface Texts {
  texts: string[];
  ids: string[] | null;
  titles: string[] | null;
  metadata: Column[];
  /** The named columns that the texts came from. */
  columns?: string[];
  /** They are the messages of chats or of mail. */
  messages?: boolean;
  /** Of a survey: the answers to each question, which are to become documents of their own. */
  answers?: Column[];
}
