import { greatest, sort, sum } from "d3";
import type { NodeId } from "../../shared/model.ts";
import type { FoundNames } from "../../shared/project.ts";
import type { WordVectors } from "../../shared/vectors.ts";
import { akin } from "../topics/words.ts";

// Picks each topic's and theme's name from its candidates.

export interface Candidate {
  text: string;
  words: string[];
  /** The part of the node's documents that have it. */
  typical: number;
  /** The part of its uses that are the node's. */
  distinctive: number;
}

export interface Nominee {
  id: NodeId;
  kind: "topic" | "theme";
  candidates: Candidate[];
  /** Its leading words, which say what it means. */
  words: string[];
}

/** A phrase is rarer than its words and says more, so it is given a lead. A theme is broader, and wants it less. */
const PHRASE_LEAD = { topic: 1.8, theme: 1.15 };
/** A name has this many words of its own, or a second phrase, if there is room. */
const [ENOUGH_WORDS, LONGEST] = [3, 38];

function dot(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** Gives a function from a node to how near in meaning some words are to it, from 0 to 1. */
export function nearness(
  words: string[],
  { size, values, known }: WordVectors,
): (nominee: Nominee) => (some: string[]) => number {
  const rows = new Map<string, number>();
  for (let row = 0; row < words.length; row++) if (known[row]) rows.set(words[row], row);
  const direction = (some: string[]): Float32Array | null => {
    const total = new Float32Array(size);
    for (const word of some) {
      const row = rows.get(word);
      if (row !== undefined) for (let i = 0; i < size; i++) total[i] += values[row * size + i];
    }
    const length = Math.sqrt(dot(total, total));
    for (let i = 0; i < size; i++) total[i] /= length;
    return length > 0 ? total : null;
  };
  return (nominee) => {
    const centre = direction(nominee.words);
    return (some) => {
      const own = centre && direction(some);
      return own ? Math.max(0, dot(own, centre)) : UNKNOWN_NEARNESS;
    };
  };
}

/** What a word that the vectors do not know is credited with: that of a middling one. */
const UNKNOWN_NEARNESS = 0.45;

/** Only so many of the likeliest are weighed by their meaning, which takes time. */
const WEIGHED = 30;

/** Being distinctive counts for more, or a word that every document has would name several topics. */
const fitOf = ({ typical, distinctive }: Candidate): number => typical ** 0.5 * distinctive ** 0.8;

type Scored = Candidate & { score: number };

function ranked(nominee: Nominee, near: (some: string[]) => number): Scored[] {
  const { candidates, words, kind } = nominee;
  const rankOf = (word: string): number =>
    words.includes(word) ? words.indexOf(word) : words.length;
  // Words that are only side by side, as in "people and wounding", get no lead.
  const isPhrase = ({ text }: Candidate): boolean =>
    /[ -]/.test(text) && !/ and \p{Ll}/u.test(text);
  return sort(candidates, (one) => -fitOf(one))
    .slice(0, WEIGHED)
    .map((one) => ({
      ...one,
      score:
        fitOf(one) *
        (0.3 + near(one.words)) *
        (1 + 1 / (2 + Math.min(...one.words.map(rankOf)))) *
        (isPhrase(one) ? PHRASE_LEAD[kind] : 1),
    }))
    .sort((a, b) => b.score - a.score);
}

/** The first phrase, and then the best that repeat none of its words. */
function completed(first: Scored, all: Scored[], passed: number): string {
  const parts = [first];
  let skip = passed;
  for (const one of all) {
    const words = parts.flatMap((part) => part.words);
    if (parts.length > 1 && words.length >= ENOUGH_WORDS) break;
    if (parts.length > 1 && one.text.includes(" ")) continue;
    if (one.words.some((word) => words.some((other) => akin(word, other)))) continue;
    if (sum([...parts, one], ({ text }) => text.length + 2) > LONGEST + 2) continue;
    if (words.length >= 2 && one.score < first.score / 4 && passed === 0) break;
    if (skip-- <= 0) parts.push(one);
  }
  return parts.map(({ text }) => text).join(", ");
}

const plain = (text: string): string => text.toLowerCase().replaceAll("-", " ");

const keyOf = (name: string): string => plain(name).split(", ").sort().join();

/** Names for the nominees, none like another or like one that is `kept`. No two topics' begin alike. */
export function chooseNames(
  nominees: Nominee[],
  near: (nominee: Nominee) => (some: string[]) => number,
  kept: string[] = [],
): FoundNames {
  const names: FoundNames = {};
  const taken = new Set(kept.map(keyOf));
  const openings = new Set(kept.map((name) => plain(name).split(", ")[0]));
  const waiting = nominees.map((nominee) => ({ ...nominee, all: ranked(nominee, near(nominee)) }));
  type Waiting = (typeof waiting)[number];
  const firstOf = ({ kind, all }: Waiting): Scored | undefined =>
    (kind === "topic" && all.find(({ text }) => !openings.has(plain(text)))) || all[0];
  // A phrase goes to the topic that it fits best, and themes choose last.
  const claim = (one: Waiting): number => (one.kind === "topic" ? (firstOf(one)?.score ?? 0) : -1);
  const opened: [Waiting, Scored | undefined][] = [];
  for (let next = greatest(waiting, claim); next; next = greatest(waiting, claim)) {
    waiting.splice(waiting.indexOf(next), 1);
    const first = firstOf(next);
    opened.push([next, first]);
    if (first && next.kind === "topic") openings.add(plain(first.text));
  }
  for (const [{ id, kind, all }, first] of opened) {
    if (!first) {
      names[id] = "";
      continue;
    }
    // What opens one topic's name, or is a phrase of it, would make another's look like it.
    const free = all.filter(({ text }) => kind === "theme" || !openings.has(plain(text)));
    let name = completed(first, free, 0);
    for (let passed = 1; taken.has(keyOf(name)) && passed <= all.length; passed++)
      name = completed(first, all, passed - 1);
    names[id] = taken.has(keyOf(name)) ? `${name} (${id})` : name;
    taken.add(keyOf(name));
    for (const part of plain(name).split(", ")) if (part.includes(" ")) openings.add(part);
  }
  return names;
}
