import type { Tokenizing } from "../../../shared/corpus.ts";
import type { Cleaning } from "../../../shared/read-options.ts";
import { notices, repeated } from "./boilerplate.ts";
import { applyEdits, type Cleaner } from "./edit.ts";
import { addresses, hyphens, placeholders, truncation } from "./marks.ts";
import { type Decode, markupCleaners } from "./markup.ts";

/** Told of what a kind of cleaning finds in a text, even if that kind is off. */
export type Witness = (kind: Cleaning, text: string, from: number, to: number) => void;

/** Gives a function that blanks whatever is not to be counted in a text, and keeps its length. */
export function textCleaner(
  { cleaning, boilerplate = [] }: Pick<Tokenizing, "cleaning" | "boilerplate">,
  decode?: Decode,
  witness?: Witness,
): (text: string) => string {
  if (!cleaning) return (text) => text;
  const kinds: [Cleaning, Cleaner[]][] = [
    ["markup", markupCleaners(decode)],
    ["truncation", [truncation]],
    ["addresses", [addresses]],
    ["boilerplate", [notices, repeated(boilerplate)]],
    ["placeholders", placeholders],
    ["hyphens", [hyphens]],
  ];
  const steps = kinds
    .flatMap(([kind, cleaners]) =>
      cleaners.map((cleaner) => ({ kind, cleaner, on: cleaning.includes(kind) })),
    )
    .filter(({ on }) => on || witness);
  return (original) => {
    let text = original;
    for (const { kind, cleaner, on } of steps) {
      const cleaned = applyEdits(
        text,
        cleaner,
        witness && ((from, to) => witness(kind, original, from, to)),
      );
      if (on) text = cleaned;
    }
    return text;
  };
}
