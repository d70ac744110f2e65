import { randomLcg, range } from "d3";
import { asCsv } from "../support/corpus.ts";

export const ONE = { threads: 1 };

const LETTERS = "bcdfghjklmnpqrstvwz";

/** The words of subject `s`. Its family is the three with the same floor of s / 3. */
export const wordsOf = (s) => range(8).map((k) => `z${LETTERS[s]}o${LETTERS[k]}a`);

/** Eighteen subjects in six families, whose texts also use their family's words. Text d is on subject d % 18. */
export function familiesCsv(count = 540) {
  const random = randomLcg(0.37);
  const draw = (words, n) => range(n).map(() => words[Math.floor(random() ** 1.3 * words.length)]);
  const records = range(count).map((d) => {
    const s = d % 18;
    const family = range(4).map((k) => `y${LETTERS[Math.floor(s / 3)]}u${LETTERS[k]}e`);
    const words = [
      ...draw(wordsOf(s), 10),
      ...draw(family, 5),
      ...draw(range(18).flatMap(wordsOf), 1),
    ];
    return { id: `d${d}`, text: words.join(" and ") };
  });
  return { name: "families.csv", blob: new Blob([asCsv(records)]) };
}

/** Each document's main topic, or null. */
export function mainsOf({ shares: { offsets, units, lengths }, fit }) {
  return Array.from(lengths, (_, d) =>
    offsets[d] < offsets[d + 1] ? fit.model.ids[units[offsets[d]]] : null,
  );
}

export function weightsOf({ fit: { model } }, id) {
  const unit = model.ids.indexOf(id);
  return range(model.offsets[unit], model.offsets[unit + 1]).map((at) => [
    model.vocabulary[model.words[at]],
    model.weights[at],
  ]);
}
