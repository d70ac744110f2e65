import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import {
  browse,
  button,
  downloaded,
  drop,
  see,
  serve,
  startLearning,
  type,
  visit,
} from "../support/browser.ts";
import { barImages, scratch } from "../support/corpus.ts";

const path = scratch();
const { url } = await serve();
const open = await browse();

test("the prior redraws as its settings change", async () => {
  const page = await open(`${url}#space=networks`);
  const pixels = () =>
    page.locator(".samples svg").first().locator("g").first().locator("circle").count();
  await expect.poll(pixels).toBe(5);
  await page.getByLabel(/^Visible units/).fill("12");
  await expect.poll(pixels).toBe(12);
  const before = await page.locator(".samples").innerHTML();
  await button(page, "α = 3/2, β = 1").click();
  await expect.poll(() => page.locator(".samples").innerHTML()).not.toBe(before);
});

test("from pictures to a network that fills in painted pixels, and is shared", async () => {
  const greys = barImages(100);
  const picture = (i) =>
    PNG.sync.write(
      Object.assign(new PNG({ width: 8, height: 8 }), {
        data: Buffer.from(
          [...greys.subarray(64 * i, 64 * i + 64)].flatMap((grey) => [grey, grey, grey, 255]),
        ),
      }),
    );
  const page = await open(url);
  const files = Object.fromEntries(Array.from({ length: 100 }, (_, i) => [`${i}.png`, picture(i)]));
  await drop(page, files);
  await page.getByText("Advanced settings").click();
  await type(page, "Sweeps", "-1");
  await see(page, "Mend it under Advanced settings");
  await button(page, "Cancel").click();
  await drop(page, files);
  await expect.poll(() => button(page, "Learn").isEnabled()).toBe(true);
  await button(page, "Cancel").click();
  await startLearning(page, files, { Sweeps: 300 });
  await button(page, "Reconstruct").click();
  await see(page, "mean image");
  const errors = async () => (await page.locator(".stat b").allInnerTexts()).map(Number);
  const [network, mean] = await errors();
  expect(network).toBeLessThan(mean / 3);
  await page.locator(".brush").click({ position: { x: 40, y: 15 } });
  await expect.poll(async () => ((await errors())[1] ?? mean) !== mean).toBe(true);

  await button(page, "Fantasies").click();
  await page.getByRole("img", { name: "Fantasy 60" }).waitFor();
  await button(page, "Network").click();
  await see(page, /The 6 chains (agree|disagree)/);
  expect(await page.getByRole("table", { name: "Chains" }).locator("th").allInnerTexts()).toEqual(
    ["empty", "wide", "empty", "wide", "empty", "wide"].map((start) =>
      expect.stringContaining(start),
    ),
  );
  await page
    .getByRole("img", { name: /^A network with layers/ })
    .locator("circle")
    .last()
    .click({ force: true });
  await page.getByRole("region", { name: "The selected unit" }).waitFor();
  await visit(page, { unit: "" });
  await page.locator(".unit").first().click();
  const drawn = (name) =>
    page.getByRole("img", { name: `Average, ${name}` }).evaluate((canvas) => canvas.toDataURL());
  expect(await drawn("as set")).not.toBe(await drawn("highest"));
  await page.getByLabel("Turn the unit down or up").fill("10");
  await expect.poll(() => drawn("as set")).toBe(await drawn("highest"));
  await button(page, "Share").click();
  const html = await downloaded(page, () => button(page, "Save as a web page").click());
  await see(
    await open(pathToFileURL(path("n.html", html)).href, { offline: true }),
    "Unit 1 of layer 1",
  );

  await page.keyboard.press("Escape");
  await button(page, "Learn again…").click();
  await see(page, /^About \d+ s$/);
  expect(await page.locator(".card .stat b").allInnerTexts()).toEqual(["100", "8 × 8", "10"]);
});
