import type { WordSelection } from "../../shared/vocabulary-options.ts";
import { type SelectRequest, selectWords } from "../corpus/select.ts";
import { SMALL, vectorSource } from "../vectors/choose.ts";

/** Chooses the words to model. Rare ones are worth it in a fit that is `informed` by their vectors. */
export async function chooseWords({
  informed,
  ...request
}: SelectRequest & { informed: boolean }): Promise<WordSelection> {
  const source = informed ? await vectorSource(request.corpus) : null;
  const selection = selectWords({ ...request, knows: source?.knows });
  const tokens = selection.words.reduce((sum, word) => sum + selection.totals[word], 0);
  return { ...selection, wantsVectors: informed && !source && !request.matrix && tokens < SMALL };
}
