import { runningLines } from "../../formats/texts/pages.ts";
import type { Cleaner } from "./edit.ts";

/** Texts that are looked at. More find rarer footers, and take longer. */
const SAMPLE = 2000;
/** The most sentences in a header or footer. */
const DEPTH = 400;
/** A longer run with no sentence's end is a text's own. */
const LONGEST_PIECE = 1500;

/** Whole phrases, since an answer too may speak of a licence, or of what is confidential. */
const LEGAL = new RegExp(
  [
    String.raw`©|copyright:? (\(c\)|\d{4})|rights reserved|disclaimer:|intended recipient|sent from my`,
    String.raw`(message|e-?mail|communication|attachments?)\b[^.]{0,80}(confidential|privileged)|confidentiality not(ic)?e`,
    String.raw`licen[cs]ed under|(commons|public|gutenberg|mit|apache)\b[^.]{0,50} licen[cs]e`,
    String.raw`(^|to |\n)\s*unsubscribe\b|our privacy policy`,
  ].join("|"),
  "i",
);
/** How sites and newsletters address their readers. */
const APPEAL =
  /\b(click|subscri\w+|newsletter|follow us|sign up|share this|cookies|appeared first|originally (published|appeared)|mailing list|advertisement|contributed (to this )?report)/i;

type Side = "start" | "end";

function endsPiece(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  if (code === 10 || code === 0x3002) return true;
  return (code === 46 || code === 33 || code === 63) && text.charCodeAt(at + 1) <= 32;
}

/** A sentence or line, known by its letters alone, so that page numbers and years do not matter. */
interface Piece {
  /** 0 if it has no letters. */
  print: number;
  /** Where the rest of the text begins or ends. */
  edge: number;
}

function fingerprint(text: string, from: number, to: number): number {
  let [low, high] = [0, 0];
  for (let at = from; at < to; at++) {
    const code = text.charCodeAt(at) | 32;
    if (code < 97 || (code > 122 && code < 0xe0) || code === 0xffff) continue;
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high + code, 0x5bd1e995) ^ (high >>> 15);
  }
  return (low >>> 0) + (high >>> 12) * 2 ** 32;
}

/** The next piece with letters, going inwards from `edge`. Null where the text runs out. */
function pieceAt(text: string, side: Side, edge: number): Piece | null {
  for (let at = edge; ; ) {
    const from = at;
    if (side === "start") {
      while (at < text.length && at - from < LONGEST_PIECE && !endsPiece(text, at++));
    } else {
      if (at > 0) at--;
      while (at > 0 && from - at < LONGEST_PIECE && !endsPiece(text, at - 1)) at--;
    }
    if (at === from) return null;
    const print = fingerprint(text, Math.min(from, at), Math.max(from, at));
    if (print) return { print, edge: at };
  }
}

interface Peeled {
  text: string;
  edge: number;
  prints: number[];
  /** For each piece: where it reaches, and how many texts have it there. */
  steps: { edge: number; texts: number }[];
}

/** Whether so many texts ending in this is a sign of a footer, and not of a stock phrase. */
function isBoilerplate(part: string, ownLines: boolean, texts: number, all: number): boolean {
  const { length } = part.trim();
  if (LEGAL.test(part)) return length >= 15;
  // A short line that only some texts have may be an answer that they ticked.
  if (ownLines)
    return (
      length >= 25 && texts >= Math.max(4, (length >= 70 || APPEAL.test(part) ? 0.1 : 0.6) * all)
    );
  return length >= 70 && texts >= Math.max(8, 0.3 * all);
}

/** Fingerprints of the sentences with which many different texts begin or end. */
export function findBoilerplate(texts: string[], prepare: (text: string) => string): number[] {
  const step = Math.ceil(texts.length / SAMPLE);
  const sample = [...new Set(texts.filter((text, d) => d % step === 0 && text))].map(prepare);
  const least = Math.max(3, 0.01 * sample.length);
  const found = new Set<number>();
  for (const side of ["start", "end"] as const) {
    const all = sample.map(
      (text): Peeled => ({ text, edge: side === "start" ? 0 : text.length, prints: [], steps: [] }),
    );
    // Texts stay together for as long as they agree, piece by piece.
    let groups = [all];
    for (let depth = 0; depth < DEPTH && groups.length > 0; depth++) {
      groups = groups.flatMap((group) => {
        const byPrint = new Map<number, Peeled[]>();
        for (const one of group) {
          const piece = pieceAt(one.text, side, one.edge);
          // A text that is all repeated is a copy.
          if (!piece && depth > 0) one.steps = [];
          if (!piece) continue;
          one.edge = piece.edge;
          one.prints.push(piece.print);
          byPrint.get(piece.print)?.push(one) ?? byPrint.set(piece.print, [one]);
        }
        const shared = [...byPrint.values()].filter((same) => same.length >= least);
        for (const same of shared)
          for (const one of same) one.steps.push({ edge: one.edge, texts: same.length });
        return shared;
      });
    }
    for (const { text, prints, steps } of all) {
      const depth = steps.findLastIndex(({ edge, texts: count }, i) => {
        // What far fewer texts share lies beyond the footer.
        if (count < steps[0].texts / 3) return false;
        const part = side === "start" ? text.slice(0, edge) : text.slice(edge);
        const ownLines = /\n/.test(text.slice(Math.max(0, edge - 1), edge + 2));
        return (
          (i === 0 || ownLines || count >= 0.6 * steps[i - 1].texts) &&
          isBoilerplate(part, ownLines, count, sample.length)
        );
      });
      for (const print of prints.slice(0, depth + 1)) found.add(print);
    }
  }
  return [...found];
}

export function repeated(prints: number[]): Cleaner {
  const known = new Set(prints);
  /** How far the known pieces reach, or null if there is nothing else. */
  const reach = (text: string, side: Side, from: number): number | null => {
    for (let edge = from; ; ) {
      const piece = pieceAt(text, side, edge);
      if (!piece || !known.has(piece.print)) return piece && edge;
      edge = piece.edge;
    }
  };
  return (text, edit) => {
    if (known.size === 0) return;
    const start = reach(text, "start", 0);
    if (start === null) return;
    edit(0, start);
    edit(reach(text, "end", text.length) ?? text.length, text.length);
  };
}

const COPYRIGHT =
  /(?<=^|[.!?)]\s{1,3}|\n)(?:Copyright:? ?)?(?:©|\([Cc]\) ?(?=(?:19|20)\d\d)|Copyright (?=(?:19|20)\d\d))[^\n]*\s*$/;

/** What needs no second text to be known: a publisher's line, a book's licence, running heads. */
export const notices: Cleaner = (text, edit) => {
  if (text.length > 1000) {
    const start =
      text.includes("***") &&
      /\*\*\* ?START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,300}\*\*\*/.exec(text);
    if (start) {
      edit(0, start.index + start[0].length);
      const end = text.search(/\*\*\* ?END OF (?:THE|THIS) PROJECT GUTENBERG/);
      if (end > 0) edit(end, text.length);
      return;
    }
  }
  if (text.includes("\f")) for (const { from, to } of runningLines(text)) edit(from, to);
  const from = Math.max(0, text.length - 250);
  const tail = text.slice(from);
  if (
    !(
      tail.includes("©") ||
      tail.includes("Copyright") ||
      (tail.includes("(") && /\(c\)/i.test(tail))
    )
  )
    return;
  const at = tail.search(COPYRIGHT);
  if (at > 0) edit(from + at, text.length);
};
