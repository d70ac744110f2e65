import { InputError } from "./errors.ts";
import { SEED_OPTION } from "./fit-options.ts";
import type { OptionTable, Values } from "./option.ts";

/** Grey images of one size, by image, then row, then column, from 0 to 255. */
export interface Images {
  count: number;
  height: number;
  width: number;
  pixels: Uint8Array;
}

/** A unit's value is u = tanh(z / 2), with z ~ Normal(bias + Σ weight · parent's u, 1 / precision). */
export interface Layer {
  bias: Float32Array;
  precision: Float32Array;
  /** By unit, then by unit of the layer below; 0 where there is no edge. Empty in the visible layer. */
  weights: Float32Array;
  /** Of the buffet at which this layer's units choose their parents. */
  alpha: number;
  beta: number;
}

/** The visible layer comes first. */
export type Network = Layer[];

export interface TracePoint {
  /** Of the visible units given their parents, in nats a pixel. */
  likelihood: number;
  edges: number;
  /** Hidden layers. */
  depth: number;
  /** Of the first five hidden layers. */
  widths: number[];
}

export const NETWORK_OPTIONS = {
  sweeps: {
    kind: "integer",
    flag: "sweeps",
    label: "Sweeps",
    help: "Rounds of sampling. By default 400 to 1,200, by the size of the data.",
    min: 1,
    max: 100_000,
    default: null,
  },
  seed: SEED_OPTION,
} as const satisfies OptionTable;

export type NetworkOptions = Values<typeof NETWORK_OPTIONS>;

export interface NetworkFit {
  /** Networks from along the chain. The last is the one shown, and completion averages them all. */
  samples: Network[];
  trace: TracePoint[];
  options: NetworkOptions;
  stopped: boolean;
  seconds: number;
}

export interface NetworkProject {
  kind: "network";
  id: string;
  name: string;
  height: number;
  width: number;
  fit: NetworkFit;
  /** What it learned from, and images that it has not seen. Null where the sender left them out. */
  training: Images | null;
  unseen: Images | null;
}

export const HALVES = ["bottom", "top", "left", "right"] as const;

/** 1 for each pixel in that half of an image. An image of one row has only a left and a right. */
export function halfMask(height: number, width: number, half: (typeof HALVES)[number]): Uint8Array {
  const across = height === 1 || half === "left" || half === "right";
  return Uint8Array.from({ length: height * width }, (_, pixel) => {
    const later = across ? pixel % width >= width >> 1 : Math.floor(pixel / width) >= height >> 1;
    return later === (half === "bottom" || half === "right") ? 1 : 0;
  });
}

export function edgeCount(network: Network): number {
  return network.reduce(
    (sum, layer) => sum + layer.weights.reduce((n, weight) => n + (weight === 0 ? 0 : 1), 0),
    0,
  );
}

export function sliceImages(images: Images, from: number, to: number): Images {
  const size = images.height * images.width;
  const pixels = images.pixels.slice(from * size, to * size);
  return { ...images, count: pixels.length / size, pixels };
}

export function checkSameSize(
  { height, width }: NetworkProject,
  images: Images,
  file: string,
): void {
  if (images.height === height && images.width === width) return;
  const cause = `These images are ${images.width} by ${images.height} pixels, but the network learned ${width} by ${height}. Resize them.`;
  throw new InputError(cause, { file });
}
