import type { Texts } from "../formats/context.ts";
import { eachWord } from "./tokenize.ts";

/** Texts, each beside its clean form of the same length. */
type Cleaned = Texts & { cleaned: string[] };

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

/** Passages keep their text's id, with a number added, and its title and metadata. */
export function splitPassages(
  { texts, cleaned, ids, titles, metadata }: Cleaned,
  length: number,
): Cleaned {
  const passages = cleaned.flatMap((text, row) =>
    cut(text, length).map((from, i, all) => ({
      part: texts[row].slice(from, all[i + 1]).trim(),
      clean: text.slice(from, all[i + 1]),
      row,
      number: all.length > 1 ? `#${i + 1}` : "",
    })),
  );
  const spread = (values: string[]): string[] => passages.map(({ row }) => values[row]);
  const sources = texts.map((_, row) => ids?.[row] || String(row + 1));
  return {
    texts: passages.map(({ part }) => part),
    cleaned: passages.map(({ clean }) => clean),
    ids: passages.map(({ row, number }) => sources[row] + number),
    titles: titles && spread(titles),
    metadata: [
      ...metadata.map(({ name, values }) => ({ name, values: spread(values) })),
      { name: "source text", values: spread(sources) },
    ],
  };
}
