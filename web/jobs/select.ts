import type { WordSelection } from "../../shared/vocabulary-options.ts";
import { type SelectRequest, selectWords } from "../corpus/select.ts";
import { vectorSource } from "../vectors/choose.ts";

/** Chooses the words to model. Rare ones are worth it in a fit that is `informed` by their vectors. */
export async function chooseWords({
  informed,
  ...request
}: SelectRequest & { informed: boolean }): Promise<WordSelection> {
  const source = informed ? await vectorSource(request.corpus) : null;
  return selectWords({ ...request, knows: source?.knows });
}
