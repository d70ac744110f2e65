import { zipSync } from "fflate";
import { expect, test } from "vitest";
import {
  browse,
  button,
  drop,
  exported,
  learn,
  openSavedFixture,
  SAVED,
  savedProject,
  see,
  serve,
  startLearning,
  stored,
  type,
  visit,
} from "../support/browser.ts";
import { asCsv, plantedTexts } from "../support/corpus.ts";

const { url } = await serve();
const open = await browse();

const LONG = { timeout: 90_000 };

async function name(page, topic, text) {
  await page.waitForSelector(".workspace");
  await visit(page, { topic });
  await type(page, "Topic name", text);
  await see(page, "Saved in this browser");
}

test("a run is safe from other tabs, a reload and an early Stop, and reaches the same model", async () => {
  const files = { "reports.csv": asCsv(plantedTexts(3000)) };
  const straight = await open(url);
  await startLearning(straight, files, { Epochs: 1000 });
  await straight.waitForSelector(".workspace", LONG);

  const page = await open(url);
  const other = await open(url, { context: page.context() });
  await startLearning(page, files, { Epochs: 1000 });
  const checkpoints = () => stored(page, "checkpoints");
  await see(other, "Learning in another tab");
  expect(await other.locator(".projects button").count()).toBe(0);
  await expect.poll(checkpoints).toBe(1);
  // The engine is held back, so that Stop comes before the model is back.
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    const stopped = new Promise((resolve) => addEventListener("click", resolve));
    Worker.prototype.postMessage = function (...args) {
      stopped.then(() => post.apply(this, args));
    };
  });
  await page.goBack();
  await page.reload();
  await see(page, "Learning reports");
  await button(page, "Stop").click();
  await see(other, "Learning was interrupted");
  await other.close();
  await button(page, "Resume").click();
  await page.waitForSelector(".workspace", LONG);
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

  await button(first, "Espalier").click();
  await button(first, "Rename Reports").click();
  await first.getByLabel("Project name").fill("Not meant");
  await first.keyboard.press("Escape");
  await button(first, "Rename Reports").click();
  await type(first, "Project name", "Renamed");
  await first.getByRole("link", { name: "Renamed" }).click();
  await see(first, "From one tab");
  await button(first, "Espalier").click();
  await button(first, "Delete Renamed").click();
  await button(first, "Delete for good").click();
  await expect.poll(() => first.locator(".projects li").count()).toBe(0);

  await see(second, "was deleted in another tab");
  await type(second, "Topic name", "Too late");
  await second.locator(".top").getByText("Deleted").waitFor();
  expect(await stored(first, "entries")).toBe(0);
  await button(second, "Espalier").click();
  await second.getByRole("alert").waitFor({ state: "detached" });
  await second.goBack();
  await button(second, "Keep a copy").click();
  await first.getByRole("link", { name: "Renamed" }).click();
  await visit(first, { topic: 3 });
  expect(await first.getByLabel("Topic name").inputValue()).toBe("Too late");
});

test("an entry of a later format is not written over", async () => {
  const page = await open(url);
  await openSavedFixture(page);
  const versionAfter = (raise) =>
    page.evaluate(
      (by) =>
        new Promise((resolve) => {
          indexedDB.open("espalier").onsuccess = ({ target: { result: db } }) => {
            const store = db.transaction("entries", "readwrite").objectStore("entries");
            store.getAll().onsuccess = ({ target: { result } }) => {
              const version = result[0].version + by;
              store.put({ ...result[0], version }, result[0].id).onsuccess = () => resolve(version);
            };
          };
        }),
      raise,
    );
  const later = await versionAfter(1);
  await visit(page, { topic: 2 });
  await type(page, "Topic name", "From an old tab");
  await see(page, "was changed by a newer Espalier");
  expect(await versionAfter(0)).toBe(later);
});

test("Undo and Redo say what they do, and typed text needs no Enter", async () => {
  const page = await open(`${url}#example=union-early&topic=1`);
  const [name, note] = [page.getByLabel("Topic name"), page.getByLabel("Note", { exact: true })];
  await name.waitFor();
  await visit(page, { topic: 2 });
  await name.pressSequentially("My own");
  await page.goBack();
  await note.pressSequentially("Half a thou");
  await button(page, "Hide").click();
  await visit(page, { topic: 3 });
  await name.fill("Third");
  await page.locator(".toast").getByRole("button", { name: "Undo" }).click();
  expect(await name.inputValue()).toBe("Third");
  await button(page, "Redo: Hide topic 1").waitFor();
  await button(page, "Undo: Name topic 3").click();
  await expect.poll(() => name.inputValue()).toBe("");
  await button(page, "Undo: Write a note on topic 1").waitFor();
  await button(page, "Redo: Name topic 3").click();

  await note.pressSequentially("cut o");
  await see(page, "Saved in this browser");
  await page.reload();
  const { annotations } = await savedProject(page);
  expect(annotations).toEqual({
    1: { name: "", note: "Half a thou", hidden: false },
    2: { name: "My own", note: "", hidden: false },
    3: { name: "Third", note: "cut o", hidden: false },
  });
  expect(await stored(page, "entries")).toBe(1);
});

test("storage is asked to last, and is filled again after the browser clears it", async () => {
  const prepare = () => {
    window.asked = 0;
    navigator.storage.persist = async () => ++window.asked;
  };
  const page = await open(url, { prepare });
  await openSavedFixture(page);
  const session = await page.context().newCDPSession(page);
  const origin = new URL(url).origin;
  await session.send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
  await name(page, 2, "Again");
  expect([await stored(page, "files"), await page.evaluate(() => window.asked)]).toEqual([1, 1]);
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
  await learn(page, { "reports.csv": asCsv(plantedTexts(150)) }, { Epochs: 3 });
  expect(await page.getByRole("alert").innerText()).toMatch(message);
  await button(page, "Espalier").click();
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
  await page.waitForSelector(".workspace");
  const file = SAVED["reports.espalier"];
  await drop(page, { "a.espalier": file, "b.zip": zipSync({ "b.espalier": file }) });
  await see(page, "Added 2 projects");
  await expect.poll(() => page.locator(".projects li").count()).toBe(3);
});
