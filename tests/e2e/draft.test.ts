import { mkdirSync } from "node:fs";
import { expect, test } from "vitest";
import { browse, button, drop, savedProject, see, serve, type, view } from "../support/browser.ts";
import { asCsv, hostileMatrix, plantedTexts, scratch } from "../support/corpus.ts";

const { url } = await serve();
const open = await browse();
const path = scratch();
const TEXTS = {
  "reports.csv": asCsv(
    plantedTexts(200).map((row, d) => ({
      ...row,
      text: d % 5 ? row.text : `${row.text} Annual review, ${row.id}.`,
    })),
  ),
};

const field = (page, label) => page.getByLabel(label, { exact: true });
const files = (page) => page.locator(".files").innerText();

/** Makes every job of a worker slow to start, so that each click below lands before the last one's result. */
function slowWorkers() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (...args) {
    setTimeout(() => post.apply(this, args), 250);
  };
}

async function addStopWord(page, word) {
  const list = field(page, "Stop words");
  if (!(await list.isVisible())) await page.getByText("Edit the stop list").click();
  await list.fill(`${await list.inputValue()} ${word}`);
}

test("edits in quick succession all reach the model, and learning again keeps its validation", async () => {
  const page = await open(url, { prepare: slowWorkers });
  await drop(page, TEXTS);
  await page.getByText("Advanced settings").click();
  await page.locator("summary", { hasText: "Vocabulary" }).click();
  await type(page, "Epochs", "3");
  await page
    .locator("[name=validation]")
    .setInputFiles(path("valid.csv", asCsv(plantedTexts(40, 0.1))));
  await addStopWord(page, "army");
  await page.getByLabel("Count a frequent phrase").check();
  await field(page, "Find a word").fill("wheat");
  await button(page, "Drop wheat").click();
  await field(page, "Leave out people's names").check();
  await field(page, "Words").fill("40");
  await field(page, "Passage length").fill("20");
  await button(page, "Learn").click();
  const { fit, corpus, tokenizing, choice, validationSet } = await savedProject(page);
  expect([fit.model.vocabulary.length, fit.options.epochs, choice.dropped]).toEqual([
    40,
    3,
    ["wheat"],
  ]);
  expect(choice.options.dropNames).toBe(true);
  expect(tokenizing.stopWords).toContain("army");
  expect(tokenizing.phrases).toContain("annual review");
  expect(corpus.counts.documents).toBeGreaterThan(200);

  await view(page, "Fit");
  await button(page, "Other settings…").click();
  await button(page, "Learn").click();
  await page.waitForSelector(".workspace");
  const again = await savedProject(page);
  expect([again.name, again.validationSet]).toEqual(["reports (2)", validationSet]);
  expect(again.fit.validation.documents).toBe(fit.validation.documents);
});

test("a draft outlives a reload, a change of language and its tab; a mistake stops Learn until mended", async () => {
  const page = await open(url);
  await drop(page, TEXTS);
  await addStopWord(page, "zanzibar");
  await field(page, "Language").selectOption("fr");
  await expect.poll(() => field(page, "Stop words").inputValue()).toMatch(/ nous .*zanzibar$/);
  await type(page, "Passage length", "30");
  await see(page, "Draft kept here");
  await page.reload();
  await field(page, "Language").selectOption("en");
  await expect.poll(() => field(page, "Stop words").inputValue()).toMatch(/ which .*zanzibar$/);
  expect(await field(page, "Passage length").inputValue()).toBe("30");

  await page.getByText("Advanced settings").click();
  for (const [label, wrong, right] of [
    ["Epochs", "5000", "50"],
    ["Passage length", "200 words", "40"],
  ]) {
    await field(page, label).fill(wrong);
    await button(page, "Learn").click({ force: true });
    expect(await page.getByRole("alert").innerText()).toMatch(`${label} must be a whole number`);
    expect([await field(page, label).inputValue(), page.url()]).toEqual([
      wrong,
      `${url}#step=check`,
    ]);
    await type(page, label, right);
    await page.getByRole("alert").waitFor({ state: "detached" });
  }

  await see(page, "Draft kept here");
  const later = await open(url, { context: page.context() });
  await page.close();
  await button(later, "Continue").click();
  expect(await field(later, "Passage length").inputValue()).toBe("40");
});

test("a file dropped on Check joins the corpus or is refused, and can be taken out", async () => {
  const page = await open(url);
  await drop(page, TEXTS);
  await see(page, "How it was read");
  await drop(page, { "stopwords.txt": "the\nand\narmy" });
  await expect.poll(() => files(page)).toMatch(/reports.csv texts\s+stopwords.txt stop list/);
  await button(page, "Remove stopwords.txt").click();
  await expect.poll(() => files(page)).not.toContain("stopwords");

  const { "counts.mtx": counts, "vocab.txt": vocabulary } = hostileMatrix(50);
  await drop(page, { "counts.mtx": counts });
  await expect.poll(() => files(page)).toMatch(/^counts.mtx counts\s+Add/);
  await drop(page, { "vocab.txt": vocabulary.split("\n").slice(7).join("\n") });
  await expect.poll(() => page.getByRole("alert").innerText()).toMatch(/vocab.txt.*53/);
  expect(await files(page)).toMatch(/^counts.mtx counts\s+Add/);
  await button(page, "Belief networks").click();
  expect(await page.getByRole("alert").count()).toBe(0);

  for (const [i, { text }] of plantedTexts(6).entries()) {
    const folder = `letters/${i < 3 ? "complaints" : "praise"}`;
    mkdirSync(path(folder), { recursive: true });
    path(`${folder}/${i}.txt`, text);
  }
  await button(page, "Topic models").click();
  await page.locator("[name=folder]").setInputFiles(path("letters"));
  expect(await field(page, "Project name").inputValue()).toBe("letters");
  await drop(page, { "one more.txt": plantedTexts(7)[6].text });
  await see(page, "7 files");
  expect(await field(page, "Project name").inputValue()).toBe("letters");
});

test("what is being typed outlives a reload, two tabs keep one draft in step, and a listed draft stays", async () => {
  const page = await open(url);
  await drop(page, TEXTS);
  await see(page, "Draft kept here");
  const other = await open(url, { context: page.context() });
  await drop(other, { "more.csv": asCsv(plantedTexts(20)) });
  await see(other, "Draft kept here");
  await button(other, "Espalier").click();
  await drop(other, { "third.csv": asCsv(plantedTexts(21)) });
  await see(other, "Draft kept here");
  await button(other, "Espalier").click();
  await expect.poll(() => other.locator(".projects li").count()).toBe(3);
  await button(other.locator(".projects li", { hasText: "reports" }), "Continue").click();

  await addStopWord(page, "zanzibar");
  await page.reload();
  await page.getByText("Edit the stop list").click();
  expect(await field(page, "Stop words").inputValue()).toMatch(/zanzibar$/);
  await type(other, "Passage length", "30");
  await expect.poll(() => field(page, "Passage length").inputValue()).toBe("30");
  await other.getByText("Edit the stop list").click();
  expect(await field(other, "Stop words").inputValue()).toMatch(/zanzibar$/);
});

test("a choice that is taken back is not pinned, and no choice changes or removes another", async () => {
  const page = await open(url);
  const words = ["wheat", "farm", "army", "war", "bank", "loan"];
  const cells = words.flatMap((_, w) => [1, 2, 3, 4].map((d) => `${w + 1} ${d} ${w + d}`));
  const header = "%%MatrixMarket matrix coordinate integer general\n6 4 24";
  await drop(page, { "counts.mtx": [header, ...cells].join("\n") });
  const documents = () => page.locator(".stat b").first().innerText();
  for (const [rows, count] of [
    ["words", "4"],
    ["documents", "6"],
  ]) {
    await field(page, "Rows are").selectOption(rows);
    await expect.poll(documents).toBe(count);
  }
  await drop(page, { "vocab.txt": words.join("\n") });
  await expect.poll(() => files(page)).toMatch("vocab.txt vocabulary");
  expect(await documents()).toBe("4");
  await field(page, "Vocabulary").selectOption("none");
  await expect.poll(() => files(page)).toMatch("vocab.txt unused");
  await field(page, "Vocabulary").selectOption("vocab.txt");
  await expect.poll(() => files(page)).toMatch("vocab.txt vocabulary");

  await page.getByText("Advanced settings").click();
  await field(page, "Effort").selectOption("best");
  await field(page, "Number of topics").selectOption("20");
  expect(await field(page, "Effort").inputValue()).toBe("best");
  await field(page, "Effort").selectOption("paper");
  await see(page, "the paper's method finds the number of topics");
});
