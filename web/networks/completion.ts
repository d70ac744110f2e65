import type { Images } from "../../shared/network.ts";

/** The root mean square difference over the hidden pixels, on a scale of 0 to 1. */
export function rmse(truth: Images, guess: ArrayLike<number>, hidden: Uint8Array): number {
  let [total, count] = [0, 0];
  for (let at = 0; at < truth.pixels.length; at++) {
    if (!hidden[at % hidden.length]) continue;
    total += (truth.pixels[at] - guess[at]) ** 2;
    count++;
  }
  return Math.sqrt(total / (count || 1)) / 255;
}

/** The errors of two plain ways to fill in hidden pixels: the mean image, and the nearest training image. */
export function completionErrors({
  training,
  images,
  hidden,
}: {
  training: Images;
  images: Images;
  hidden: Uint8Array;
}): { mean: number; nearest: number } {
  const size = hidden.length;
  const shown = Uint32Array.from(hidden.keys()).filter((pixel) => !hidden[pixel]);
  const average = new Float32Array(size);
  for (let at = 0; at < training.pixels.length; at++)
    average[at % size] += training.pixels[at] / training.count;
  const mean = new Float32Array(images.pixels.length);
  const nearest = new Uint8Array(images.pixels.length);
  for (let from = 0; from < mean.length; from += size) {
    let [best, least] = [0, Number.POSITIVE_INFINITY];
    for (let other = 0; other < training.pixels.length; other += size) {
      let distance = 0;
      for (let i = 0; i < shown.length && distance < least; i++) {
        distance += (images.pixels[from + shown[i]] - training.pixels[other + shown[i]]) ** 2;
      }
      if (distance < least) [best, least] = [other, distance];
    }
    mean.set(average, from);
    nearest.set(training.pixels.subarray(best, best + size), from);
  }
  return { mean: rmse(images, mean, hidden), nearest: rmse(images, nearest, hidden) };
}

/** A mask for the address: the lengths of its runs, each plus one, beginning with a run that is shown. */
export function runsOf(hidden: Uint8Array): number[] {
  const runs = [1];
  for (const pixel of hidden) {
    if (pixel === runs.length % 2) runs.push(1);
    runs[runs.length - 1]++;
  }
  return runs;
}

export function maskOf(runs: number[], pixels: number): Uint8Array {
  const hidden = new Uint8Array(pixels);
  let at = 0;
  for (const [i, run] of runs.entries()) {
    hidden.fill(i % 2, at, at + run - 1);
    at += run - 1;
  }
  return hidden;
}
