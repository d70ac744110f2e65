// How long a sampler needs to reach a perplexity, from runs of doubling length.

/** @typedef {{ iterations: number, seconds: number, perplexity: number }} Run */

/**
 * Runs that bracket `target` within a factor of two if any do, and one of `cap` iterations; shortest first.
 * @template {Run} T
 * @param {(iterations: number) => Promise<T>} run
 * @param {number} target
 * @param {number} cap
 * @returns {Promise<T[]>}
 */
export async function ladder(run, target, cap) {
  const runs = [await run(Math.ceil(cap / 8))];
  while (runs[0].perplexity <= target && runs[0].iterations > 1)
    runs.unshift(await run(Math.ceil(runs[0].iterations / 2)));
  while (runs.at(-1).iterations < cap) {
    const { perplexity, iterations } = runs.at(-1);
    runs.push(await run(perplexity <= target ? cap : Math.min(cap, 2 * iterations)));
  }
  return runs;
}

/**
 * The seconds at which the runs first reach `target`, or undefined if none does.
 * @param {Run[]} runs Shortest first.
 * @param {number} target
 * @returns {number | undefined}
 */
export function secondsTo(runs, target) {
  const first = runs.findIndex(({ perplexity }) => perplexity <= target);
  if (first <= 0) return runs[first]?.seconds;
  const [before, after] = [runs[first - 1], runs[first]];
  const part = (before.perplexity - target) / (before.perplexity - after.perplexity);
  // Perplexity falls about as 1 / time. A straight line in time would make the sampler look slower.
  return 1 / ((1 - part) / before.seconds + part / after.seconds);
}
