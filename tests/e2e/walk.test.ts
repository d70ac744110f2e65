import { randomLcg, shuffler } from "d3";
import { expect, test } from "vitest";
import { browse, button, drop, openSavedFixture, serve, type, visit } from "../support/browser.ts";
import { asCsv, plantedTexts } from "../support/corpus.ts";

// A random walk over what a user can do, beside a plain record of all that they have made.
// ESPALIER_WALKS=N takes N walks, with other seeds.

const { url } = await serve();
const open = await browse();
const TEXTS = { "reports.csv": asCsv(plantedTexts(1000)) };
const SEEDS = Array.from({ length: Number(process.env.ESPALIER_WALKS ?? 1) }, (_, i) => i + 1);
const FIELDS = { name: ["Topic name", "Name"], note: ["Note", "Write a note on"] };

const placeOf = (page) => new URLSearchParams(new URL(page.url()).hash.slice(1));

/** The projects' names and notes, and the name of every project, run and draft, straight from storage. */
const inStorage = (page) =>
  page.evaluate(async () => {
    const result = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const db = await result(indexedDB.open("espalier"));
    const all = (store, range?) => result(db.transaction(store).objectStore(store).getAll(range));
    const [entries, runs, drafts] = await Promise.all([
      all("entries"),
      all("runs"),
      all("requests", IDBKeyRange.bound("draft ", "draft!")),
    ]);
    db.close();
    const written = entries.flatMap(({ id, edits }) =>
      Object.entries(edits.annotations).flatMap(([topic, annotation]) =>
        ["name", "note"].map((field) => [`${id} ${topic} ${field}`, annotation[field]]),
      ),
    );
    return {
      written: Object.fromEntries(written.filter(([, text]) => text)),
      names: [...entries.map(({ edits }) => edits), ...runs, ...drafts].map(({ name }) => name),
    };
  });

test.each(SEEDS)("nothing that the user made is ever gone (walk %i)", async (seed) => {
  const random = randomLcg(seed / 97);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const tabOn = (page) => ({ page, done: [], undone: [] });
  const tabs = [tabOn(await open(url))];
  let [tab] = tabs;
  await openSavedFixture(tab.page);
  const home = placeOf(tab.page).get("project");
  const written = {};
  const names = [];
  let serial = 0;

  const set = (key, text) => {
    if (text) written[key] = text;
    else delete written[key];
  };
  const shows = async (selector) => (await tab.page.locator(selector).count()) > 0;
  const idle = () => tab.page.waitForSelector(".workspace, .check, .hero");

  async function write(field) {
    const { page } = tab;
    if (!(await shows(".workspace"))) await page.goto(`${url}#project=${home}`);
    await page.waitForSelector(".workspace");
    await page.evaluate(() => document.activeElement.blur());
    const [topic, text] = [pick([1, 2]), `text ${++serial}`];
    await visit(page, { topic });
    // The cursor stays in the field.
    await page.getByLabel(FIELDS[field][0], { exact: true }).fill(text);
    const key = `${placeOf(page).get("project")} ${topic} ${field}`;
    const label = `${FIELDS[field][1]} topic ${topic}`;
    tab.done.push({ key, label, before: written[key], after: text });
    tab.undone = [];
    set(key, text);
  }

  async function travel(verb, from, to, side) {
    const offered = tab.page.getByRole("button", { name: `${verb}: ` });
    if ((await offered.count()) === 0) return write("name");
    const step = tab[from].pop();
    expect(await offered.getAttribute("aria-label")).toBe(`${verb}: ${step.label}`);
    await offered.click();
    tab[to].push(step);
    // What the other tab has written there since is not this tab's to take back.
    const left = step[side === "before" ? "after" : "before"];
    if (written[step.key] === left) set(step.key, step[side]);
  }

  async function begin() {
    await drop(tab.page, TEXTS);
    const title = tab.page.locator(".check").getByLabel("Project name");
    await expect.poll(() => title.inputValue()).toBe("reports");
    names.push(`Draft ${++serial}`);
    await title.fill(names.at(-1));
  }

  async function learnAndStop(reload) {
    const { page } = tab;
    await begin();
    await page.getByText("Advanced settings").click();
    await type(page, "Epochs", "1000");
    await button(page, "Learn").click();
    await page.getByText(`Learning ${names.at(-1)}`).waitFor();
    if (reload) {
      // Until the run is stored beside its draft, a reload leaves only the draft, and nothing to stop.
      const stored = async () => (await inStorage(page)).names.filter((n) => n === names.at(-1));
      await expect.poll(stored).toHaveLength(2);
      await page.reload();
    }
    await page.waitForSelector("[aria-label=Progress], .workspace");
    await page.waitForTimeout(pick([0, 300]));
    // It may have ended by itself.
    await page.evaluate(() =>
      document.querySelector("[aria-label=Progress] .buttons button")?.click(),
    );
  }

  const ACTIONS = {
    name: () => write("name"),
    note: () => write("note"),
    undo: () => travel("Undo", "done", "undone", "before"),
    redo: () => travel("Redo", "undone", "done", "after"),
    back: async () => {
      await tab.page.goBack();
      if (!tab.page.url().startsWith(url)) await tab.page.goForward();
    },
    forward: () => tab.page.goForward(),
    reload: () => tab.page.reload(),
    tab: async () => {
      if (tabs.length === 1)
        tabs.push(tabOn(await open(`${url}#project=${home}`, { context: tab.page.context() })));
      tab = tabs.find((other) => other !== tab);
      await tab.page.bringToFront();
    },
    draft: begin,
    stop: () => learnAndStop(false),
    "reload and stop": () => learnAndStop(true),
  };

  // Every action is taken, and the cheap ones often.
  const cheap = ["name", "note", "undo", "redo", "back", "tab"];
  const walk = shuffler(random)([...Object.keys(ACTIONS), ...cheap, ...cheap, "reload"]);
  const fixture = (await inStorage(tab.page)).written;
  Object.assign(written, fixture);
  for (const [i, action] of walk.entries()) {
    await ACTIONS[action]();
    await idle();
    const message = `after ${walk.slice(0, i + 1).join(", ")}`;
    await expect
      .poll(() => inStorage(tab.page), { message })
      .toEqual({ written, names: expect.arrayContaining(names) });
    for (const { page } of tabs) {
      const [project, topic, step] = ["project", "topic", "step"].map((key) =>
        placeOf(page).get(key),
      );
      if (!project || !topic || step) continue;
      for (const [field, [label]] of Object.entries(FIELDS))
        await expect
          .poll(() => page.getByLabel(label, { exact: true }).inputValue(), { message })
          .toBe(written[`${project} ${topic} ${field}`] ?? "");
    }
  }
});
