import type { Tokenizing } from "../../../shared/corpus.ts";
import { parseWords, stopList } from "../../corpus/language.ts";
import { changeReading } from "./draft.ts";
import { withChanged } from "./draft-edits.ts";

const without = (words: string[], others: string[]): string[] => {
  const out = new Set(others);
  return words.filter((word) => !out.has(word));
};

export function editStopList({ language, others }: Tokenizing, text: string): void {
  changeReading((how) => {
    const { readOptions } = how;
    const chosen = readOptions.language ?? language;
    const [own, stock] = [parseWords(text, chosen), stopList(chosen)];
    const secondLanguage = readOptions.secondLanguage ?? others?.[0].language;
    return {
      ...withChanged(how, { stopWords: text, secondLanguage }),
      stopEdits: { added: without(own, stock), removed: without(stock, own) },
    };
  });
}

/** Takes another language's stop list, with the same words added and removed. */
export function setLanguage(language: string): void {
  changeReading((how) => {
    const { stopEdits } = how;
    const own = stopEdits && [
      ...new Set([...without(stopList(language), stopEdits.removed), ...stopEdits.added]),
    ];
    return withChanged(how, { language, stopWords: own?.join(" ") });
  });
}
