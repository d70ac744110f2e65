import type { Exploration } from "../../shared/project.ts";
import { readable } from "../base/readable.ts";
import { type Sent, sendsColumn } from "./withhold.ts";
import { FEWEST_USES, wordsUsed } from "./withhold-words.ts";

// What the user wrote in a report may repeat a part that is left out of it.

/** So many words in a row that a text has too are a quotation of it. */
const QUOTED = 6;
/** A shorter value, such as "UK" or "no", and a bare number, are words that anyone might use. */
const TELLING = /\p{L}.*\p{L}.*\p{L}|\p{L}.*\d|\d.*\p{L}|\d.{5}/u;
const WORD = /[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)?/gu;

const wordsIn = (text: string): string[] =>
  text.toLowerCase().replaceAll("’", "'").match(WORD) ?? [];

/** The runs of QUOTED words in `written` that any of the texts has. */
function quotedRuns(written: string[], texts: string[]): string[] {
  const runAt = (words: string[], at: number): string => words.slice(at, at + QUOTED).join(" ");
  const runs = new Set(written.slice(0, 1 - QUOTED).map((_, at) => runAt(written, at)));
  const own = new Set(written);
  const found: string[] = [];
  for (const text of runs.size > 0 ? texts : []) {
    const words = wordsIn(readable(text));
    for (let at = 0, row = 0; at < words.length; at++) {
      row = own.has(words[at]) ? row + 1 : 0;
      if (row >= QUOTED && runs.delete(runAt(words, at + 1 - QUOTED)))
        found.push(runAt(words, at + 1 - QUOTED));
    }
  }
  return found;
}

/**
 * Gives a function that puts “[…]” in place of each title, value, quotation or rare word that may not
 * go. `stock` is the stop list that came with the app.
 */
export function findingsMask(
  explored: Exploration,
  sent: Sent,
  stock: string[],
  names?: readonly string[],
): (written: string) => string {
  const corpus = explored.fit && explored.corpus;
  if (!corpus || (sent.texts && sent.titles && sent.metadata)) return (written) => written;
  const values = new Set([
    ...(sent.titles ? [] : (corpus.titles ?? [])),
    ...(sent.titles && sent.metadata ? [] : corpus.documentIds),
    ...corpus.metadata.flatMap(({ name, values: all }) =>
      sendsColumn(name, sent) ? [] : [name, ...new Set(all)],
    ),
  ]);
  const barred = [...values]
    .filter((one) => TELLING.test(one))
    .map((one) => wordsIn(one).join(" "));
  const rare = sent.texts ? null : wordsUsed(explored, FEWEST_USES, new Set(stock), names);
  const quotable = [
    ...(sent.texts ? [] : (corpus.texts ?? [])),
    ...(sent.titles ? [] : (corpus.titles ?? [])),
  ];
  return (written) => {
    const words = wordsIn(written);
    const line = ` ${words.join(" ")} `;
    const gone = words.map((word) => rare?.allows(word) === false);
    for (const run of [...barred, ...quotedRuns(words, quotable)]) {
      if (!line.includes(` ${run} `)) continue;
      const { length } = run.split(" ");
      for (const at of words.keys())
        if (words.slice(at, at + length).join(" ") === run) gone.fill(true, at, at + length);
    }
    let at = 0;
    return written
      .replace(WORD, (word) => (gone[at++] ? "[…]" : word))
      .replace(/\[…\](?:[^\p{L}\p{N}\n[]{0,3}\[…\])+/gu, "[…]");
  };
}
