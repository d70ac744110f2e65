import { maxIndex } from "d3";
import type { Column, Corpus } from "../../shared/corpus.ts";
import { memo } from "../base/memo.ts";
import { firstsIn, namesSources, passagesIn } from "./observations.ts";
import type { Study, Subject } from "./study.ts";

/** Most of a subject is in the documents of one source, though most documents are not. */
export interface Habit {
  column: string;
  source: string;
  /** That source's part of the subject. */
  part: number;
}

/** In fewer of a source's documents than this, a subject is only rare. */
const FEWEST_DOCUMENTS = 5;

function habitAmong(column: Column, counted: Uint8Array, values: ArrayLike<number>): Habit | null {
  const sources = firstsIn(column);
  const totals = new Float64Array(counted.length);
  let [total, documents, own, having] = [0, 0, 0, 0];
  for (let d = 0; d < counted.length; d++) {
    if (!counted[d]) continue;
    documents++;
    total += values[d];
    if (values[d] > 0 && sources[d] >= 0) totals[sources[d]] += values[d];
  }
  const top = maxIndex(totals);
  const part = totals[top] / total;
  if (!(part > 0.5)) return null;
  for (let d = 0; d < counted.length; d++) {
    if (!counted[d] || sources[d] !== top) continue;
    own++;
    if (values[d] > 0) having++;
  }
  return having >= FEWEST_DOCUMENTS && part >= (2 * own) / documents
    ? { column: column.name, source: column.values[top], part }
    : null;
}

/** Looks among the sources of `known`, of any column that is named as sources are, and of passages. */
export function habitOf(
  corpus: Corpus,
  counted: Uint8Array,
  subject: Pick<Subject, "values">,
  known?: Column | null,
): Habit | null {
  for (const column of new Set([
    known,
    ...corpus.metadata.filter(namesSources),
    passagesIn(corpus),
  ])) {
    const habit = column && habitAmong(column, counted, subject.values());
    if (habit) return habit;
  }
  return null;
}

/** A subject's habit, if it has one. It is looked for once in a study. */
export const habitIn = memo(({ corpus, counted, observations }: Study) =>
  memo((subject: Subject) => habitOf(corpus, counted, subject, observations.source)),
);
