import { type Answer, CERTAIN, type Coding } from "../../shared/codes.ts";
import type { Corpus } from "../../shared/corpus.ts";
import { memo } from "../base/memo.ts";
import { topBy } from "../base/top.ts";

// Which documents a person is asked about.

function mixed(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** A lot for each document, by its id, so that a sample keeps its documents when more come. */
const lotsOf = memo(
  ({ documentIds }: Corpus): Uint32Array =>
    Uint32Array.from(documentIds, (id) => {
      let lot = 0x9e3779b9;
      for (let i = 0; i < id.length; i++) lot = mixed(lot + id.charCodeAt(i));
      return lot;
    }),
);

const drawOf = memo((corpus: Corpus): number[] => {
  const lots = lotsOf(corpus);
  return [...lots.keys()].sort((a, b) => lots[a] - lots[b]);
});

const rowsOf = (answers: Answer[] = []): Set<number> =>
  new Set(answers.map(({ document }) => document));

/** The unanswered documents in one random order. A check is its first so many. */
export function sampleOrder(corpus: Corpus, { answers }: Coding): number[] {
  const answered = rowsOf(answers);
  return drawOf(corpus).filter((d) => !answered.has(d));
}

/** A sample from which more than a tenth was passed over is no longer one at random. */
const FULL = 0.9;

/** Whether the unanswered among these documents are the start of that order. */
export function isSample(corpus: Corpus, coding: Coding, documents: number[]): boolean {
  const wanted = new Set(documents);
  const drawn = sampleOrder(corpus, coding).map((d) => wanted.has(d));
  return drawn.filter(Boolean).length >= FULL * (drawn.lastIndexOf(true) + 1);
}

/** A doubt about a rare code is worth more, by about its rarity. */
const RARITY = 1.2;

/** How much each document's answer would teach. */
const worthOf = memo((codes: Coding["codes"]): Float64Array => {
  const worth = new Float64Array(codes[0]?.chances.length ?? 0).fill(1e-12);
  for (const { chances } of codes) {
    let expected = 0;
    for (let d = 0; d < worth.length; d++) expected += chances[d] / CERTAIN;
    const weight = Math.max(3, expected) ** -RARITY / CERTAIN ** 4;
    for (let d = 0; d < worth.length; d++)
      worth[d] += weight * (chances[d] * (CERTAIN - chances[d])) ** 2;
  }
  return worth;
});

/**
 * Unanswered documents outside the check, drawn in proportion to the machine's squared doubt. The
 * most doubtful alone would be few kinds of document, and teach less.
 */
export function nextToAnswer(
  corpus: Corpus,
  coding: Coding,
  count: number,
  open: (d: number) => boolean = () => true,
): number[] {
  const [lots, worth] = [lotsOf(corpus), worthOf(coding.codes)];
  const taken = rowsOf([...coding.answers, ...(coding.check?.answers ?? [])]);
  const round = mixed(coding.answers.length + 1);
  // A copy of an answered text teaches nothing new.
  const seen = new Set(
    corpus.texts && coding.answers.map(({ document }) => corpus.texts?.[document]),
  );
  return topBy(0, worth.length, count, (d) => {
    if (taken.has(d) || !open(d)) return Number.NEGATIVE_INFINITY;
    const wait = -Math.log((mixed(lots[d] ^ round) + 0.5) / 2 ** 32);
    return ((seen.has(corpus.texts?.[d]) ? 1e-3 : 1) * worth[d]) / wait;
  });
}
