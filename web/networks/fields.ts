import type { Network } from "../../shared/network.ts";

/** What each unit of a layer does to the pixels, to first order: its weights, carried down the layers. */
export function receptiveFields(network: Network, layer: number): Float32Array[] {
  const below = network[layer - 1].bias.length;
  const rows = Array.from(network[layer].bias, (_, unit) =>
    network[layer].weights.subarray(unit * below, (unit + 1) * below),
  );
  if (layer === 1) return rows;
  const lower = receptiveFields(network, layer - 1);
  return rows.map((weights) => {
    const field = new Float32Array(network[0].bias.length);
    weights.forEach((weight, child) => {
      for (let pixel = 0; weight !== 0 && pixel < field.length; pixel++)
        field[pixel] += weight * lower[child][pixel];
    });
    return field;
  });
}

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
