import type { Tokenizing } from "../../../shared/corpus.ts";
import type { Cleaning } from "../../../shared/read-options.ts";
import { notices, repeated } from "./boilerplate.ts";
import { type Cleaner, type Edit, FILL } from "./edit.ts";
import { addresses, cutAddresses, hyphens, placeholders, truncation } from "./marks.ts";
import { type Decode, markupCleaners } from "./markup.ts";
import { vowelMarks } from "./scripts.ts";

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
    ["addresses", [addresses, cutAddresses]],
    ["boilerplate", [notices, repeated(boilerplate)]],
    ["placeholders", placeholders],
    ["hyphens", [hyphens]],
    ["vowels", vowelMarks],
  ];
  const steps = kinds
    .flatMap(([kind, cleaners]) =>
      cleaners.map((cleaner) => ({ kind, cleaner, on: cleaning.includes(kind) })),
    )
    .filter(({ on }) => on || witness);
  // One editor serves all texts, since most steps find nothing and should cost next to nothing.
  let [original, text, result, done] = ["", "", "", 0];
  let step = steps[0];
  const edit: Edit = (from, to, put) => {
    if (from < done || to <= from) return;
    witness?.(step.kind, original, from, to);
    result +=
      text.slice(done, from) +
      (put === undefined ? " ".repeat(to - from) : put.padEnd(to - from, FILL));
    done = to;
  };
  return (given) => {
    original = given;
    text = given;
    for (let i = 0; i < steps.length; i++) {
      step = steps[i];
      step.cleaner(text, edit);
      if (done === 0) continue;
      if (step.on) text = result + text.slice(done);
      result = "";
      done = 0;
    }
    return text;
  };
}
