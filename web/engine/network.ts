import { InputError } from "../../shared/errors.ts";
import {
  type Chain,
  type Images,
  mostTypical,
  type Network,
  type NetworkFit,
  type NetworkOptions,
  STARTS,
  sweepsDone,
  type TracePoint,
} from "../../shared/network.ts";
import { effortFor } from "../base/network-effort.ts";
import { breathe } from "../base/pace.ts";
import type { Engine, Resumable, Run } from "./module.ts";
import { checkpointer, drive, every, type Hooks, secondsSince, withHandles } from "./run.ts";

interface Plan {
  pixels: number;
  sweeps: number;
  starts: (typeof STARTS)[number][];
  widest: number;
  /** Networks from each chain. */
  kept: number;
  seed: number;
}

/** A hidden unit, and the levels at which to hold it, from -1 to 1 across the range that it uses. */
export interface Turn {
  layer: number;
  unit: number;
  levels: number[];
  /** Fantasies to give at each level, after their mean. */
  examples: number;
}

/** What wasm/bindings/networks.cpp declares. */
export interface NetworkEngine extends Engine {
  /** `whole` is false if the cascade was cut short. */
  samplePrior(
    visible: number,
    alpha: number,
    beta: number,
    seed: number,
  ): { layers: Network; whole: boolean };
  fantasize(network: Network, count: number, seed: number): Float32Array;
  turnUnit(network: Network, turn: Turn): Float32Array;
  ChainRun: new (
    plan: Plan & { images: Float32Array },
    resume: Uint8Array,
  ) => Resumable & {
    traces(): TracePoint[][];
    network(chain: number): Network;
    samples(chain: number): Network[];
  };
  CompleteRun: new (
    samples: Network[],
    images: Float32Array,
    hidden: Uint8Array,
    clips: boolean,
    seed: number,
  ) => Run & { result(): Float32Array };
}

export interface NetworkRequest {
  images: Images;
  options: NetworkOptions;
  resume?: Uint8Array;
  checkpointSeconds?: number;
}

export interface NetworkProgress {
  /** The first chain's. */
  network: Network;
  chains: Chain[];
  warmUp: number;
  fraction: number;
}

export type NetworkEvent =
  ({ kind: "network" } & NetworkProgress) | { kind: "checkpoint"; bytes: Uint8Array };

const FEWEST_IMAGES = 8;
/** The most pixels times units above them, which bounds a network's memory and a sweep's time. */
const MOST_WEIGHTS = 1_048_576;
/** Weights in all the networks kept, at their widest. More complete a little better, in more memory. */
const KEPT_WEIGHTS = 2_560_000;

const clamp = (value: number, low: number, high: number): number =>
  Math.round(Math.max(low, Math.min(high, value)));

function planFor(images: Images, options: NetworkOptions): Plan {
  const { start, seed } = options;
  const pixels = images.height * images.width;
  const { sweeps, chains: length } = effortFor(images, options);
  const widest = clamp(MOST_WEIGHTS / pixels, 80, 400);
  return {
    pixels,
    sweeps,
    starts: Array.from({ length }, (_, chain) => (start === "both" ? STARTS[chain % 2] : start)),
    widest,
    kept: Math.ceil(clamp(KEPT_WEIGHTS / (widest * pixels), 12, 24) / length),
    seed,
  };
}

const toUnit = (images: Images): Float32Array =>
  new Float32Array(images.pixels).map((value) => value / 255);
const toBytes = (values: Float32Array): Uint8Array =>
  new Uint8Array(values.map((value) => value * 255 + 0.5));

export function fitNetwork(
  engine: NetworkEngine,
  request: NetworkRequest,
  { onEvent, signal }: Hooks<NetworkEvent> = {},
): Promise<NetworkFit> {
  const { images, options } = request;
  const plan = planFor(images, options);
  const { pixels, starts, widest } = plan;
  const warmUp = plan.sweeps >> 1;
  const start = performance.now();
  return withHandles(engine, async (own) => {
    if (images.count < FEWEST_IMAGES || pixels < 2) {
      throw new InputError(
        `A network needs at least ${FEWEST_IMAGES} images of 2 pixels, and there are ${images.count} of ${pixels}. Add more.`,
      );
    }
    const run = own(
      new engine.ChainRun({ ...plan, images: toUnit(images) }, request.resume ?? new Uint8Array()),
    );
    const chainsNow = (): Chain[] => run.traces().map((trace, c) => ({ start: starts[c], trace }));
    const save = checkpointer(run, request.checkpointSeconds, (bytes) =>
      onEvent?.({ kind: "checkpoint", bytes }),
    );
    const showing = every(0.5);
    const report = (): void => {
      save();
      if (!onEvent || run.progress() === 0 || !showing()) return;
      onEvent({
        kind: "network",
        network: run.network(0),
        chains: chainsNow(),
        warmUp,
        fraction: run.progress(),
      });
    };
    const stopped = !(await drive(run, report, signal));
    const chains = chainsNow();
    if (sweepsDone(chains) === 0) throw signal?.reason;
    const kept = starts.flatMap((_, c) => [
      ...run.samples(c),
      ...(stopped ? [run.network(c)] : []),
    ]);
    const from = Math.min(warmUp, sweepsDone(chains) - 1);
    const typical = mostTypical(
      kept,
      chains.flatMap(({ trace }) => trace.filter(({ sweep }) => sweep > from)),
    );
    const samples = [...kept.filter((network) => network !== typical), typical];
    return {
      samples,
      chains,
      warmUp,
      widest,
      clips: true,
      options,
      stopped,
      seconds: secondsSince(start),
    };
  });
}

export interface CompleteRequest {
  fit: Pick<NetworkFit, "samples" | "clips">;
  images: Images;
  /** 1 for each pixel to hide. */
  hidden: Uint8Array;
  seed: number;
}

/** The images with their hidden pixels replaced by the posterior mean. Events are the share done. */
export function completeImages(
  engine: NetworkEngine,
  { fit, images, hidden, seed }: CompleteRequest,
  hooks: Hooks<number> = {},
): Promise<Images> {
  return withHandles(engine, async (own) => {
    const run = own(new engine.CompleteRun(fit.samples, toUnit(images), hidden, fit.clips, seed));
    await drive(run, () => hooks.onEvent?.(run.progress()), hooks.signal);
    hooks.signal?.throwIfAborted();
    return { ...images, pixels: toBytes(run.result()) };
  });
}

export function fantasize(
  engine: NetworkEngine,
  { network, count, seed }: { network: Network; count: number; seed: number },
): Promise<Uint8Array> {
  return withHandles(engine, async () => toBytes(engine.fantasize(network, count, seed)));
}

export function turnUnit(
  engine: NetworkEngine,
  { network, ...turn }: { network: Network } & Turn,
): Promise<Uint8Array> {
  return withHandles(engine, async () => toBytes(engine.turnUnit(network, turn)));
}

/** For each unit of a layer, the mean fantasy with it at its highest less that with it at its lowest. */
export function portraits(
  engine: NetworkEngine,
  { network, layer }: { network: Network; layer: number },
  { signal }: Hooks<never> = {},
): Promise<Float32Array[]> {
  return withHandles(engine, async () => {
    const pixels = network[0].bias.length;
    const found: Float32Array[] = [];
    for (let unit = 0; unit < network[layer].bias.length && !signal?.aborted; unit++) {
      const means = engine.turnUnit(network, { layer, unit, levels: [-1, 1], examples: 0 });
      found.push(means.slice(pixels).map((high, pixel) => high - means[pixel]));
      await breathe();
    }
    return found;
  });
}

export async function samplePrior(
  engine: NetworkEngine,
  {
    visible,
    alpha,
    beta,
    seeds,
  }: { visible: number; alpha: number; beta: number; seeds: number[] },
): Promise<{ layers: Network; whole: boolean }[]> {
  return seeds.map((seed) => engine.samplePrior(visible, alpha, beta, seed));
}
