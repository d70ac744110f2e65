import { launch } from "puppeteer-core";
import { expect, test } from "vitest";
import { drop, serve } from "../support/browser.ts";
import { asCsv, plantedTexts } from "../support/corpus.ts";

const executablePath = process.env.ESPALIER_FIREFOX;
const { url } = await serve();

// Playwright needs its own build of Firefox; Puppeteer drives an ordinary one.
test.skipIf(!executablePath)("the main journey works in Firefox, with threads", async () => {
  const browser = await launch({
    browser: "firefox",
    executablePath,
    defaultViewport: { width: 1280, height: 800 },
  });
  try {
    const page = await browser.newPage();
    const text = () => page.evaluate(() => document.body.textContent);
    const click = async (selector) => {
      await expect.poll(() => page.$(selector)).not.toBeNull();
      await page.click(selector);
    };
    await page.goto(`${url}?threads=2`);
    await drop(page, { "reports.csv": asCsv(plantedTexts(600)) });
    await click(".launch .primary");
    await expect.poll(text).toMatch(/Saved in this browser/);
    await click(".tasks .aside");
    await expect.poll(text).toMatch(/(passed its check|is exact).*SIMD, 2 threads/s);
    await click(".tasks button");
    await click(".overview .cover");
    await click(".tabs button:nth-child(4)");
    await expect.poll(text).toMatch(/Leading words.*Its words.*Its documents/s);
  } finally {
    await browser.close();
  }
});
