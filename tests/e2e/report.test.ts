import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import {
  browse,
  button,
  downloaded,
  openSavedFixture,
  see,
  serve,
  view,
} from "../support/browser.ts";
import { scratch } from "../support/corpus.ts";

const { url } = await serve();
const open = await browse();
const path = scratch();

test("topics are named on one screen, and a report is edited in place, kept, and saved both ways", async () => {
  const page = await open(url);
  await openSavedFixture(page);
  await view(page, "Names");
  await button(page, "Ask a language model").click();
  expect(await page.getByLabel("The prompt").inputValue()).not.toMatch(/^> /m);
  await page.getByLabel("The answer").fill("- **Topic 1:** Pasted name\n999: Nothing");
  await button(page, "Use 1 name").click();
  expect(await page.getByLabel("Name of topic 1", { exact: true }).inputValue()).toBe(
    "Pasted name",
  );

  await button(page, "Export").click();
  await page.getByRole("button", { name: /^Report…/ }).click();
  await page.getByLabel("Title of the report").fill("Town and country");
  await page.getByLabel("Findings: Results").fill("The rural desk writes of wheat.");
  await page
    .getByRole("button", { name: /Add text or a figure/ })
    .nth(1)
    .click();
  await button(page, "Two groups or periods").click();
  await page.getByLabel("By", { exact: true }).selectOption("desk");
  await page.getByLabel("Group", { exact: true }).selectOption("rural");
  const entry = page.locator("article").first();
  await button(entry, "+ Add a quotation").click();
  const offered = entry.locator(".offers li button").nth(3);
  const quotation = await offered.textContent();
  await offered.click();
  await page.getByRole("button", { name: /^Take out: The tree/ }).click();
  await button(page, "Take out: Methods").click();
  await button(page, "Undo: Take a section out of the report").click();

  await see(page, "Saved in this browser");
  await page.reload();
  const saved = (name) => downloaded(page, () => button(page, name).click());
  const printed = await open(
    pathToFileURL(path("report.html", await saved("Save to print"))).href,
    { offline: true },
  );
  const text = await printed.locator("body").textContent();
  expect(text).toMatch(
    /Town and country.*Results.*writes of wheat\..*Figure 1\. desk: rural against.*Pasted name.*Methods/s,
  );
  expect(text).toContain(quotation);
  expect(text).not.toContain("The tree of");
  const word = unzipSync(await saved("Save for Word"));
  expect(strFromU8(word["word/document.xml"])).toContain("The rural desk writes of wheat.");
  expect(Object.keys(word).filter((name) => name.endsWith(".png"))).toHaveLength(1);

  await button(page, "Options").click();
  await page.getByLabel("Full texts").uncheck();
  await page.getByLabel(/^Metadata:/).uncheck();
  await page.keyboard.press("Escape");
  await see(page, "It is saved as: The […] writes of wheat.");
  expect(String(await saved("Save to print"))).not.toMatch(/<blockquote|rural/);
});
