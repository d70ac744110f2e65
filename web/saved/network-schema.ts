import * as v from "valibot";
import {
  type Images,
  NETWORK_OPTIONS,
  type Network,
  type NetworkProject,
} from "../../shared/network.ts";
import { allOf, count, floats, number, options } from "./fields.ts";

const images = v.nullable(
  v.object({ count, height: count, width: count, pixels: v.instance(Uint8Array) }),
);

export const network = v.object({
  kind: v.literal("network"),
  id: v.string(),
  name: v.string(),
  height: count,
  width: count,
  fit: v.object({
    samples: v.pipe(
      v.array(
        v.array(
          v.object({
            bias: floats,
            precision: floats,
            weights: floats,
            alpha: number,
            beta: number,
          }),
        ),
      ),
      v.nonEmpty(),
    ),
    trace: v.array(
      v.object({ likelihood: number, edges: number, depth: number, widths: v.array(number) }),
    ),
    options: options(NETWORK_OPTIONS),
    stopped: v.boolean(),
    seconds: number,
  }),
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
