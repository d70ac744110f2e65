// From probabilities to codes.

export interface Evidence {
  /** For each document. */
  chances: Float32Array;
  hits: Set<number>;
  barred: Set<number>;
  /** How cleanly the hits stand apart from the other documents, from 0 to 1. */
  separation: number;
  /** The documents that were answered for this code, and how. */
  answered: Map<number, boolean>;
  /** The first so many documents set the bar for all. */
  own: number;
  /** The mean number of different words in a document. */
  length: number;
}

/** The words' say falls by a factor of e with every so many answers. */
const TRUSTED_FOR = 20;

/**
 * Before any answer, a document without the words needs this chance. It is out of reach unless there
 * are enough hits to learn from, and higher where they leave little to find. A long text may be
 * like the hits in all but the one sentence that matters.
 */
function firstBar({ hits, separation, own, length }: Evidence): number {
  let known = 0;
  for (const d of hits) known += Number(d < own);
  const clean = 3 * Math.max(0, separation - 0.88);
  const long = 0.5 * Math.max(0, Math.log(length / 22));
  return 0.15 + 15 / known + clean + long;
}

/** The chance above which there are as many open documents as their chances sum to. */
function fairBar({ chances, barred, answered, own }: Evidence): number {
  const open = chances.slice(0, own);
  for (const d of [...barred, ...answered.keys()]) if (d < own) open[d] = 0;
  let total = 0;
  for (let d = 0; d < own; d++) total += open[d];
  // Where many faint chances add up, their likeliest is still no fair guess.
  const likely = open.filter((chance) => chance > 0.15).sort();
  const first = likely.length - Math.round(total);
  return first > 0 ? Math.min(0.6, likely[first - 1]) : 0.15;
}

/** At first a code is its words, and the documents much like them. Answers hand it over to the chances. */
export function decide(evidence: Evidence): Uint8Array {
  const { chances, hits, barred, answered } = evidence;
  const trust = Math.exp(-answered.size / TRUSTED_FOR);
  const fair = (1 - trust) * fairBar(evidence);
  const bar = fair + trust * Math.min(1, firstBar(evidence));
  const has = new Uint8Array(chances.length);
  for (let d = 0; d < has.length; d++) has[d] = chances[d] > bar ? 1 : 0;
  for (const d of hits) has[d] = chances[d] >= fair ? 1 : 0;
  for (const d of barred) has[d] = 0;
  for (const [d, yes] of answered) has[d] = Number(yes);
  return has;
}
