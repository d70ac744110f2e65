import { expect, test } from "vitest";
import {
  browse,
  button,
  drop,
  exported,
  learn,
  openSavedFixture,
  SAVED,
  see,
  serve,
  startLearning,
  type,
} from "../support/browser.ts";
import { asCsv, plantedTexts } from "../support/corpus.ts";

const { url } = await serve();
const open = await browse();

async function name(page, topic, text) {
  await page.locator(`[data-topic="${topic}"]`).click();
  await type(page, "Topic name", text);
  await see(page, "Saved in this browser");
}

test("a reload in the middle of training resumes, and reaches the same model", async () => {
  const files = { "reports.csv": asCsv(plantedTexts(3000)) };
  const straight = await open(url);
  await learn(straight, files, { Epochs: 1000 });

  const page = await open(url);
  await startLearning(page, files, { Epochs: 1000 });
  const checkpoints = () =>
    page.evaluate(
      () =>
        new Promise((resolve) => {
          indexedDB.open("espalier").onsuccess = ({ target }) => {
            target.result.transaction("checkpoints").objectStore("checkpoints").count().onsuccess =
              (event) => resolve(event.target.result);
          };
        }),
    );
  await expect.poll(checkpoints).toBe(1);
  await page.reload();
  await see(page, "Learning reports");
  await page.waitForSelector(".workspace");
  expect(String(await exported(page, /^Parameters/))).toBe(
    String(await exported(straight, /^Parameters/)),
  );
  await expect.poll(checkpoints).toBe(0);
});

test("two tabs keep each other's changes, and the list reopens, renames and deletes", async () => {
  const first = await open(url);
  await openSavedFixture(first);
  const second = await open(first.url(), { context: first.context() });
  await name(first, 2, "From one tab");
  await name(second, 3, "From another");
  await see(first, "From another");
  await first.reload();
  await see(first, "From one tab");
  await see(first, "From another");

  await button(first, "Topic models").click();
  await button(first, "Rename Reports").click();
  await type(first, "Project name", "Renamed");
  await first.getByRole("link", { name: "Renamed" }).click();
  await see(first, "From one tab");
  await button(first, "Topic models").click();
  await button(first, "Delete Renamed").click();
  await button(first, "Delete for good").click();
  await expect.poll(() => first.locator(".projects li").count()).toBe(0);
});

test.each([
  [
    "full",
    /storage is full/,
    () => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    },
  ],
  [
    "forbidden",
    /does not allow/,
    () => {
      IDBFactory.prototype.open = () => {
        throw new DOMException("", "SecurityError");
      };
    },
  ],
])("%s storage is explained, and the model stays in reach", async (_, message, prepare) => {
  const page = await open(url, { prepare });
  await learn(page, { "reports.csv": asCsv(plantedTexts(300)) });
  expect(await page.getByRole("alert").innerText()).toMatch(message);
  await button(page, "Topic models").click();
  await page.getByRole("link", { name: "reports" }).click();
  expect(String(await exported(page, /^The whole project/))).toMatch(/^ESPALIER/);
});

test("a damaged file or link is refused, and what is open stays", async () => {
  const page = await open(url);
  await openSavedFixture(page);
  await drop(page, { "cut.espalier": SAVED["reports.espalier"].subarray(0, 900) });
  await see(page, "cut.espalier: The file is damaged");
  await page.goto(`${url}#model=1.AAAA`);
  await see(page, "This link is damaged");
  await page.waitForSelector(".tree .label");
});
