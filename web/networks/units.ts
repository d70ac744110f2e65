/** The mean of u² under a unit's own noise: near 1 it is a switch, and near 0 it follows its parents. */
export function binariness(precision: number): number {
  let [sum, total] = [0, 0];
  for (let score = 0.025; score < 4; score += 0.05) {
    const density = Math.exp((-score * score) / 2);
    sum += density * Math.tanh(score / Math.sqrt(precision) / 2) ** 2;
    total += density;
  }
  return sum / total;
}

export function describeUnit(precision: number): string {
  const score = binariness(precision);
  return score > 0.55 ? "nearly binary" : score < 0.04 ? "nearly deterministic" : "continuous";
}
