import type { Column } from "../../shared/corpus.ts";
import type { ReadOptions } from "../../shared/read-options.ts";
import type { Choice, Found, Guess, Offer } from "../../shared/reading.ts";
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

/** What a reader is told, and where it says what it assumed. */
export class Context {
  guesses: Guess[] = [];
  notices: string[] = [];
  offers: Offer[] = [];
  cleaning: Found[] = [];
  options: Settings;

  constructor(options: Settings) {
    this.options = options;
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
    const given = this.options[option];
    const value = given === null ? guess : String(given);
    if (!this.guesses.some((other) => other.option === option)) {
      this.guesses.push({
        option,
        value,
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
}
