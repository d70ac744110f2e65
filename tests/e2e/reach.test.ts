import { expect, test } from "vitest";
import { browse, downloaded, see, serve } from "../support/browser.ts";
import { asCsv, plantedTexts, scratch } from "../support/corpus.ts";

const { url } = await serve();
const open = await browse();
const texts = scratch()("reports.csv", asCsv(plantedTexts(200)));

/** More presses than this to get anywhere count as a trap. */
const PATIENCE = 120;

/** What has the focus, and whether any of it can be seen. */
const focused = (page) =>
  page.evaluate(() => {
    const element = document.activeElement;
    const { top, bottom, left, right } = element.getBoundingClientRect();
    return {
      name:
        element.getAttribute("aria-label") ??
        element.labels?.[0]?.textContent ??
        element.textContent,
      seen: bottom > 0 && top < innerHeight && right > 0 && left < innerWidth,
      page: element === document.body,
    };
  });

async function tabTo(page, wanted, key = "Tab") {
  for (let presses = 0; presses < PATIENCE; presses++) {
    const now = await focused(page);
    if (!now.page && wanted.test(now.name.trim())) return expect(now.seen, now.name).toBe(true);
    await page.keyboard.press(key);
  }
  throw new Error(`${wanted} cannot be reached with ${key}.`);
}

async function press(page, wanted, key?) {
  await tabTo(page, wanted, key);
  await page.keyboard.press("Enter");
}

const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

test("the whole journey works with the keyboard alone, at a phone's size", async () => {
  const page = await open(url, { viewport: { width: 390, height: 844 } });
  const chooser = page.waitForEvent("filechooser");
  await see(page, "Choose files");
  await press(page, /^Choose files$/);
  await (await chooser).setFiles(texts);
  await see(page, "How it was read");
  await press(page, /^Advanced settings/);
  await page.getByLabel("Epochs", { exact: true }).waitFor();
  await tabTo(page, /^Epochs$/);
  await page.keyboard.type("5");
  expect(await overflow(page)).toBe(0);
  await press(page, /^Learn$/);
  await page.waitForSelector(".workspace");

  for (const view of await page.locator(".tabs button").allInnerTexts()) {
    await press(page, new RegExp(`^${view}$`));
    expect(await overflow(page), view).toBe(0);
  }
  for (const task of (await page.locator(".tasks button").allInnerTexts()).reverse()) {
    await press(page, new RegExp(`^${task}$`), "Shift+Tab");
    expect(await overflow(page), task).toBe(0);
  }
  await page.keyboard.press("/");
  await page.keyboard.type("wheat");
  await page.keyboard.press("Enter");
  await see(page, "Drop everywhere");
  await press(page, /^Drop everywhere$/);
  await page.getByRole("region", { name: "What changed" }).waitFor();
  await press(page, /^Undo: Drop “wheat”$/, "Shift+Tab");
  expect(await overflow(page)).toBe(0);

  await press(page, /^Share$/, "Shift+Tab");
  await tabTo(page, /^Full texts/);
  await page.keyboard.press("Space");
  await downloaded(page, () => press(page, /^Save as a web page$/));
  expect((await focused(page)).name).toBe("Share");

  await press(page, /^Espalier$/, "Shift+Tab");
  await page.waitForSelector(".projects");
  await press(page, /^Rename reports$/);
  await page.keyboard.type("By keyboard");
  await page.keyboard.press("Enter");
  expect(await overflow(page)).toBe(0);
  await press(page, /^Delete .*By keyboard/);
  await press(page, /^Delete for good$/);
  await page.locator(".projects").waitFor({ state: "detached" });
});
