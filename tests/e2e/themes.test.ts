import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { csvParse, rgb, sum } from "d3";
import { expect, test } from "vitest";
import {
  browse,
  button,
  downloaded,
  drop,
  exported,
  openSavedFixture,
  see,
  serve,
  toTree,
  type,
  view,
} from "../support/browser.ts";

const { url } = await serve();
const open = await browse();
const fixture = (name) => readFileSync(`tests/fixtures/saved/${name}`);

async function saveFigure(page, title, kind) {
  await page.getByRole("button", { name: title }).click();
  return String(await downloaded(page, () => button(page, kind).click()));
}

test("the slider cuts the themes, and a theme is named, charted, read and exported", async () => {
  const page = await open(url);
  await openSavedFixture(page);
  await page.getByLabel("Number of themes").fill("2");
  await view(page, "Mask");
  const rows = page.locator(".inspector button.row");
  await expect.poll(() => rows.count()).toBe(2);
  await see(page, "Explained by no topic");
  await rows.first().click();
  const mask = await saveFigure(page, /^Save figure: Topics and words/, "SVG, for a paper");
  // The cells are a picture, which lies within its labels.
  expect(Number(/<image x="(\d+)"/.exec(mask)[1])).toBeGreaterThan(100);
  await view(page, "Tree");
  await page.waitForSelector(".tree .node[opacity]");
  const svg = await saveFigure(page, /^Save figure: Topics of/, "SVG, for a paper");
  // It needs no style sheet, and has lost the selection.
  expect([
    /<circle [^>]*fill="rgb\(/.test(svg),
    /color\(|var\(|underline|opacity="0\./.test(svg),
  ]).toEqual([true, false]);
  await page.getByRole("button", { name: /^Save figure: Topics of/ }).click();
  for (const choice of ["With title and note", "In colour"])
    await page.locator(":popover-open").getByLabel(choice).uncheck();
  const plain = String(await downloaded(page, () => button(page, "SVG, for a paper").click()));
  const colours = (text) =>
    [...text.matchAll(/(?:fill|stroke)="(rgb[^"]+|#[^"]+)"/g)]
      .map(([, colour]) => rgb(colour))
      .filter(({ r, g, b }) => r !== g || g !== b);
  expect(
    [svg, plain].map((text) => [text.includes("Topics of"), colours(text).length > 0]),
  ).toEqual([
    [true, true],
    [false, false],
  ]);

  await type(page, "Theme name", "Larger");
  await button(page, "Open chart").click();
  await see(page, /^Larger, by year/);
  await page.locator(".row.document").first().click();
  await page.locator(".prose mark").first().waitFor();
  await page.getByText("Probabilities", { exact: true }).click();
  await page.locator(".chances .row").first().waitFor();

  const [theme] = csvParse(String(await exported(page, /^Table of themes/)));
  const topics = csvParse(String(await exported(page, /^Table of topics/))).filter(
    (row) => row.theme === "Larger",
  );
  const [shares] = csvParse(String(await exported(page, /^Documents' shares of themes/)));
  expect(shares[`Larger (theme ${theme.id})`]).toBe(shares[`share_${theme.id}`]);
  expect(theme).toMatchObject({ name: "Larger", members: topics.map(({ id }) => id).join(" ") });
  expect(Number(theme.share)).toBeCloseTo(
    sum(topics, (row) => row.share),
    4,
  );

  await view(page, "Words");
  await page.getByLabel("Filter topics").fill("First <topic>");
  expect(
    csvParse(await saveFigure(page, /^Save figure: Topics of/, "CSV of its numbers")).map(
      ({ id }) => id,
    ),
  ).toEqual(["1"]);
});

test("a hidden topic is marked where it is found, and a tree with nothing to show says why", async () => {
  const page = await open(url);
  await openSavedFixture(page);
  await page.getByLabel("Number of themes").fill("1");
  await view(page, "Overview");
  await page.locator(".overview .cover").click();
  await view(page, "Tree");
  await button(page, "Hide").click();
  await see(page, "Every topic here is hidden");
  await page.getByLabel("Search words and topics").fill("first <");
  expect(await page.getByRole("option").first().innerText()).toMatch(/First <topic>\s+hidden/);
  await view(page, "New text");
  await page
    .getByLabel("A new text")
    .fill("The army, its soldiers and the enemy met in battle, a victory.");
  await button(page, "Find its topics").click();
  expect(await page.locator(".columns .row").first().innerText()).toContain("hidden");
});

test("a version 1 copy without word counts shows its documents, and makes up no share", async () => {
  const page = await open(url);
  await drop(page, { "old.espalier": fixture("uncounted-1.espalier") });
  await see(page, "This copy has no shares");
  await toTree(page);
  await page.locator('[data-topic="2"]').click();
  await see(page, "mean probability");
  await page.locator(".row.document").first().click();
  await page.locator(".chances .row").first().waitFor();
  for (const name of ["Overview", "Words", "Mask", "Documents"]) {
    await view(page, name);
    expect(await page.locator(".stage").innerText()).not.toMatch(/NaN|undefined|null|\d%/);
  }
});

/** Before the app starts: fills empty storage with what version 1 left in it. */
function restore(dump) {
  const { version, stores } = JSON.parse(dump, (_, item) => {
    if (!item?.$type) return item;
    return item.$type === "Blob"
      ? new Blob([Uint8Array.from(item.values)])
      : window[item.$type].from(item.values);
  });
  const opening = indexedDB.open("espalier", version);
  opening.onupgradeneeded = () => {
    for (const [name, values] of Object.entries(stores)) {
      const store = opening.result.createObjectStore(name);
      for (const [key, value] of Object.entries(values)) store.put(value, key);
    }
  };
}

test("what version 1 stored opens whole: a project, an edited link and an interrupted run", async () => {
  const dump = JSON.stringify(String(gunzipSync(fixture("storage-1.json.gz"))));
  const page = await open(url, { prepare: `(${restore})(${dump})` });
  await page.getByRole("link", { name: "stored" }).click();
  await see(page, "Explained by no topic");
  await toTree(page);
  await page.locator('[data-topic="1"]').click();
  await type(page, "Topic name", "Named since");
  await see(page, "Saved in this browser");
  await page.reload();
  const rows = csvParse(String(await exported(page, /^Table of topics/)));
  expect(rows.columns.indexOf("shown_10")).toBeLessThan(rows.columns.indexOf("word_1"));
  expect(rows.slice(0, 3)).toMatchObject([
    { name: "Named since", share: expect.stringMatching(/^0\.\d/) },
    { name: "Stored name", note: "Stored note" },
    { hidden: "1" },
  ]);

  await button(page, "Espalier").click();
  await page.getByRole("link", { name: "linked" }).click();
  await toTree(page);
  await page.locator(".tree .label", { hasText: "Stored name" }).waitFor();
  expect(await page.locator(".node").count()).toBe(rows.length - 1);

  await button(page, "Espalier").click();
  await button(page, "Resume").click();
  await see(page, "Explained by no topic");
  expect(await page.getByLabel("Project name").inputValue()).toBe("interrupted");
});
