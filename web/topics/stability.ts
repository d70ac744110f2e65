import { mean } from "d3";
import { type Fit, hasNotice } from "../../shared/fit.ts";
import type { NodeId } from "../../shared/model.ts";
import type { Reruns } from "../../shared/project.ts";
import { DEFAULT_RELEVANCE } from "../../shared/shares.ts";
import { COMPARED, matchTopics } from "../base/matching.ts";
import type { Branch, Branches } from "./branches.ts";
import type { Lexicon } from "./words.ts";

// A project keeps what its reruns found, and not a score, so that no edit can leave a score stale.

/** From these stabilities up. Raising one makes the mark harsher. */
export const MARKS = {
  "found again": 0.7,
  "partly found again": 0.4,
  "hardly found again": 0,
} as const;

export type Mark = keyof typeof MARKS;

export const STABILITY =
  "The share of its ten leading words that come back together when the topics are learned afresh from a random part of the documents: “found again” from seven, “partly” from four, and “hardly” below that. A topic can come back every time and still not be what its name or its theme says.";

export function markOf(stability: number): Mark {
  // A mean of tenths may fall short of one by a rounding error.
  return (Object.keys(MARKS) as Mark[]).find((mark) => stability + 1e-9 >= MARKS[mark]) as Mark;
}

/** The one topic of texts without structure always comes back, and that says nothing. */
export const standsIn = (fit: Fit): boolean =>
  fit.model.ids.length === 1 && hasNotice(fit, "no-structure");

/** Some branches' leading words, as positions in a vocabulary. Those that it lacks are passed over. */
export function leadingPositions(
  lexicon: Lexicon,
  branches: Branch[],
  count: number,
  vocabulary = lexicon.vocabulary,
): number[][] {
  const positions = new Map(vocabulary.map((word, position) => [word, position]));
  return branches.map((branch) =>
    lexicon
      .ranked(branch, DEFAULT_RELEVANCE, count)
      .flatMap(({ word }) => positions.get(word) ?? []),
  );
}

/** A topic is matched with one topic of each rerun, and a theme with its closest theme or topic. */
export function stabilitiesOf(
  { branches }: Branches,
  lexicon: Lexicon,
  { runs, nextId }: Reruns,
): Record<NodeId, number> {
  const words = leadingPositions(lexicon, branches, COMPARED);
  const count = (branches.length + 1) / 2;
  const matches = runs.map(({ topics, themes }) => [
    ...matchTopics(words.slice(0, count), topics),
    ...matchTopics(words.slice(count), [...topics, ...themes], true),
  ]);
  return Object.fromEntries(
    branches.flatMap(({ id, kind }, i) =>
      kind === "topic" && id >= nextId ? [] : [[id, mean(matches, (run) => run[i].kept) as number]],
    ),
  );
}

/** How many topics have each mark. Those that are not measured have none. */
export function tallyMarks(topics: { stability: number | null }[]): [Mark, number][] {
  const marks = topics.flatMap(({ stability }) => (stability === null ? [] : markOf(stability)));
  return (Object.keys(MARKS) as Mark[]).map((mark) => [
    mark,
    marks.filter((one) => one === mark).length,
  ]);
}
