import type { Column } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import { NONE } from "../../shared/read-options.ts";
import type { Context } from "../formats/context.ts";
import type { Collected } from "../formats/from-matrix.ts";
import { TEXT_NAME } from "../formats/table/names.ts";
import { key, profile } from "../formats/table/table.ts";
import { wordsPerCell } from "../formats/table/text-columns.ts";

/** Titles are shorter than this many words. */
const LONG = 25;

/** How many words a column has in a cell, if it is made of the matrix's words or named as texts are. */
function merit({ name, values }: Column, vocabulary: Set<string>): number {
  const step = Math.ceil(values.length / 200);
  const rows = values.filter((_, d) => d % step === 0).map((cell) => ({ cells: [cell], line: 0 }));
  const column = profile(rows, 0, name);
  const words = wordsPerCell(column);
  if (column.numeric || column.distinct <= column.values.length / 2) return 0;
  if (TEXT_NAME.test(key(name))) return words >= 2 ? 4 * words : 0;
  const counted = column.values.filter((cell) =>
    cell
      .slice(0, 500)
      .toLowerCase()
      .split(/[^\p{L}\p{M}]+/u)
      .some((word) => vocabulary.has(word)),
  );
  return words >= LONG || (words >= 6 && counted.length > column.values.length / 2) ? words : 0;
}

/** A matrix with the column of its metadata that holds its texts, to show and to quote. The counts stay. */
export function withTexts(collected: Collected, context: Context): Collected {
  const { metadata, titles } = collected;
  const columns = titles ? [...metadata, { name: "titles", values: titles }] : metadata;
  if (columns.length === 0) return collected;
  const vocabulary = new Set(collected.vocabulary.map((word) => word.toLowerCase()));
  const names = columns
    .map((column) => ({ column, merit: merit(column, vocabulary) }))
    .filter(({ column, merit }) => merit > (column.values === titles ? LONG : 0))
    .sort((a, b) => b.merit - a.merit)
    .map(({ column }) => column.name);
  if (names.length === 0 && context.options.textColumn === null) return collected;
  const name = context.decide(
    "textColumn",
    names[0] ?? NONE,
    [...names, { value: NONE, label: "None" }],
    "It has the most running text. It is shown and quoted, and not counted again.",
  );
  if (name === NONE) return collected;
  const texts = columns.find((column) => column.name === name);
  if (!texts)
    throw new InputError(
      `The metadata has no column "${name}". Choose from: ${columns
        .slice(0, 12)
        .map((column) => column.name)
        .join(", ")}.`,
    );
  return {
    ...collected,
    texts: texts.values,
    titles: texts.values === titles ? null : titles,
    metadata: metadata.filter((column) => column !== texts),
  };
}
