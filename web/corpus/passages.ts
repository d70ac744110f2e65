import type { Texts } from "../formats/context.ts";
import { eachWord } from "./tokenize.ts";

/** Cuts a text into nearly equal parts of about `length` words, at a sentence's end if one is near. */
function cut(text: string, length: number): string[] {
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
  return cuts.map((from, i) => text.slice(from, cuts[i + 1]).trim());
}

/** Passages keep their text's id, with a number added, and its title and metadata. */
export function splitPassages({ texts, ids, titles, metadata }: Texts, length: number): Texts {
  const passages = texts.flatMap((text, row) =>
    cut(text, length).map((part, i, all) => ({
      part,
      row,
      number: all.length > 1 ? `#${i + 1}` : "",
    })),
  );
  const spread = (values: string[]): string[] => passages.map(({ row }) => values[row]);
  const sources = texts.map((_, row) => ids?.[row] || String(row + 1));
  return {
    texts: passages.map(({ part }) => part),
    ids: passages.map(({ row, number }) => sources[row] + number),
    titles: titles && spread(titles),
    metadata: [
      ...metadata.map(({ name, values }) => ({ name, values: spread(values) })),
      { name: "source text", values: spread(sources) },
    ],
  };
}
