import * as v from "valibot";
import {
  type Images,
  NETWORK_OPTIONS,
  type Network,
  type NetworkProject,
  STARTS,
} from "../../shared/network.ts";
import { allOf, count, floats, number, options } from "./fields.ts";

const images = v.nullable(
  v.object({ count, height: count, width: count, pixels: v.instance(Uint8Array) }),
);

const layer = v.object({
  bias: floats,
  precision: floats,
  weights: floats,
  alpha: number,
  beta: number,
});
const point = { likelihood: number, edges: number, depth: number, widths: v.array(number) };
const common = {
  samples: v.pipe(v.array(v.array(layer)), v.nonEmpty()),
  options: options(NETWORK_OPTIONS),
  stopped: v.boolean(),
  seconds: number,
};

const chain = v.object({
  start: v.nullable(v.picklist(STARTS)),
  trace: v.array(
    v.pipe(
      v.object({ sweep: count, ...point }),
      v.check(({ depth, widths }) => depth === widths.length),
    ),
  ),
});

/** Version 1 had one chain, with a point for every sweep and only its first five widths. */
const oneChain = v.pipe(
  v.object({
    ...common,
    trace: v.array(v.object({ ...point, depth: v.pipe(count, v.maxValue(24)) })),
  }),
  v.transform(({ trace, ...rest }) => ({
    ...rest,
    chains: [
      {
        start: null,
        trace: trace.map((old, i) => ({
          ...old,
          sweep: i + 1,
          widths: Array.from({ length: old.depth }, (_, l) => old.widths[l] ?? 0),
        })),
      },
    ],
    warmUp: 0,
    widest: 400,
    clips: false,
  })),
);

export const network = v.object({
  kind: v.literal("network"),
  id: v.string(),
  name: v.string(),
  height: count,
  width: count,
  fit: v.union([
    v.object({
      ...common,
      chains: v.pipe(v.array(chain), v.nonEmpty()),
      warmUp: count,
      widest: count,
      clips: v.boolean(),
    }),
    oneChain,
  ]),
  training: images,
  unseen: images,
});

export function networkFits({
  height,
  width,
  fit: { samples },
  training,
  unseen,
}: NetworkProject): boolean {
  const layersFit = (layers: Network): boolean =>
    layers[0]?.bias.length === height * width &&
    layers.every(
      ({ bias, precision, weights }, l) =>
        bias.length > 0 &&
        allOf(bias.length, precision) &&
        precision.every((value) => value > 0) &&
        weights.length === bias.length * (layers[l - 1]?.bias.length ?? 0),
    );
  const imagesFit = (set: Images | null): boolean =>
    !set ||
    (set.height === height &&
      set.width === width &&
      set.pixels.length === set.count * height * width);
  return samples.every(layersFit) && imagesFit(training) && imagesFit(unseen);
}
