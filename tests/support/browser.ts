import { readFileSync } from "node:fs";
import { afterAll, afterEach, expect } from "vitest";
import { launchChromium } from "../../tools/setup/browser.mjs";
import { serveFolder } from "../../web/cli/static-server.ts";
import { openSaved } from "../../web/saved/file.ts";

export async function serve(folder = "dist", headers?) {
  const server = await serveFolder(folder, 0, headers);
  afterAll(() => void server.close());
  return { server, url: `http://127.0.0.1:${server.address().port}/` };
}

/** A browser for one test file. An error, a warning, a dialog or a foreign request fails the test. */
export async function browse() {
  const browser = await launchChromium();
  let faults = [];
  afterAll(() => browser.close());
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    const found = faults;
    faults = [];
    expect(found).toEqual([]);
  });
  return async (url, { context, prepare, ...options } = {}) => {
    const own =
      context ?? (await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options }));
    const page = await own.newPage();
    page.setDefaultTimeout(30_000);
    page.on(
      "console",
      (message) => /error|warning/.test(message.type()) && faults.push(message.text()),
    );
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("dialog", (dialog) => {
      if (dialog.type() !== "beforeunload") faults.push(`dialog: ${dialog.message()}`);
      dialog.accept();
    });
    const home = url.startsWith("file:") ? url.split("#")[0] : new URL(url).origin;
    page.on(
      "request",
      (request) =>
        /^(blob|data):/.test(request.url()) ||
        request.url().startsWith(home) ||
        faults.push(`request: ${request.url()}`),
    );
    if (prepare) await page.addInitScript(prepare);
    await page.goto(url);
    return page;
  };
}

export const button = (page, name) => page.getByRole("button", { name, exact: true }).first();

export const see = (page, text) => page.getByText(text).first().waitFor();

export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFileSync(await download.path());
}

/** Drops files on the page, as a user would. It needs only `evaluate`, which every driver has. */
export async function drop(page, files) {
  const listed = Object.entries(files).map(([name, content]) => [
    name,
    Buffer.from(content).toString("base64"),
  ]);
  await page.evaluate((given) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of given)
      dataTransfer.items.add(
        new File([Uint8Array.from(atob(text), (char) => char.charCodeAt(0))], name),
      );
    document.body.dispatchEvent(
      new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
    );
  }, listed);
}

/** How many records a store of the page's database has. */
export const stored = (page, store) =>
  page.evaluate(
    (name) =>
      new Promise((resolve) => {
        indexedDB.open("espalier").onsuccess = ({ target: { result: db } }) => {
          db.transaction(name).objectStore(name).count().onsuccess = ({ target }) => {
            db.close();
            resolve(target.result);
          };
        };
      }),
    store,
  );

/** The open project, as its file has it. */
export async function savedProject(page) {
  const blob = new Blob([await exported(page, /^The whole project/)]);
  return openSaved({ name: "exported", blob });
}

/** Changes keys of the page's address, as a link within it would. */
export const visit = (page, keys) =>
  page.evaluate((given) => {
    const place = new URLSearchParams(location.hash.slice(1));
    for (const [key, value] of Object.entries(given)) place.set(key, String(value));
    return new Promise((resolve) => {
      if (`#${place}` === location.hash) return resolve(null);
      addEventListener("hashchange", () => setTimeout(resolve), { once: true });
      location.hash = String(place);
    });
  }, keys);

export async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

/** Drops files and presses Learn, with any advanced settings by their labels. */
export async function startLearning(page, files, settings = {}) {
  await drop(page, files);
  await page.getByText("Advanced settings").click();
  for (const [label, value] of Object.entries(settings)) await type(page, label, String(value));
  await button(page, "Learn").click();
}

export async function learn(page, files, settings = { Epochs: 30 }) {
  await startLearning(page, files, settings);
  await page.waitForSelector(".overview");
  await toTree(page);
}

/** Goes on from the Overview to the tree, in the same step of the history. */
export async function toTree(page) {
  await page.waitForURL(/#(project|example|model|open|shared)=/);
  await page.evaluate(() => location.replace(`${location.href}&view=tree`));
  await page.waitForSelector(".workspace .tree .label");
}

/** Goes to a view by its label, through the task that holds it; or to a task by its name. */
export async function view(page, name) {
  const tasks = page.getByRole("navigation", { name: "Tasks" }).getByRole("button");
  await tasks.first().waitFor();
  const found = await tasks.evaluateAll((all) =>
    all.map((task) => ({
      name: task.textContent,
      views: task.title.split(" · "),
      current: task.hasAttribute("aria-current"),
    })),
  );
  const at = found.findIndex((task) => task.views.includes(name) || task.name === name);
  if (at < 0) throw new Error(`The page offers no view "${name}".`);
  const { views, current } = found[at];
  if (!current) await tasks.nth(at).click();
  if (views.length > 1 && views.includes(name))
    await button(page.getByRole("navigation", { name: "Views" }), name).click();
}

export async function exported(page, name) {
  await button(page, "Export").click();
  const item = page.locator(":popover-open").getByRole("button", { name });
  if ((await item.count()) === 0) await page.getByText("More exports").click();
  return downloaded(page, () => item.click());
}

export const SAVED = { "reports.espalier": readFileSync("tests/fixtures/saved/topics-2.espalier") };

export async function openSavedFixture(page) {
  await drop(page, SAVED);
  await see(page, "Saved in this browser");
  await toTree(page);
}
