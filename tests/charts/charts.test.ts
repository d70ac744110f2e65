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

test.each(["tree", "mask", "bars", "lines", "intervals", "layers", "wordSheet"])(
  "%s looks as it did",
  async (name) => {
    await expect(
      await (await gallery()).evaluate((chart) => window.draw(chart), name),
    ).toMatchFileSnapshot(`snapshots/${name}.snap`);
  },
);

test("the mask paints the skeleton dark, and other weights by sign", async () => {
  const cells = await (await gallery()).evaluate(() => {
    window.draw("mask");
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 5, canvas.width, 1);
    return [0.1, 0.5, 0.9].map((x) =>
      [...data.subarray(4 * Math.floor(x * canvas.width))].slice(0, 3),
    );
  });
  expect(cells.slice(0, 2)).toEqual([
    [0, 0, 0],
    [255, 255, 255],
  ]);
  expect(cells[2][0]).toBeGreaterThan(cells[2][2] + 80);
});

test("a bold row label of the mask fits its margin, number and all", async () => {
  const svg = await (await gallery()).evaluate(() => window.draw("boldMask"));
  const [, x, label] = /class="strong" text-anchor="end" x="(\d+)"[^>]*>(42 W[^<]*)/.exec(svg);
  expect(8 * (label.length + label.split("W").length - 1)).toBeLessThan(Number(x));
});

test("among 330 topics labels never overlap, and a larger share has one on zooming in", async () => {
  const page = await gallery();
  await page.evaluate(() => window.draw("crowd"));
  const survey = () =>
    page.evaluate(() => {
      const at = (element, name) => Number(element.getAttribute(name));
      const labels = Array.from(document.querySelectorAll(".label"), (text) => ({
        x: at(text, "x"),
        y: at(text, "y"),
        half: 3.25 * text.textContent.length,
      }));
      const inView = [...document.querySelectorAll(".node")].filter(
        (dot) => Math.abs(at(dot, "cx") - 450) < 450 && Math.abs(at(dot, "cy") - 300) < 300,
      );
      const overlaps = labels.filter((a, i) =>
        labels
          .slice(0, i)
          .some((b) => Math.abs(a.x - b.x) < a.half + b.half && Math.abs(a.y - b.y) < 12),
      );
      return {
        overlaps: overlaps.length,
        share: document.querySelectorAll(".label:not(.second)").length / inView.length,
      };
    });
  const far = await survey();
  await page.getByRole("button", { name: "Zoom in" }).dblclick();
  const near = await survey();
  expect([far.overlaps, near.overlaps, far.share > 0.1, near.share > 1.5 * far.share]).toEqual([
    0,
    0,
    true,
    true,
  ]);
});
