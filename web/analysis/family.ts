// What values an observation would have if its group's mean were higher or lower: the values that
// were seen, reweighted by exp(θ × value). For values of 0 and 1 this is the binomial family.

/** One member of a family. `integral` is that of θ over the means up to its own. */
export interface Member {
  mean: number;
  variance: number;
  tilt: number;
  integral: number;
}

/** Twice the log likelihood ratio, for `count` observations whose mean is that of `seen`. */
function deviance(count: number, seen: Member, supposed: Member): number {
  const gap = seen.mean - supposed.mean;
  return Math.max(0, 2 * count * (seen.integral - supposed.integral - supposed.tilt * gap));
}

/** About the deviance at which a sample with none of a topic is rejected. */
const NONE_REJECTED = 6;

const [BINS, TILTS] = [24, 400];
/** The strongest tilt is its sinh, which leaves all the weight at one end of the range. */
const STRONGEST = 12;
/** How far beyond the values the family reaches, in their mean gaps. */
const BEYOND = 2;

/** The values as a few points from 0 to 1, with their weights. The bins are finer near 0, where most shares are. */
function binned(
  values: ArrayLike<number>,
  weights: ArrayLike<number>,
  [low, high]: number[],
  imagined: number,
): { at: number; weight: number }[] {
  const [totals, sums] = [new Float64Array(BINS + 2), new Float64Array(BINS + 2)];
  const add = (at: number, weight: number): void => {
    const bin = at === 0 ? 0 : 1 + Math.floor(BINS * Math.sqrt(at));
    totals[bin] += weight;
    sums[bin] += weight * at;
  };
  for (let i = 0; i < values.length; i++) add((values[i] - low) / (high - low), weights[i]);
  add(0, imagined);
  add(1, imagined);
  return Array.from(totals, (weight, bin) => ({ at: sums[bin] / weight, weight })).filter(
    ({ weight }) => weight > 0,
  );
}

export class Family {
  /** The least and the greatest mean that it allows. */
  readonly low: number;
  readonly high: number;
  /** Of the values as they were seen. */
  readonly variance: number;
  private readonly ends: Member[];
  /** Rising means, with the θ that gives each and the integral of θ up to it. Between them θ is linear. */
  private readonly means: number[] = [];
  private readonly tilts: number[] = [];
  private readonly integrals: number[] = [];

  /** No value can be outside `bounds`, and one may be as high as `reach`. Null if all must be the same. */
  static of(
    values: ArrayLike<number>,
    weights: ArrayLike<number>,
    bounds: number[],
    reach = bounds[0],
  ): Family | null {
    let [least, most, total] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 0];
    for (let i = 0; i < values.length; i++) {
      if (values[i] < least) least = values[i];
      if (values[i] > most) most = values[i];
      total += weights[i];
    }
    // The next observation may fall outside a few, so half of one is imagined beyond each end.
    const step = (BEYOND * (most - least)) / (values.length - 1);
    const range = [
      Math.min(least, Math.max(bounds[0], least - step)),
      Math.max(most, reach, Math.min(bounds[1], most + step)),
    ];
    if (!(range[1] - range[0] > 1e-9 * Math.max(most, -least))) return null;
    return new Family(binned(values, weights, range, total / values.length / 2), range);
  }

  private constructor(points: { at: number; weight: number }[], [low, high]: number[]) {
    const { means, tilts, integrals } = this;
    let untilted = low;
    for (let i = -TILTS / 2; i <= TILTS / 2; i++) {
      const tilt = Math.sinh((2 * STRONGEST * i) / TILTS);
      let [total, sum] = [0, 0];
      for (const { at, weight } of points) {
        const tilted = weight * Math.exp(tilt * (tilt > 0 ? at - 1 : at));
        total += tilted;
        sum += tilted * at;
      }
      const [mean, last] = [low + ((high - low) * sum) / total, means.length - 1];
      if (i === 0) untilted = mean;
      if (last >= 0 && mean - means[last] < 1e-9 * (high - low)) {
        // Of the tilts that give an end of the range, the mildest is kept.
        if (last === 0) tilts[0] = tilt / (high - low);
        continue;
      }
      means.push(mean);
      tilts.push(tilt / (high - low));
      integrals.push(
        last < 0
          ? 0
          : integrals[last] + ((tilts[last] + tilts[last + 1]) * (mean - means[last])) / 2,
      );
    }
    [this.low, this.high] = [means[0], means[means.length - 1]];
    this.ends = [this.at(this.low), this.at(this.high)];
    this.variance = this.at(untilted).variance;
  }

  /** The member of the family that has this mean, or the nearest. */
  at(wanted: number): Member {
    const { means, tilts, integrals } = this;
    const mean = Math.max(this.low, Math.min(this.high, wanted));
    let from = 0;
    for (let to = means.length - 1; to - from > 1; ) {
      const middle = (from + to) >> 1;
      if (means[middle] <= mean) from = middle;
      else to = middle;
    }
    const variance = (means[from + 1] - means[from]) / (tilts[from + 1] - tilts[from]);
    const tilt = tilts[from] + (mean - means[from]) / variance;
    const integral = integrals[from] + ((tilts[from] + tilt) * (mean - means[from])) / 2;
    return { mean, variance, tilt, integral };
  }

  /** The deviance, mended in two ways to be nearer to chi-squared when few observations have any. */
  evidence(count: number, seen: Member, mean: number): number {
    const supposed = this.at(mean);
    const plain = deviance(count, seen, supposed);
    // To see little or none is less rare than it seems. With none, this is about the exact mid-p value.
    const nearEnd = Math.max(0, 1 - Math.sqrt(seen.variance / supposed.variance));
    // Where nothing in the other tail could be rejected, this one has the whole 5%, as in an exact test.
    const other = deviance(count, this.ends[seen.mean > supposed.mean ? 0 : 1], supposed);
    const oneTailed = Math.max(0, 1 - other / NONE_REJECTED);
    return plain - nearEnd * Math.log1p(plain) + oneTailed * Math.min(1, plain / 3);
  }
}
