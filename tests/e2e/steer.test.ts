import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { commands, fit, open, read, save, topics } from "../../web/api.ts";
import { browse, button, downloaded, drop, see, serve, type, view } from "../support/browser.ts";
import { asCsv, plantedTexts, scratch } from "../support/corpus.ts";

const { url } = await serve();
const visit = await browse();
const path = scratch();

const TEXTS = plantedTexts(400);
const model = await fit(await read([{ name: "t.csv", blob: new Blob([asCsv(TEXTS)]) }]), {
  topics: 6,
  epochs: 20,
  threads: 1,
});
await save(model, path("m.espalier"));
const records = await topics(model);
const [war, farm, bank, ship] = ["army", "wheat", "loan", "anchor"].map(
  (word) => records.find(({ words }) => words.includes(word)).id,
);

async function start() {
  const page = await visit(`${url}?threads=1`);
  await drop(page, { "m.espalier": readFileSync(path("m.espalier")) });
  await see(page, "Saved in this browser");
  return page;
}

async function select(page, id) {
  await page.evaluate((topic) => {
    const place = new URLSearchParams(location.hash.slice(1));
    place.set("topic", topic);
    location.hash = String(place);
  }, id);
  await page.locator(".crumb").getByText(`Topic ${id}`).waitFor();
}

const changed = (page, text) =>
  page.getByRole("region", { name: "What changed" }).getByText(text).first().waitFor();

const bin = (page, name) => page.getByRole("region", { name, exact: true });

async function saved(page) {
  await button(page, "Share").click();
  const file = await downloaded(page, () => button(page, "Save as .espalier").click());
  await page.keyboard.press("Escape");
  return open(path("sent.espalier", file));
}

test("each edit changes the model, says what it did, and is undone, redone and kept", async () => {
  const page = await start();
  await select(page, war);
  await type(page, "Topic name", "War");
  await button(page, "Merge…").click();
  await page.getByLabel("Find a topic").fill("anchor");
  await page.getByRole("dialog").getByRole("checkbox").check();
  await button(page, "Merge").click();
  await changed(page, `Merge topics ${war} and ${ship}`);
  const merged = model.outline.nextId;
  await page.locator(".crumb").getByText(`Topic ${merged}`).waitFor();
  expect(await page.getByLabel("Topic name").inputValue()).toBe("War");

  await page.keyboard.press("Control+z");
  await see(page, "Undone: Merge");
  expect((await saved(page)).fit.model).toEqual(model.fit.model);
  await page.keyboard.press("Control+Shift+z");
  await select(page, merged);
  // In one task, so that the note is typed while the engine works.
  await button(page, "Split").evaluate((split) => {
    split.click();
    const note = document.querySelector('[aria-label="Note"]');
    note.value = "Meanwhile";
    note.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await changed(page, `Split topic ${merged}`);
  await page.locator(".crumb").getByText(`Topic ${merged}`).waitFor({ state: "detached" });
  expect(await page.getByLabel("Topic name").inputValue()).toBe("War");
  expect(await page.getByLabel("Note", { exact: true }).inputValue()).toBe("Meanwhile");

  await select(page, bank);
  await button(page.locator(".inspector"), "Words").click();
  await type(page, "Add a word", "zebra");
  await see(page, "“zebra” is not in the texts");
  await type(page, "Add a word", "harvest");
  await changed(page, "+harvest");
  await button(page, "Take out loan").click();
  await changed(page, `Take “loan” out of topic ${bank}`);
  await page.getByRole("button", { name: /^money: / }).click();
  await button(page, "Drop everywhere").click();
  await changed(page, "Drop “money”");
  await select(page, farm);
  await button(page, "Remove").click();
  await changed(page, `Remove topic ${farm}`);

  await see(page, "Saved in this browser");
  await page.reload();
  await see(page, "Saved in this browser");
  await page.keyboard.press("Control+z");
  await see(page, `Undone: Remove topic ${farm}`);
  await page.keyboard.press("Control+Shift+z");
  await see(page, `Redone: Remove topic ${farm}`);
  const kept = await saved(page);
  const now = await topics(kept);
  expect(now).toHaveLength(records.length - 1);
  const { words } = now.find(({ id }) => id === bank);
  expect(["harvest", "loan", "money"].map((word) => words.includes(word))).toEqual([
    true,
    false,
    false,
  ]);
  expect(commands(kept).map((line) => line.split(" ")[3])).toEqual(
    expect.arrayContaining(["--merge", "--split", "--add", "--take-out", "--drop", "--remove"]),
  );
});

test("a codebook is typed and imported, its topics are moved by mouse and keys, and it is exported", async () => {
  const page = await start();
  await view(page, "Steer");
  const text = page.getByLabel("Codebook", { exact: true });
  await text.fill("<b>War</b> army");
  await button(page, "Apply").click();
  await see(page, "Line 1: Write a name, a colon");
  await text.fill("<b>War</b>: army, battle, zebra");
  await see(page, "“zebra” is not in the texts");
  await page.setInputFiles("input[name=codebook]", path("c.txt", "\ufeffTrade: loan, money\r\n"));
  await expect.poll(() => text.inputValue()).toMatch(/zebra\nTrade: loan, money$/);
  await button(page, "Apply").click();
  await button(bin(page, "<b>War</b>"), `Move topic ${war}`).waitFor();

  const tile = page.locator(".tile", { has: page.getByLabel(`Move topic ${ship}`) });
  await tile.dragTo(bin(page, "Trade"));
  await button(bin(page, "Trade"), `Move topic ${ship}`).waitFor();
  await button(page, `Move topic ${farm}`).press("Enter");
  await page.getByRole("dialog").getByLabel("Name of a new theme").fill("Land");
  await page.keyboard.press("Enter");
  await bin(page, "Land").locator(`[data-topic="${farm}"]:focus`).waitFor();
  await page.keyboard.press("Control+z");
  await button(bin(page, "Other"), `Move topic ${farm}`).waitFor();

  await button(page, `Move topic ${war}`).click();
  await button(page.getByRole("dialog"), "Other").click();
  await bin(page, "<b>War</b>").getByRole("button").click();
  await see(page, "It has no topics yet");

  expect(String(await downloaded(page, () => button(page, "Export codebook").click()))).toBe(
    "<b>War</b>: army, battle, zebra\nTrade: loan, money\n",
  );
  await view(page, "Overview");
  await page.locator(".overview").getByText("Trade").first().waitFor();
  await see(page, "Saved in this browser");
  await page.reload();
  const mine = await topics(await saved(page), { themes: "mine" });
  expect(mine.map(({ name }) => name)).toEqual(["<b>War</b>", "Trade", "Other"]);
  expect(mine[1].members).toEqual([bank, ship].sort());
});

test("a first move keeps the themes on show, and Share keeps its choices apart from the project", async () => {
  const page = await start();
  await view(page, "Overview");
  await page.getByLabel("Number of themes").fill("2");
  const cards = page.locator(".overview h3 button");
  await expect.poll(() => cards.count()).toBe(2);
  const found = await cards.allInnerTexts();
  await select(page, farm);
  await button(page, "Move…").click();
  await page.getByRole("dialog").getByLabel("Name of a new theme").fill("Land");
  await page.keyboard.press("Enter");
  await expect
    .poll(() => cards.allInnerTexts())
    .toEqual(expect.arrayContaining([found[0], "Land"]));

  const name = await page.getByLabel("Project name").inputValue();
  await button(page, "Share").click();
  await page.getByLabel("Full texts").uncheck();
  await page.getByLabel("Title", { exact: true }).fill("For Ann");
  await see(page, "“For Ann”");
  await page.reload();
  await button(page, "Share").click();
  expect([
    await page.getByLabel("Full texts").isChecked(),
    await page.getByLabel("Title", { exact: true }).inputValue(),
    await page.getByLabel("Project name").inputValue(),
  ]).toEqual([false, "For Ann", name]);
});

test("stability is measured unasked, and learning again keeps names and lists what came", async () => {
  const page = await start();
  await see(page, "from 4 reruns");
  await select(page, farm);
  await page.locator(".inspector .stability.bars-3").first().waitFor();
  await type(page, "Topic name", "Land");
  await view(page, "Steer");
  await button(page, "More topics").click();
  await button(page, "Learn").click();
  await changed(page, `${records.length} topics kept`);

  await view(page, "Steer");
  const more = asCsv([...TEXTS, ...plantedTexts(100, 0.2)]);
  await page.setInputFiles("input[name=again]", path("more.csv", more));
  await button(page, "Learn").click();
  await changed(page, "Learned again");
  const again = await saved(page);
  expect(again.corpus.counts.documents).toBe(500);
  expect((await topics(again)).find(({ id }) => id === farm).name).toBe("Land");
  expect(commands(again).filter((line) => line.includes("--from"))).toEqual([
    expect.stringMatching(/^espalier fit --from .* --topics 9 /),
    expect.stringMatching(/^espalier fit more.csv --from /),
  ]);
});
