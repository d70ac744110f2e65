import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { drop, serve } from "../support/browser.ts";
import { asCsv, plantedTexts, scratch } from "../support/corpus.ts";
import { WEBKIT, webkit } from "../support/webkit.ts";

const path = scratch();
const { url } = await serve();
// As it comes, WebKitGTK has no shared memory even on an isolated page.
const [plain, threaded] = [webkit(), webkit({ JSC_useSharedArrayBuffer: "1" })];
const TEXTS = { "reports.csv": asCsv(plantedTexts(200)) };
const named = (label) => `//button[normalize-space()="${label}"]`;

async function learnAndName(page) {
  await page.click(".launch .primary");
  await page.click(`//*[@class="tabs"]${named("Tree")}`);
  await page.click('[data-topic="2"]');
  await page.type('[aria-label="Topic name"]', "Harvest home");
  await page.see("Saved in this browser");
}

test.skipIf(!WEBKIT)(
  "the site keeps a draft and a project, and learns without threads",
  async () => {
    const page = await plain();
    await page.goto(`${url}?threads=2`);
    await page.see("SIMD, one thread");
    await drop(page, TEXTS);
    await page.see("Draft kept here");
    await page.reload();
    await learnAndName(page);
    await page.reload();
    await page.see("Harvest home");
  },
);

test.skipIf(!WEBKIT)(
  "from disk the single file learns, and a page that it shares opens",
  async () => {
    const page = await plain();
    await page.goto(pathToFileURL(resolve("dist/espalier.html")).href);
    await drop(page, TEXTS);
    await learnAndName(page);
    await page.evaluate(() => {
      const create = URL.createObjectURL;
      HTMLAnchorElement.prototype.click = () => undefined;
      URL.createObjectURL = (blob) => {
        if (blob.type === "text/html") blob.text().then((text) => (window.shared = text));
        return create(blob);
      };
    });
    await page.click(named("Share"));
    await page.click(named("Save as a web page"));
    await expect.poll(() => page.evaluate(() => Boolean(window.shared))).toBe(true);
    await page.goto(
      pathToFileURL(path("shared.html", await page.evaluate(() => window.shared))).href,
    );
    await page.see("Harvest home");
    await page.see("Its documents");
  },
);

test.skipIf(!WEBKIT)("with shared memory it learns on two threads", async () => {
  const page = await threaded();
  await page.goto(`${url}?threads=2`);
  await drop(page, TEXTS);
  await page.click(".launch .primary");
  await page.see("Saved in this browser");
  await page.click(".brand");
  await page.see("SIMD, 2 threads");
});
