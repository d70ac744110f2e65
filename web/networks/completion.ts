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
