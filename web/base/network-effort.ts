import type { Images, NetworkOptions } from "../../shared/network.ts";

/** The default sweeps times the pixels in all images. The time of a default run follows it. */
const PIXEL_SWEEPS = 7e8;
/** Each chain holds the images twice, so above this many pixels there are fewer chains. */
const MANY_PIXELS = 5e6;
/** Up to this many, there is time for more chains, which outvote one that is stuck at a wrong depth. */
const FEW_PIXELS = 3e5;

/** How long and how many the chains will be. */
export function effortFor(
  { pixels: { length: size } }: Images,
  { sweeps, chains }: NetworkOptions,
): { sweeps: number; chains: number } {
  return {
    sweeps: sweeps ?? Math.round(Math.max(100, Math.min(7000, PIXEL_SWEEPS / size))),
    chains: chains ?? (size > MANY_PIXELS ? 2 : size > FEW_PIXELS ? 4 : 6),
  };
}

/** From the machine of docs/benchmarks.md, and good to about a factor of two. */
export function networkSeconds(images: Images, options: NetworkOptions, threads: number): number {
  const { sweeps, chains } = effortFor(images, options);
  return (sweeps * (1.5e-3 + 5e-8 * images.pixels.length) * chains) / Math.min(chains, threads);
}
