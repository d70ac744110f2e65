import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { halfMask } from "../../shared/network.ts";
import { completeImages, fitNetwork } from "../../web/engine/network.ts";
import { loadEngine } from "../../web/engine/node.ts";
import { posteriorOf } from "../../web/networks/posterior.ts";
import { openSaved, packSaved } from "../../web/saved/file.ts";

const engine = await loadEngine({ threads: 1 });
const open = (blob) => openSaved({ name: "n.espalier", blob });
const old = await open(new Blob([readFileSync("tests/fixtures/saved/network-1.espalier")]));
const row = [0, 0, 90, 90, 255, 255, 160, 160];
const images = {
  count: 1,
  height: 8,
  width: 8,
  pixels: Uint8Array.from({ length: 64 }, (_, at) => row[at % 8]),
};
const complete = async (fit, hidden) => [
  ...(await completeImages(engine, { fit, images, hidden, seed: 1 })).pixels,
];

test("a version 1 network completes as it did, also when saved again, and claims no posterior", async () => {
  // The last two rows, as the program that wrote the fixture completes them.
  const expected = [62, 77, 160, 148, 170, 190, 150, 124, 70, 45, 156, 173, 177, 152, 176, 153];
  for (const { fit } of [old, await open(await packSaved(old))]) {
    expect((await complete(fit, halfMask(8, 8, "bottom"))).slice(48)).toEqual(expected);
    expect(posteriorOf(fit)).toBeNull();
  }
});

test("a run stopped in its warm-up is saved, and completes with all or none hidden", async () => {
  const controller = new AbortController();
  const fit = await fitNetwork(
    engine,
    { images: old.training, options: { sweeps: 2000, chains: 2, start: "both", seed: 1 } },
    { signal: controller.signal, onEvent: () => controller.abort() },
  );
  expect([fit.stopped, fit.samples.length, posteriorOf(fit)]).toEqual([true, 2, null]);
  expect((await open(await packSaved({ ...old, fit }))).fit).toEqual(fit);
  expect(await complete(fit, new Uint8Array(64))).toEqual([...images.pixels]);
  const guessed = await complete(fit, new Uint8Array(64).fill(1));
  expect(guessed.filter((grey) => grey < 40 || grey > 215)).toEqual([]);
});
