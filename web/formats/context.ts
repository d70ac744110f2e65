import type { Column } from "../../shared/corpus.ts";
import type { ReadOptions } from "../../shared/read-options.ts";
import type { Choice, Guess } from "../../shared/reading.ts";
import type { Entries } from "./matrix/entries.ts";

/** What a reader is told, and where it says what it assumed. */
export class Context {
  guesses: Guess[] = [];
  notices: string[] = [];
  readonly options: ReadOptions;

  constructor(options: ReadOptions) {
    this.options = options;
  }

  /** Records a decision, and returns the user's choice if there is one and the guess if not. */
  decide(
    option: keyof ReadOptions,
    guess: string,
    choices: (string | Choice)[],
    why: string,
  ): string {
    const given = this.options[option];
    const value = given === null ? guess : String(given);
    if (!this.guesses.some((other) => other.option === option)) {
      this.guesses.push({
        option,
        value,
        choices: choices.map((c) => (typeof c === "string" ? { value: c, label: c } : c)),
        why: given === null ? why : "Your choice.",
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
}

/** Texts as their files have them. */
export interface Texts {
  texts: string[];
  ids: string[] | null;
  titles: string[] | null;
  metadata: Column[];
}
