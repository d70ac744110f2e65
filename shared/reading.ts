import type { Origin } from "./changes.ts";
import type { Corpus, Tokenizing } from "./corpus.ts";
import { isInputError } from "./errors.ts";
import type { Project } from "./project.ts";
import {
  type Cleaning,
  type FormatName,
  NONE,
  READ_OPTIONS,
  type ReadOptions,
} from "./read-options.ts";

export interface Choice {
  value: string;
  label: string;
}

/** A decision about the files. To change it, read again with `{[option]: choice.value}`. */
export interface Guess {
  option: keyof ReadOptions;
  /** One of `choices`. */
  value: string;
  /** What it is when it is left to the reader. */
  guessed?: string;
  choices: Choice[];
  /** Where several may be chosen: those that are. `value` joins them by commas. */
  several?: string[];
  /** One sentence. */
  why: string;
}

/** Something worth doing to this corpus. To accept it, read again with `{[option]: value}`. */
export interface Offer {
  option: keyof ReadOptions;
  value: string | number | boolean;
  /** For a button: "Split into passages". */
  label: string;
  why: string;
}

/** What one kind of cleaning found, whether or not it is on. */
export interface Found {
  kind: Cleaning | "copies";
  on: boolean;
  /** How many texts it applies to. */
  texts: number;
  example: string;
}

/** One kind of part of the files that a reader passes over: sheets, columns, rows, pages, records. */
export interface LeftOut {
  code: string;
  /** Names the parts. */
  what: string;
  /** Naming `code` in the option `include` takes them in. */
  optional: boolean;
  /** They were taken in so. */
  taken: boolean;
  /** Another way to take them in: read again with `{[option]: value}`. */
  cure?: Pick<Offer, "option" | "value"> & { label?: string };
}

export type Role =
  | "counts"
  | "texts"
  | "vocabulary"
  | "titles"
  | "metadata"
  | "stop list"
  | "word vectors"
  | "embeddings"
  | "unused"
  | "unreadable";

export interface Reading {
  corpus: Corpus;
  /** Null for a matrix. */
  tokenizing: Tokenizing | null;
  format: FormatName;
  /** What each file was taken for; an archive is listed as its members. */
  files: { name: string; role: Role }[];
  guesses: Guess[];
  offers: Offer[];
  cleaning?: Found[];
  /** What the user should know, a sentence each. */
  notices: string[];
  leftOut?: LeftOut[];
  tokens: number;
  /** The rows that have no word. */
  emptyDocuments: Uint32Array;
  /** How to read the same again. Absent where the documents are a project's own. */
  origin?: Origin;
}

/** A project's own documents, to learn from again. Only some of them have an `origin` of their own. */
export function readingOf({
  corpus,
  tokenizing,
  origin,
}: Project & { corpus: Corpus; origin?: Origin }): Reading {
  return {
    origin,
    corpus,
    tokenizing,
    format: "lines",
    files: [],
    guesses: [],
    offers: [],
    notices: [],
    tokens: (corpus.counts.values as Uint32Array).reduce((sum, count) => sum + count, 0),
    emptyDocuments: new Uint32Array(),
  };
}

/** The cures that a refusal to read carries, as offers. */
export function offersIn(error: unknown): Offer[] {
  return (isInputError(error) ? error.cures : []).flatMap(({ option: key, value }) => {
    if (!Object.hasOwn(READ_OPTIONS, key)) return [];
    const option = key as keyof ReadOptions;
    const { label, help } = READ_OPTIONS[option];
    return [{ option, value, label: value === true ? label : `${label}: ${value}`, why: help }];
  });
}

/** What a project knows that helps to read new documents for it. */
export function knownTo({ tokenizing, corpus, fit, reordered }: Project): {
  tokenizing: Tokenizing;
  vocabularies: string[][];
} {
  const { vocabulary } = fit.model;
  // A model of a matrix has no stop list, and may have phrases among its words.
  const plain = {
    language: NONE,
    stopWords: [],
    phrases: vocabulary.filter((word) => word.includes(" ")),
  };
  if (reordered) return { tokenizing: plain, vocabularies: [] };
  return {
    tokenizing: tokenizing ?? plain,
    vocabularies: corpus?.vocabulary.length ? [corpus.vocabulary, vocabulary] : [vocabulary],
  };
}

/** The innermost folder that holds all of these files. */
function commonFolder(names: string[]): string | undefined {
  const [first, ...rest] = names.map((name) => name.split("/").slice(0, -1));
  const parting = first.findIndex((folder, i) => rest.some((other) => other[i] !== folder));
  return first
    .slice(0, parting < 0 ? undefined : parting)
    .findLast((folder) => /[^.]/.test(folder));
}

/** A name for what is learned from these files. */
export function nameFor({ files, origin }: Reading): string {
  const texts = files.filter(({ role }) => role === "texts").map(({ name }) => name);
  const { name } = files[0];
  // An iPhone calls every WhatsApp chat the same, and names the zip or the folder.
  const holder = /(^|\/)_chat\.txt$/.test(name)
    ? (origin?.files.find((file) => /\.zip$/i.test(file)) ?? commonFolder([name]))
    : undefined;
  return (
    (texts.length > 1
      ? (commonFolder(texts) ?? "Texts")
      : (holder ?? name).replace(/^.*\//, "")
    ).replace(
      /(\.(gz|zip|txt|csv|tsv|mtx|mm|np[yz]|xlsx|jsonl?|ndjson|dat|tar|tgz|pdf|docx|odt|rtf|html?|ris|nbib|bib|enw|ciw|srt|vtt|mbox|eml|epub|md|parquet|bz2|xz|rds|rdata|rda|biom))+$/i,
      "",
    ) || "Untitled"
  );
}

/** How to read more documents as the first ones were read, but without their companions. */
export function alikeTo(
  first: Reading,
  options: ReadOptions,
): {
  options: ReadOptions;
  tokenizing: Tokenizing | null;
  vocabularies: string[][];
  borrowed: true;
} {
  return {
    borrowed: true,
    options: {
      ...options,
      vocab: null,
      titles: null,
      metadata: null,
      stopList: null,
      dateColumn: null,
    },
    tokenizing: first.tokenizing,
    vocabularies: [first.corpus.vocabulary],
  };
}
