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
  sweep: number;
  /** Of the visible units given their parents, in nats a pixel. */
  likelihood: number;
  edges: number;
  /** Hidden layers. */
  depth: number;
  /** Of the hidden layers. */
  widths: number[];
}

export const STARTS = ["empty", "wide"] as const;

export interface Chain {
  /** Null in a version 1 file, whose one chain started from principal components. */
  start: (typeof STARTS)[number] | null;
  /** From evenly spaced sweeps. */
  trace: TracePoint[];
}

export const NETWORK_OPTIONS = {
  sweeps: {
    kind: "integer",
    flag: "sweeps",
    label: "Sweeps",
    help: "Rounds of sampling in each chain, half of them warm-up. By default 100 to 7,000, by the size of the data.",
    min: 1,
    max: 100_000,
    default: null,
  },
  chains: {
    kind: "integer",
    flag: "chains",
    label: "Chains",
    help: "Independent searches, to compare and to pool. By default 2 to 6, by the size of the data.",
    min: 1,
    max: 8,
    default: null,
  },
  start: {
    kind: "choice",
    flag: "start",
    label: "Start",
    help: "Chains begin with no hidden unit (empty), with far too many (wide), or half each way.",
    choices: ["both", ...STARTS],
    default: "both",
  },
  seed: SEED_OPTION,
} as const satisfies OptionTable;

export type NetworkOptions = Values<typeof NETWORK_OPTIONS>;

export interface NetworkFit {
  /** Networks from all chains, which completion pools. The last is the most typical, and is shown. */
  samples: Network[];
  chains: Chain[];
  /** The sweeps that do not count towards the posterior. */
  warmUp: number;
  /** The most units that a hidden layer could have. */
  widest: number;
  /** Black and white meant "at least this dark, or light". In a version 1 file they were exact. */
  clips: boolean;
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

export function sweepsDone(chains: Chain[]): number {
  return Math.min(...chains.map(({ trace }) => trace.at(-1)?.sweep ?? 0));
}

/** The share of the points at each depth, from 0. */
export function depthShares(points: TracePoint[]): number[] {
  const counts: number[] = [];
  for (const { depth } of points) counts[depth] = (counts[depth] ?? 0) + 1;
  return Array.from(counts, (count = 0) => count / points.length);
}

export function likeliestDepth(points: TracePoint[]): number {
  const shares = depthShares(points);
  return shares.indexOf(Math.max(...shares));
}

/** The median width of a hidden layer, counted from 0, where there is one. */
export function usualWidth(points: TracePoint[], layer: number): number {
  const widths = points.flatMap((point) => point.widths[layer] ?? []).sort((a, b) => a - b);
  return widths[widths.length >> 1] ?? 0;
}

/** Of the networks nearest to the likeliest depth, the one nearest to the usual widths. */
export function mostTypical(networks: Network[], points: TracePoint[]): Network {
  const depth = likeliestDepth(points);
  const usual = Array.from({ length: depth }, (_, layer) => usualWidth(points, layer));
  const total = usual.reduce((sum, width) => sum + width, 0);
  const distance = (network: Network): number => {
    const gap = usual.reduce(
      (sum, width, layer) => sum + Math.abs((network[layer + 1]?.bias.length ?? 0) - width),
      0,
    );
    return Math.abs(network.length - 1 - depth) + gap / (gap + total + 1);
  };
  return networks.reduce((best, network) => (distance(network) <= distance(best) ? network : best));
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
