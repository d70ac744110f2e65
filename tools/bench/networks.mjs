import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { randomLcg, randomNormal, range } from "d3";
import { ROOT } from "../setup/shell.mjs";
import { json, SCRATCH, table } from "./common.mjs";

const SAVED = join(SCRATCH, "network.espalier");

/** Widths of planted networks, the visible one first. */
const PLANTED = [
  [48, 8],
  [48, 12, 3],
  [64, 16, 6, 2],
];

/**
 * A table of 1,000 images from a network in which each unit has one strong parent, and two in five
 * have a weak one besides.
 * @param {number[]} widths
 * @returns {string} Its path.
 */
function plant(widths) {
  const uniform = randomLcg(0.18);
  const normal = randomNormal.source(uniform)();
  const sign = () => (uniform() < 0.5 ? -1 : 1);
  let images = range(1000).map(() =>
    range(widths[widths.length - 1]).map(() => Math.tanh(normal())),
  );
  for (let layer = widths.length - 2; layer >= 0; layer--) {
    const [above, gain, noise] = [widths[layer + 1], ...(layer === 0 ? [1.5, 0.25] : [2.5, 1])];
    const units = range(widths[layer]).map((unit) => {
      const [strong, weak] = [sign() * (0.8 + 0.4 * uniform()), uniform() < 0.4 ? sign() * 0.6 : 0];
      const [other, bias] = [Math.floor(uniform() * above), 0.2 * normal()];
      return (/** @type {number[]} */ u) =>
        Math.tanh(
          (bias + gain * (strong * u[unit % above] + weak * u[other]) + noise * normal()) / 2,
        );
    });
    images = images.map((u) => units.map((unit) => unit(u)));
  }
  const grey = (/** @type {number} */ u) =>
    Math.round(127.5 * (1 + Math.max(-1, Math.min(1, u / 0.8))));
  const path = join(SCRATCH, "planted.csv");
  writeFileSync(path, images.map((image) => `${image.map(grey)}\n`).join(""));
  return path;
}

/**
 * What a network command prints, with its `cpuSeconds` and peak `megabytes`.
 * @param {...string} args
 */
function network(...args) {
  const node = [process.execPath, "--import", new URL("usage.mjs", import.meta.url).href];
  const printed = json(...node, join(ROOT, "build/node/cli.js"), "network", ...args, "--json");
  return { ...printed, ...JSON.parse(readFileSync(join(SCRATCH, "usage.json"), "utf8")) };
}

/** @type {(file: string, start: string) => any} */
const fit = (file, start) => network("fit", file, "--out", SAVED, "--start", start);

/** @param {{ layers: number[], posterior: any }} fitted */
const structure = ({ layers, posterior: { depth, depths, agreement } }) => ({
  "Typical layers": layers.join(", "),
  "Likeliest depth": `${depth} (${Math.round(100 * depths[depth])}%)`,
  Chains: agreement,
});

export function plantedNetworks() {
  table(
    "Planted belief networks",
    PLANTED.flatMap((widths) =>
      ["empty", "wide"].map((start) => ({
        Planted: widths.join(", "),
        Start: start,
        ...structure(fit(plant(widths), start)),
      })),
    ),
  );
}

/** @param {string} data */
export function networks(data) {
  const runs = [
    ["faces", "both"],
    ["digits", "both"],
    ["digits", "empty"],
    ["digits", "wide"],
  ];
  table(
    "Belief networks",
    runs.map(([name, start]) => {
      const [train, test] = ["train", "test"].map((part) =>
        join(data, `images/${name}.${part}.npy`),
      );
      const fitted = fit(train, start);
      const errors = network("complete", SAVED, test, "--hide", "bottom");
      return {
        Images: name,
        Start: start,
        ...structure(fitted),
        Edges: fitted.edges,
        Seconds: fitted.seconds,
        "CPU seconds": fitted.cpuSeconds + errors.cpuSeconds,
        "Peak MB": Math.max(fitted.megabytes, errors.megabytes),
        RMSE: errors.rmse,
        "Mean image": errors.meanImageRmse,
        "Nearest neighbour": errors.nearestNeighbourRmse,
      };
    }),
  );
}
