import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { browse, button, drop, see, serve } from "../support/browser.ts";
import { INPUTS, inputFiles, read } from "../support/read.ts";

const { url } = await serve();
const open = await browse();
const file = (name) => pathToFileURL(resolve(`dist/${name}`)).href;

const FORMATS = "tests/fixtures/formats";

/** One folder for each library that is loaded on demand. */
const HEAVY = [
  "office-files-pdf",
  "office-files-docx",
  "parquet",
  "legacy-encoding-shift-jis",
  "markup-files",
  "tar-gz-texts",
  "markup-cells",
  "xlsx-sheet-per-year",
  "r-data-packed",
  "mail",
  "markdown-front-matter",
];

const figures = async (page) =>
  (await page.locator(".stats").innerText())
    .match(/[\d,]+/g)
    .slice(0, 3)
    .map((text) => Number(text.replaceAll(",", "")));

async function expectAsInNode(page, files) {
  const { corpus, tokens } = await read(files);
  await drop(page, files);
  await expect
    .poll(() => figures(page))
    .toEqual([corpus.counts.documents, tokens, corpus.counts.words]);
  await button(page, "Cancel").click();
  await page.locator(".stats").waitFor({ state: "detached" });
}

test("the site reads every kind with no network, and loads no reader for its first screen", async () => {
  const page = await open(url);
  await page.evaluate(() => navigator.serviceWorker.ready);
  const scripts = await page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .filter(({ name }) => name.endsWith(".js"))
      .map(({ decodedBodySize }) => decodedBodySize),
  );
  expect(scripts.reduce((sum, size) => sum + size)).toBeLessThan(285_411);
  await page.context().setOffline(true);
  await page.reload();
  const names = process.env.ESPALIER_ALL_INPUTS
    ? readdirSync(INPUTS).filter((name) => !/^(zip-changed-bytes|statistics)/.test(name))
    : HEAVY;
  for (const name of names) await expectAsInNode(page, inputFiles(name));
  for (const name of process.env.ESPALIER_ALL_INPUTS ? readdirSync(FORMATS) : [])
    if (!/^(refuse|expected)/.test(name)) await expectAsInNode(page, inputFiles(name, FORMATS));
  const members = ["ferry harbour rope\n", "orchard cider ladder\n"].map((text) => gzipSync(text));
  for (const name of ["frame-xz.rda", "frame-bzip2.rda"])
    await expectAsInNode(page, { [name]: readFileSync(`tests/fixtures/r/${name}`) });
  await expectAsInNode(page, { "both.txt.gz": Buffer.concat(members) });
});

test("the single file reads them too, and a shared page says that it cannot", async () => {
  const page = await open(file("espalier.html"), { offline: true });
  for (const name of HEAVY) await expectAsInNode(page, inputFiles(name));
  const shared = await open(file("viewer.html"), { offline: true });
  await drop(shared, inputFiles("office-files-pdf"));
  await see(shared, "A shared page cannot read PDF files");
});

test("Check lists the cleaning, and its switches, ticks and questions change the reading", async () => {
  const rows = ["quince", "capstan", "rudder", "oven"].map(
    (word, i) =>
      `0${i + 1}/0${i + 5}/2021,On the ${word},"The ferry left the harbour at dawn with ${word} aboard https://example.org/${word}"`,
  );
  const page = await open(url);
  await drop(page, { "posts.csv": ["date,title,body", ...rows].join("\n") });
  const cleaning = page.getByRole("region", { name: "Cleaning" });
  await expect
    .poll(() => cleaning.innerText())
    .toMatch(/e-mail addresses\s+4 texts\s+https:\/\/example.org\/quince/);
  expect(await figures(page)).toEqual([4, 28, 9]);
  await cleaning.getByRole("checkbox").first().click();
  await expect.poll(() => figures(page)).toEqual([4, 44, 12]);
  await page.getByRole("checkbox", { name: "title", exact: true }).click();
  await expect.poll(() => figures(page)).toEqual([4, 40, 12]);
  await button(page, "Month first").click();
  await see(page, "Date order");
  expect(await page.getByText("There is no time axis").count()).toBe(0);
});

test("transcripts are cut into turns and lose a speaker, and what was left out is taken in", async () => {
  const interview = (name, place) =>
    `Recorded in the ${place}\n\n${`Interviewer: What of the ferry?\n\n${name}: It sank.\n\n`.repeat(2)}`;
  const page = await open(url);
  await drop(page, { "a.txt": interview("Marlo", "loft"), "b.txt": interview("Tibby", "barn") });
  const documents = async () => (await figures(page))[0];
  await page.getByLabel("Transcripts", { exact: true }).selectOption("turns");
  await expect.poll(documents).toBe(8);
  await page.getByRole("checkbox", { name: "Interviewer (4)" }).click();
  await expect.poll(documents).toBe(4);
  await page.getByRole("region", { name: "Left out" }).getByRole("checkbox").click();
  await expect.poll(documents).toBe(6);
});
