import type { Context } from "../formats/context.ts";
import type { Collected } from "../formats/from-matrix.ts";
import type { Seen } from "../formats/recognise.ts";
import { FEW_WORDS } from "../formats/table/kind.ts";
import { wordsPerCell } from "../formats/table/text-columns.ts";
import { fewWords } from "../notices/tables.ts";

/** Says so where a reading is unlikely to be what the user meant, and offers another. */
export function doubt(
  { counts, vocabulary, texts }: Collected,
  tokens: number,
  empty: number,
  { sheet, format, input }: Seen,
  context: Context,
): void {
  const { documents, words } = counts;
  const { options, offers } = context;
  const few = { words: vocabulary, documents };
  if (!texts) {
    if (!sheet || options.format || words >= 2 * FEW_WORDS) return;
    if (sheet.columns.some((column) => !column.numeric && wordsPerCell(column) >= 2))
      offers.push({
        option: "format",
        value: "text-table",
        label: "Read as texts",
        why: `${fewWords(few)} This may be a table of texts, and not of counts.`,
      });
    else if (documents > 10 * words && words < FEW_WORDS)
      context.note({ code: "few-counted", ...few });
    return;
  }
  if (documents >= 30 && words > 0 && words < FEW_WORDS)
    context.note({ code: "few-words", ...few, table: sheet !== null });
  else if (documents >= 10 && sheet && empty === 0 && tokens < 1.2 * documents)
    context.note({ code: "single-words" });
  else if (documents >= 10 && empty > documents / 2 && sheet)
    context.note({ code: "mostly-empty", filled: documents - empty });
  if (
    format === "lines" &&
    !options.format &&
    /\.[ct]sv(\.gz)?$/i.test(input.name) &&
    /[,;\t]\S/.test(texts[0])
  )
    offers.push({
      option: "format",
      value: "text-table",
      label: "Read as a table",
      why: "The rows have different numbers of cells, so each line was read as one text.",
    });
  if (!options.passages && tokens / documents >= (documents < 100 ? 300 : 1500)) {
    const why =
      "Topics are found from which words come together, and these texts are long enough to hold most words.";
    offers.unshift({ option: "passages", value: 200, label: "Split into passages", why });
    if (context.guesses.some(({ option, value }) => option === "transcripts" && value === "whole"))
      offers.unshift({ option: "transcripts", value: "turns", label: "Cut into turns", why });
  }
}
