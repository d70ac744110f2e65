// 95% intervals for a mean share, and for the difference of two.

export interface Interval {
  low: number;
  high: number;
}

const Z = 1.96;

/** Student's 97.5% point: Fisher's series, with a last term that makes it right at one degree. */
export function studentPoint(degrees: number): number {
  const terms = [Z, 2.3723, 2.8225, 2.5558, 1.5895, 1.406];
  return terms.reduce((point, term, power) => point + term / Math.max(1, degrees) ** power, 0);
}

/** Wilson's interval for `n` yes-or-no observations. */
function wilson(mean: number, n: number, z: number): Interval {
  const centre = (mean + z ** 2 / (2 * n)) / (1 + z ** 2 / n);
  const reach = (z * Math.sqrt(greatestAt(mean) / n + z ** 2 / (4 * n * n))) / (1 + z ** 2 / n);
  return { low: Math.max(0, centre - reach), high: Math.min(1, centre + reach) };
}

const greatestAt = (mean: number): number => Math.max(0, mean * (1 - mean));

/**
 * Wilson's interval, for as many yes-or-no documents as would be equally precise. One imagined
 * document of the greatest variance keeps a few that happen to agree from seeming certain.
 */
export function independentInterval(count: number, mean: number, residuals: number): Interval {
  const greatest = greatestAt(mean);
  const variance = (residuals + greatest) / (count + 1);
  return wilson(mean, greatest > 0 ? (count * greatest) / variance : count, Z);
}

/**
 * The same where documents are passages (after Korn and Graubard, 1998). `residuals` are those of
 * whole texts, and `texts` is the number of equally long ones that would say as much.
 */
export function clusteredInterval(
  documents: number,
  texts: number,
  mean: number,
  residuals: number,
): Interval {
  if (texts <= 1) return { low: 0, high: 1 };
  const greatest = greatestAt(mean);
  const variance = (residuals + greatest) / documents ** 2;
  return wilson(mean, greatest > 0 ? greatest / variance : texts, studentPoint(texts - 1));
}

/** For the first mean less the second, from their own intervals (Newcombe, 1998). */
export function differenceOf(
  a: Interval & { mean: number },
  b: Interval & { mean: number },
): Interval & { difference: number; clear: boolean } {
  const difference = a.mean - b.mean;
  const low = difference - Math.hypot(a.mean - a.low, b.high - b.mean);
  const high = difference + Math.hypot(a.high - a.mean, b.mean - b.low);
  return { difference, low, high, clear: low > 0 || high < 0 };
}
