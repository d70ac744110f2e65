import { CLEANINGS, FORMAT_LABELS, READ_OPTIONS } from "../../../shared/read-options.ts";
import type { Found } from "../../../shared/reading.ts";
import { datesOf, isoDays } from "../../base/dates.ts";
import { plural } from "../../base/wording.ts";
import { tallyWords } from "../../corpus/match.ts";
import { command } from "../command.ts";
import { readFiles } from "../inputs.ts";

const flag = (option: keyof typeof READ_OPTIONS): string => `--${READ_OPTIONS[option].flag}`;

function describe({ kind, on, texts, example }: Found): string {
  const option = kind === "copies" ? "dropCopies" : CLEANINGS[kind].option;
  const found = `${READ_OPTIONS[option].label}: ${plural(texts, "text")}, such as ${JSON.stringify(example)}`;
  if (kind === "copies") return `${found}. ${on ? "Left out" : `Kept, unless ${flag(option)}`}.`;
  return `${found}. ${on ? `Cleaned, unless ${flag(option)}` : "Kept"}.`;
}

export const inspect = command({
  name: "inspect",
  operands: "FILE...",
  summary: "Show what is read from the files, before any words are chosen.",
  options: READ_OPTIONS,
  async run(paths, options) {
    const {
      corpus,
      tokens,
      emptyDocuments,
      notices,
      format,
      guesses,
      files,
      offers,
      cleaning = [],
    } = await readFiles(paths, options);
    const { documents, words } = corpus.counts;
    const time = corpus.metadata.find((column) => column.dateOrder);
    const dates = time && datesOf(time);
    const speakers = guesses.find(({ option }) => option === "withoutSpeakers")?.choices ?? [];
    return {
      json: {
        documents,
        words,
        tokens,
        emptyDocuments: emptyDocuments.length,
        documentIds: corpus.documentIds,
        vocabulary: corpus.vocabulary,
        wordTotals: [...tallyWords(corpus.counts).totals],
        notices: [
          ...notices,
          ...offers.map(
            (offer) => `${offer.why} ${offer.label} with ${flag(offer.option)} ${offer.value}.`,
          ),
        ],
        format,
        metadata: corpus.metadata.map(({ name }) => name),
        dates: dates ? isoDays(dates) : null,
        cleaning,
        speakers: speakers.map(({ value }) => value),
        guesses: Object.fromEntries(
          guesses.map(({ option, value }) => [READ_OPTIONS[option].flag, value]),
        ),
      },
      text: [
        `${FORMAT_LABELS[format]}: ${plural(documents, "document")}, ${plural(words, "word")}, ${plural(tokens, "token")}`,
        ...files.slice(0, 8).map(({ name, role }) => `  ${name}: ${role}`),
        ...guesses.map(
          ({ option, value, why }) => `  ${`${flag(option)} ${value}`.padEnd(30)} ${why}`,
        ),
        ...speakers.map(({ label }) => `    ${label}`),
        ...cleaning.map((found) => `  ${describe(found)}`),
        ...offers.map(({ option, value, why }) => `Consider ${flag(option)} ${value}. ${why}`),
      ].join("\n"),
    };
  },
});
