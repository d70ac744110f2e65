import { readFileSync } from "node:fs";
import { csvParse } from "d3";
import { expect, test } from "vitest";
import * as api from "../../web/api.ts";
import { browse, button, downloaded, drop, see, serve, type, view } from "../support/browser.ts";
import { asCsv, plantedTexts, scratch } from "../support/corpus.ts";

const { url } = await serve();
const open = await browse();
const [path, threads] = [scratch(), 1];

// One side says "acres" where it speaks of farms. Ratings are low where there is war.
const records = plantedTexts(300).map(({ text, ...record }, d) => ({
  ...record,
  side: d % 7 < 3 ? "east" : "west",
  rating: /army|battle|troops|fleet/.test(text) ? 1 + (d % 2) : 3 + (d % 3),
  text: d % 7 < 3 ? text.replaceAll("wheat", "acres") : text,
}));
const reading = await api.read([path("reports.csv", asCsv(records))]);
const codebook = path("codes.txt", "Farms: harvest, wheat, acres\nWar: army, battle");
const model = await api.fit(reading, { threads, epochs: 10, codebook });
await api.save(model, path("model.espalier"));

async function comparing() {
  const page = await open(url);
  await drop(page, { "model.espalier": readFileSync(path("model.espalier")) });
  await page.waitForSelector(".workspace");
  await view(page, "Compare");
  return page;
}

async function table(page) {
  await page
    .getByRole("button", { name: /^Save figure/ })
    .first()
    .click();
  const file = await downloaded(page, () => button(page, "CSV of its numbers").click());
  return csvParse(String(file).replace(/^\ufeff/, ""));
}

test("each question is answered with the command line's numbers, for topics and for codes", async () => {
  const page = await comparing();
  const column = page.getByLabel("Metadata column");
  await column.selectOption("rating");
  await see(page, "Mean rating, against how common each topic is");
  await button(page.getByRole("group", { name: "Of" }), "Codes").click();
  const { outcomes } = await api.outcome(model, { column: "rating", codes: true });
  expect((await table(page)).map((row) => +row["mean rating"])).toEqual(
    outcomes.map(({ mean }) => expect.closeTo(mean, 4)),
  );

  await button(page, "What differs, other things being equal?").click();
  await column.selectOption("desk");
  await page.getByLabel("Hold equal").selectOption("year");
  await see(page, "with year (as a smooth curve) held equal");
  await page.reload();
  const [group, versus] = await Promise.all(
    ["Group", "Against"].map((name) => page.getByLabel(name, { exact: true }).inputValue()),
  );
  const { differences } = await api.contrast(model, {
    column: "desk",
    group,
    versus,
    adjust: "year",
    codes: true,
  });
  expect(
    (await table(page)).map((row) => [+row.difference, +row.low, +row[`share in ${group}`]]),
  ).toEqual(
    differences.map((one) =>
      [one.difference, one.low, one.first].map((value) => expect.closeTo(value, 4)),
    ),
  );

  await page.getByText("Table of estimates").click();
  await see(page, "N = ");
  expect(await page.locator(".estimates tbody tr").count()).toBe(differences.length);
  await button(page, "Export").click();
  await page.getByRole("button", { name: /^Report…/ }).click();
  await see(page, "The raw shares have nothing held equal");
  await page.goBack();

  await column.selectOption("side");
  await button(page, "How does each side put it?").click();
  await page.getByLabel("Which code").selectOption({ label: "Farms" });
  await expect
    .poll(() => page.locator(".wording .row:first-of-type mark").allInnerTexts())
    .toEqual(["wheat", "acres"]);

  await button(page, "How did each group change?").click();
  await see(page, "Farms, by year and side");
  expect(new Set((await table(page)).map(({ side }) => side))).toEqual(new Set(["east", "west"]));

  await button(page, "Cross-table").click();
  await column.selectOption("side");
  const focus = () => page.locator(".cross :focus").getAttribute("aria-label");
  await page.locator(".cross th button").first().press("ArrowRight");
  const above = await focus();
  await page.keyboard.press("ArrowDown");
  const below = await focus();
  expect([below === above, below.split("; ")[1]]).toEqual([false, above.split("; ")[1]]);
  await page.keyboard.press("Enter");
  expect(Number.parseInt(await page.locator(".conditions output").innerText(), 10)).toBe(
    Number.parseInt(below, 10),
  );
});

test("other numbers of topics are tried, and a click takes one", async () => {
  const page = await comparing();
  await button(page, "Why this many topics?").click();
  await type(page, "Numbers of topics", "2");
  await button(page, "Try these numbers").click();
  await button(page, "Take 2 topics").click();
  await page.waitForSelector(".overview");
  expect(await page.locator(".overview h2").first().innerText()).toMatch(/^2 topics/);
  await view(page, "Compare");
  await button(page, "Why this many topics?").click();
  await see(page, "An earlier model");
  expect(await page.locator("tr", { hasText: "This model" }).locator("th").innerText()).toBe("2");
});
