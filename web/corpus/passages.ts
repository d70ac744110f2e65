import type { Texts } from "../formats/context.ts";
import { eachWord } from "./tokenize.ts";

/** Texts, each beside its clean form of the same length. */
export type Cleaned = Texts & { cleaned: string[] };

/** Where nearly equal parts of about `length` words begin, at a sentence's end if one is near. */
function cut(text: string, length: number): number[] {
  const starts: number[] = [];
  eachWord(text, (_, start) => starts.push(start));
  const parts = Math.max(1, Math.round(starts.length / length));
  const cuts = [0];
  for (let part = 1; part < parts; part++) {
    const even = Math.round((part * starts.length) / parts);
    const near = starts.slice(even, even + Math.floor(length / 4));
    const afterStop = near.find((start) =>
      /([.!?]["”’)]?\s+|[。！？।]\s*|\n\n)$/.test(text.slice(Math.max(0, start - 4), start)),
    );
    cuts.push(afterStop ?? starts[even]);
  }
  return cuts;
}

/** A part of a text. Its number counts from 1, and is 0 where there is no other part. */
export interface Piece {
  row: number;
  from: number;
  to?: number;
  number: number;
}

const SOURCE = "source text";

/** Pieces keep their text's id, with their number added, and its title and metadata. */
export function cutInto(all: Cleaned, pieces: Piece[], namesSource = true): Cleaned {
  const { texts, cleaned, ids, titles, metadata } = all;
  const spread = (values: string[]): string[] => pieces.map(({ row }) => values[row]);
  const sources = texts.map((_, row) => ids?.[row] || String(row + 1));
  const parts = pieces.map(({ row, from, to }) => texts[row].slice(from, to).trim());
  const named = !namesSource || metadata.some(({ name }) => name === SOURCE);
  return {
    texts: parts,
    cleaned: pieces.map(({ row, from, to }, i) => {
      const start = from + Math.max(0, texts[row].slice(from, to).search(/\S/));
      return cleaned[row].slice(start, start + parts[i].length);
    }),
    ids: pieces.map(({ row, number }) => sources[row] + (number > 0 ? `#${number}` : "")),
    titles: titles && spread(titles),
    metadata: [
      ...metadata.map(({ name, values }) => ({ name, values: spread(values) })),
      ...(named ? [] : [{ name: SOURCE, values: spread(sources) }]),
    ],
  };
}

export function splitPassages(all: Cleaned, length: number): Cleaned {
  const pieces = all.cleaned.flatMap((text, row) =>
    cut(text, length).map((from, i, starts) => ({
      row,
      from,
      to: starts[i + 1],
      number: starts.length > 1 ? i + 1 : 0,
    })),
  );
  return cutInto(all, pieces);
}
