import { randomLcg, shuffler } from "d3";
import type { Corpus } from "../../shared/corpus.ts";
import { WHOLE } from "../../shared/shares.ts";
import { readableStart } from "../base/readable.ts";
import type { Branch } from "../topics/branches.ts";
import { type DocumentShares, Regrouper } from "../topics/document-shares.ts";
import { scoresOf, topDocuments, trust } from "./documents.ts";
import { patternOf } from "./mentions.ts";

// Documents to read for a topic or theme. The best alone would flatter it.

export const SAMPLES = {
  best: "Those with most of it. A short one ranks lower than its share alone would put it.",
  typical: "Of those where it is the main one, the ones with a middling share.",
  random: "Drawn by lot from those where it is the main one.",
  borderline: "Those where it only just comes first.",
};

export type Sample = keyof typeof SAMPLES;

export interface Sampled<Group> {
  document: number;
  share: number;
  /** For a borderline document, what comes second. */
  rival?: { node: Group; share: number };
}

/** `peers` are the topics or themes among which it is the main one. */
export function sampleOf<Group extends Branch>(
  documentShares: DocumentShares,
  node: Group,
  peers: Group[],
  { kind, count, seed = 1 }: { kind: Sample; count: number; seed?: number },
): Sampled<Group>[] {
  const reader = new Regrouper(documentShares, peers);
  const own = peers.indexOf(node);
  const scores = scoresOf(documentShares, null, node) as Float32Array;
  const read = (document: number): Sampled<Group> => {
    reader.read(document);
    const { found, size, sums } = reader;
    let second = -1;
    for (let i = 0; i < size; i++)
      if (found[i] !== own && (second < 0 || sums[found[i]] > sums[second])) second = found[i];
    const share = sums[own] / WHOLE;
    return kind === "borderline" && second >= 0
      ? { document, share, rival: { node: peers[second], share: sums[second] / WHOLE } }
      : { document, share };
  };
  if (kind === "best") return topDocuments(scores, count).map(read);
  const mains: number[] = [];
  for (let d = 0; d < scores.length; d++)
    if (scores[d] > 0 && reader.read(d) === own) mains.push(d);
  // The generator starts alike from seeds that are close, so they are spread first.
  const random = randomLcg((Math.imul(seed, 0x9e3779b1) >>> 0) / 2 ** 32);
  if (kind === "random") return shuffler(random)(mains).slice(0, count).map(read);
  // A scrap of a few words is neither typical nor a real borderline case.
  const long = mains.filter((d) => trust(documentShares.lengths[d]) === 1);
  const all = (long.length >= Math.max(count, mains.length / 2) ? long : mains).map(read);
  if (kind === "borderline") {
    const lead = ({ share, rival }: Sampled<Group>): number => share / (rival?.share ?? 0);
    return all
      .filter(({ rival }) => rival)
      .sort((a, b) => lead(a) - lead(b))
      .slice(0, count);
  }
  const from = Math.max(0, Math.floor((all.length - count) / 2));
  return all.sort((a, b) => b.share - a.share).slice(from, from + count);
}

/** A few lines of a document, word for word. The odd pieces are the words that were looked for. */
export interface Quotation {
  document: number;
  pieces: string[];
}

/** A quotation's length in characters, and how far into a text one is looked for. */
const [SHORTEST, LONGEST, SEARCHED] = [90, 230, 6000];
/** More finds a more telling quotation, and delays the Overview. */
const CANDIDATES = 24;

const LAST_ADDRESSES = /( (https?:\/\/|www\.)\S*)+$/;

/** The lines of a text that have most of these words, the first counting most. */
export function excerptOf(text: string, words: string[]): { pieces: string[]; merit: number } {
  const pattern = new RegExp(`(${patternOf(words).source})`, "iu");
  const line = readableStart(text, SEARCHED).replace(/\s+/g, " ").trim();
  const starts = [
    0,
    ...Array.from(
      line.matchAll(/\p{Ll}{2}[.!?]["”’)]? (?=\P{Ll})|[。！？।] ?/gu),
      (end) => end.index + end[0].length,
    ),
  ];
  let best = { pieces: [line.slice(0, LONGEST)], merit: -1 };
  for (const start of starts) {
    const end = starts.find((next) => next >= start + SHORTEST) ?? line.length;
    const cut = end - start > LONGEST;
    const lines = line
      .slice(start, cut ? start + LONGEST : end)
      .trim()
      .replace(LAST_ADDRESSES, "");
    const pieces = (cut ? `${lines.replace(/[,;:]? \S{0,20}$/, "")}…` : lines).split(pattern);
    const found = new Set(pieces.filter((_, i) => i % 2).map((word) => word.toLowerCase()));
    const weight = words.reduce(
      (all, word, rank) => all + (found.has(word) ? 1 / Math.sqrt(rank + 2) : 0),
      0,
    );
    // Prose reads better than a table, an address or a line of code, and a whole sentence than a part.
    const prose =
      lines.replace(/[^\p{Ll}\p{Lo}\p{M} ]/gu, "").length / Math.max(SHORTEST, lines.length);
    const merit = weight * prose ** 4 * (cut ? 0.8 : 1);
    if (merit > best.merit) best = { pieces, merit };
  }
  return best;
}

/** Quotations from different documents among those with most of a topic or theme. */
export function quotationsOf(
  { texts }: Corpus,
  documentShares: DocumentShares,
  node: Branch,
  words: string[],
  count: number,
): Quotation[] {
  if (!texts) return [];
  const found = topDocuments(scoresOf(documentShares, null, node) as Float32Array, CANDIDATES)
    .map((document) => ({ document, ...excerptOf(texts[document], words) }))
    .sort((a, b) => b.merit - a.merit);
  const opening = ({ pieces }: Quotation): string => pieces.join("").slice(0, 60);
  return found
    .filter((one) => found.find((other) => opening(other) === opening(one)) === one)
    .slice(0, count)
    .map(({ document, pieces }) => ({ document, pieces }));
}
