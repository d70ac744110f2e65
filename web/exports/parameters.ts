import { range } from "d3";
import { type Model, ORIGIN } from "../../shared/model.ts";

export interface Parameters {
  vocabulary: string[];
  wordBias: number[];
  /** `id` is a position from 1, and `topic` the id that lasts through edits. */
  units: {
    id: number;
    topic: number;
    bias: number;
    words: number[];
    weights: number[];
    skeleton: number[];
  }[];
  links: { a: number; b: number; weight: number }[];
}

/** The plain, uncentred parameters, so that anyone can score the model. */
export function parametersOf(model: Model): Parameters {
  return {
    vocabulary: model.vocabulary,
    wordBias: [...model.wordBias],
    units: Array.from(model.unitBias, (bias, unit) => {
      const own = range(model.offsets[unit], model.offsets[unit + 1]);
      return {
        id: unit + 1,
        topic: model.ids[unit],
        bias,
        words: own.map((at) => model.words[at]),
        weights: own.map((at) => model.weights[at]),
        skeleton: own
          .filter((at) => model.origin[at] === ORIGIN.skeleton)
          .map((at) => model.words[at]),
      };
    }),
    links: [...model.parent].flatMap((parent, unit) =>
      parent < 0 ? [] : [{ a: parent + 1, b: unit + 1, weight: model.linkWeight[unit] }],
    ),
  };
}
