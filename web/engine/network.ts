import { InputError } from "../../shared/errors.ts";
import type {
  Images,
  Network,
  NetworkFit,
  NetworkOptions,
  TracePoint,
} from "../../shared/network.ts";
import type { Engine, Resumable, Run } from "./module.ts";
import { checkpointer, drive, every, type Hooks, secondsSince, withHandles } from "./run.ts";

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
  ChainRun: new (
    images: Float32Array,
    pixels: number,
    sweeps: number,
    seed: number,
    resume: Uint8Array,
  ) => Resumable & {
    trace(): TracePoint[];
    network(): Network;
    samples(): Network[];
  };
  CompleteRun: new (
    samples: Network[],
    images: Float32Array,
    hidden: Uint8Array,
    seed: number,
  ) => Run & { result(): Float32Array };
}

export interface NetworkRequest {
  images: Images;
  options: NetworkOptions;
  resume?: Uint8Array;
  checkpointSeconds?: number;
}

export type NetworkEvent =
  | { kind: "network"; network: Network; trace: TracePoint[]; fraction: number }
  | { kind: "checkpoint"; bytes: Uint8Array };

const FEWEST_IMAGES = 8;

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
  const pixels = images.height * images.width;
  const start = performance.now();
  const sweeps =
    options.sweeps ?? Math.round(Math.max(400, Math.min(1200, 1e8 / images.pixels.length)));
  return withHandles(engine, async (own) => {
    if (images.count < FEWEST_IMAGES || pixels < 2) {
      throw new InputError(
        `A network needs at least ${FEWEST_IMAGES} images of 2 pixels, and there are ${images.count} of ${pixels}. Add more.`,
      );
    }
    const run = own(
      new engine.ChainRun(
        toUnit(images),
        pixels,
        sweeps,
        options.seed,
        request.resume ?? new Uint8Array(),
      ),
    );
    const save = checkpointer(run, request.checkpointSeconds, (bytes) =>
      onEvent?.({ kind: "checkpoint", bytes }),
    );
    const showing = every(0.3);
    const report = (): void => {
      if (onEvent && showing())
        onEvent({
          kind: "network",
          network: run.network(),
          trace: run.trace(),
          fraction: run.progress(),
        });
      save();
    };
    const stopped = !(await drive(run, report, signal));
    const trace = run.trace();
    if (trace.length === 0) throw signal?.reason;
    const samples = stopped ? [...run.samples(), run.network()] : run.samples();
    return { samples, trace, options, stopped, seconds: secondsSince(start) };
  });
}

export interface CompleteRequest {
  samples: Network[];
  images: Images;
  /** 1 for each pixel to hide. */
  hidden: Uint8Array;
  seed: number;
}

/** The images with their hidden pixels replaced by the posterior mean. Events are the share done. */
export function completeImages(
  engine: NetworkEngine,
  { samples, images, hidden, seed }: CompleteRequest,
  hooks: Hooks<number> = {},
): Promise<Images> {
  return withHandles(engine, async (own) => {
    const run = own(new engine.CompleteRun(samples, toUnit(images), hidden, seed));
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
