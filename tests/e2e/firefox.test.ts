import { firefox } from "playwright-core";
import { expect, test } from "vitest";
import { button, learn, see, serve } from "../support/browser.ts";
import { asCsv, plantedTexts } from "../support/corpus.ts";

const executablePath = process.env.ESPALIER_FIREFOX;
const { url } = await serve();

test.skipIf(!executablePath)("the main journey works in Firefox, with threads", async () => {
  // This channel drives an ordinary Firefox, over WebDriver BiDi.
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
  try {
    const page = await browser.newPage({ colorScheme: null, contrast: null, forcedColors: null, reducedMotion: null, viewport: null });
    await page.goto(`${url}?threads=2`);
    await learn(page, { "reports.csv": asCsv(plantedTexts(600)) });
    await see(page, "SIMD, 2 threads");
    await see(page, "Saved in this browser");
    await page.locator(".node").first().click();
    await button(page, "Mask").click();
    await page.waitForSelector(".mask .outline");
    expect(await page.locator(".bars .row").count()).toBeGreaterThan(5);
  } finally {
    await browser.close();
  }
});
