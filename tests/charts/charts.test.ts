import { build } from "vite";
import { expect, test } from "vitest";
import { browse } from "../support/browser.ts";

const open = await browse();
const { output } = await build({
  configFile: false,
  logLevel: "warn",
  publicDir: false,
  build: {
    write: false,
    rolldownOptions: { input: "tests/charts/gallery.ts", output: { format: "iife" } },
  },
});
const gallery = () => open("about:blank", { prepare: output[0].code });

test.each(["mask", "bars", "layers", "wordSheet"])("%s looks as it did", async (name) => {
  await expect(
    await (await gallery()).evaluate((chart) => window.draw(chart), name),
  ).toMatchFileSnapshot(`snapshots/${name}.snap`);
});

test("the mask paints each weight by its sign and size, a topic's own words too", async () => {
  const [own, none, lowered, weak] = await (await gallery()).evaluate(() => {
    window.draw("mask");
    const canvas = document.querySelector("canvas");
    const { width, height } = canvas;
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
    const at = (x, y) => [
      ...data.subarray(4 * (Math.floor(y * height) * width + Math.floor(x * width))).slice(0, 4),
    ];
    return [at(0.1, 0.2), at(0.5, 0.2), at(0.9, 0.2), at(0.1, 0.7)];
  });
  expect([own, none]).toEqual([
    [0, 0, 255, 255],
    [255, 255, 255, 255],
  ]);
  expect(lowered[0]).toBeGreaterThan(lowered[2] + 80);
  expect([weak[2] > weak[0], weak[0] > 150]).toEqual([true, true]);
});
