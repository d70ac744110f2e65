import type { NodeId } from "./model.ts";
import type { OptionTable, Values } from "./option.ts";

/** A line of a codebook. */
export interface Category {
  name: string;
  seeds: string[];
}

export interface TopicWord {
  id: NodeId;
  word: string;
}

/** What a user asks of a project in one step. Each field is a flag of `espalier edit`. */
export interface Change {
  /** Each list of topics becomes one. */
  merge?: NodeId[][];
  split?: NodeId[];
  remove?: NodeId[];
  add?: TopicWord[];
  takeOut?: TopicWord[];
  /** Words to leave out of every topic, and dropped ones to take back. */
  drop?: string[];
  restore?: string[];
  /** Themes of the user's own, whose topics go to "Other". */
  disband?: NodeId[];
  /** Each becomes a theme of the user's own, or gives new seeds to the one of its name. */
  codebook?: Category[];
  /** Every document belongs to one of the codebook's categories. */
  cover?: boolean;
  /** To a theme of the user's own, by its id or its name. A new name makes one. */
  move?: { id: NodeId; theme: NodeId | string }[];
}

/** Flags of the command line, without their dashes. */
export type Flags = Record<string, string | number | boolean>;

/** Where a project's documents came from. */
export interface Origin {
  files: string[];
  /** How they were read and picked. */
  flags: Flags;
}

/** One entry of a project's log: a fit or an edit. */
export interface Step {
  /** Only for a fit, with all its flags. One that was `again` has no files if the documents were the same. */
  fit?: Origin & { again: boolean /** What the files called the project. */; name?: string };
  change: Change;
  /** The user's own themes that had been renamed since the step before, which `change` may name. */
  renamed: { id: NodeId; name: string }[];
  /** It was stopped early, or its documents came from no file. */
  unrepeatable?: boolean;
  /** The topics that were not there before it, and those that are not there after. */
  came: NodeId[];
  went: { id: NodeId; name: string }[];
  /** What the user had written on themes that are not there after it, and on topics that a fit lost. */
  dissolved?: { id: NodeId; name: string; note: string }[];
}

/** Whether the model learns from a change, which otherwise only sorts topics into themes. */
export function reachesModel({
  move: _,
  disband: __,
  cover: ___,
  codebook = [],
  ...rest
}: Change): boolean {
  return (
    codebook.some(({ seeds }) => seeds.length > 0) ||
    Object.values(rest).some((list) => list?.length > 0)
  );
}

/** Whether the last seeds that were given were meant to cover the corpus. */
export function covers(steps: Pick<Step, "change">[]): boolean {
  const seeding = steps.findLast(({ change }) =>
    change.codebook?.some(({ seeds }) => seeds.length),
  );
  return seeding?.change.cover ?? false;
}

/** Words in one flag are parted by commas. A backslash keeps a comma within a word. */
export function splitWords(text: string): string[] {
  return (text.match(/(?:\\[\\,]|[^,])+/g) ?? [])
    .map((word) => word.trim().replace(/\\([\\,])/g, "$1"))
    .filter(Boolean);
}

export function joinWords(words: string[]): string {
  return words.map((word) => word.replace(/[\\,]/g, "\\$&")).join(",");
}

/** The flags that give these values: those that are not the defaults. */
export function flagsOf<Table extends OptionTable>(table: Table, values: Values<Table>): Flags {
  return Object.fromEntries(
    Object.entries(table).flatMap(([key, { flag, default: usual }]) =>
      (values[key] ?? usual) === usual ? [] : [[flag, values[key] as Flags[string]]],
    ),
  );
}
