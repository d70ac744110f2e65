import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { csvParse } from "d3";
import { expect, test } from "vitest";
import {
  browse,
  button,
  downloaded,
  drop,
  exported,
  learn,
  openSavedFixture,
  see,
  serve,
  startLearning,
  type,
  view,
} from "../support/browser.ts";
import { asCsv, HOSTILE, hostileMatrix, plantedTexts } from "../support/corpus.ts";

const { url } = await serve();
const open = await browse();
const TEXTS = { "reports.csv": asCsv(plantedTexts(900)) };
const inspector = (page) => page.locator(".inspector").innerText();

/** Keeps the page's workers, so that a test can ask one how many threads have worked. */
function keepWorkers() {
  window.workers = [];
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      window.workers.push(this);
    }
  };
}

test("from a gzipped matrix to the tree on several threads, with hostile words kept as text", async () => {
  const page = await open(`${url}?threads=3`, { prepare: keepWorkers });
  await see(page, "SIMD, 3 threads");
  const files = hostileMatrix(900);
  await startLearning(
    page,
    { ...files, "counts.mtx": gzipSync(files["counts.mtx"]) },
    { Epochs: 1000 },
  );
  await see(page, "topics found");
  await page.waitForSelector(".overview");
  const used = await page.evaluate(
    () =>
      new Promise((resolve) => {
        const engine = window.workers.at(-1);
        engine.addEventListener(
          "message",
          ({ data }) => data.id === "usage" && resolve(data.value.result.threadsUsed),
        );
        engine.postMessage({
          id: "usage",
          type: "APPLY",
          path: ["run"],
          argumentList: [0, "usage", null].map((value) => ({ type: "RAW", value })),
        });
      }),
  );
  expect(used).toBeGreaterThan(1);

  await type(page, "Search words and topics", "onerror");
  await page.locator(".bars .row").first().click();
  expect(await inspector(page)).toContain("<b>secret title");
  await type(page, "Topic name", HOSTILE[2]);
  for (const name of ["Overview", "Words", "Mask", "Documents", "Tree"]) {
    await view(page, name);
    expect(
      await page.locator("#app img, #app script, #app b:text-is('secret title 1')").count(),
    ).toBe(0);
  }
  await page.getByRole("button", { name: /^Save figure: Topics of/ }).click();
  const svg = String(await downloaded(page, () => button(page, "SVG, for a paper").click()));
  expect([svg.includes("&lt;/script&gt;"), svg.includes("<script")]).toEqual([true, false]);
  expect(String(await exported(page, /^Table of topics/))).toContain("'=1+1");
});

test("find the topic about war, name it, see its years, read its top text and export the chart", async () => {
  const page = await open(url);
  await learn(page, TEXTS);
  await type(page, "Search words and topics", "soldiers");
  await expect.poll(() => page.locator(".node[opacity='0.16']").count()).toBeGreaterThan(2);
  await page.locator(".bars .row").first().click();
  await type(page, "Topic name", "War");
  await page.locator(".tree .label", { hasText: /^War$/ }).waitFor();
  expect(await inspector(page)).toMatch(/Highest in 194[0-4].*194[0-4].*194[0-4]/);

  await page.locator(".row.document").first().click();
  await expect.poll(() => page.locator(".prose mark").allInnerTexts()).toContain("army");
  await page.goBack();
  await button(page, "Open chart").click();
  await page.getByRole("button", { name: /^Save figure: War, by year/ }).click();
  const png = await downloaded(page, () => button(page, "PNG, for slides").click());
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16) > 2000]).toEqual(["PNG", true]);

  await page.getByLabel("Metadata column").selectOption("desk");
  await button(page, "What differs, other things being equal?").click();
  await page.getByLabel("Group", { exact: true }).selectOption("rural");
  expect(
    await page
      .getByRole("img", { name: /^desk: rural against city/ })
      .locator("g.active")
      .first()
      .textContent(),
  ).toMatch(/farm|wheat|harvest|cattle|soil|plough|barn|crops|orchard|meadow/);

  await view(page, "New text");
  await page
    .getByLabel("A new text")
    .fill("The army, its soldiers and the enemy met in battle; troops won the siege, a victory.");
  await button(page, "Find its topics").click();
  expect(await page.locator(".columns .row").first().innerText()).toContain("War");
});

test("the keyboard moves about the tree, hiding is undone, and sorting keeps a topic's number", async () => {
  const page = await open(url);
  await openSavedFixture(page);
  const nodes = () => page.locator(".node").count();
  const all = await nodes();
  await page.locator(".tree").press("ArrowRight");
  const [, id] = /topic=(\d+)/.exec(page.url());
  await button(page, "Hide").click();
  await expect.poll(nodes).toBe(all - 1);
  await page.keyboard.press("Control+z");
  await expect.poll(nodes).toBe(all);
  await view(page, "Words");
  await button(page, "Main in").click();
  const chosen = async () => (await page.locator("tr.selected td").first().innerText()).trim();
  expect(await chosen()).toBe(id);
  const ids = await page.locator("tbody td:first-child").allInnerTexts();
  await page.locator("tbody .cover").first().press("ArrowDown");
  await expect.poll(chosen).toBe(ids[1].trim());
  await button(page, "Mask").click();
  const { x, y } = await page.locator("canvas").boundingBox();
  await page.mouse.move(x + 3, y + 3);
  await see(page, "One of this topic's own words");
});

test("a broken file names its line and leaves the open model; weights can be read as presence", async () => {
  const page = await open(url);
  await openSavedFixture(page);
  await drop(page, { "w.csv": "id,a,b\nx,1,0\ny,0.5,2\n" });
  expect(await page.getByRole("alert").innerText()).toContain("w.csv, line 3");
  expect(await page.locator(".node").count()).toBeGreaterThan(0);
  await button(page, "Read as…").click();
  await button(page, "One text a line").click();
  await see(page, "y,0.5,2");
  await drop(page, { "w.csv": "id,a,b\nx,1,0\ny,0.5,2\n" });
  await button(page, "Presence only").click();
  await page.getByLabel("Rows are").selectOption("words");
  await expect.poll(() => page.locator(".preview td").first().innerText()).toBe("a");
});

test("Stop keeps a model, and a dropped word is gone on learning again", async () => {
  const page = await open(url);
  await startLearning(page, { "reports.csv": asCsv(plantedTexts(4000)) }, { Epochs: 1000 });
  await see(page, "topics found");
  await button(page, "Stop").click();
  await see(page, "stopped early");
  await see(page, "Explained by no topic");
  const links = csvParse(String(await exported(page, /^Links/)));
  expect(links.map(({ correlation }) => Math.abs(correlation) > 0)).toEqual(links.map(() => true));
  await type(page, "Search words and topics", "wheat");
  await button(page, "Drop everywhere").click();
  await page.getByRole("region", { name: "What changed" }).waitFor();
  await page.keyboard.press("Escape");
  await view(page, "Fit");
  await see(page, "perplexity");
  const { vocabulary } = JSON.parse(await exported(page, /^Parameters/));
  expect([vocabulary.includes("wheat"), vocabulary.includes("farm")]).toEqual([false, true]);
});

test("a model of one topic draws in every view, with no NaN", async () => {
  const page = await open(url);
  await learn(page, TEXTS, { Levels: 8, Epochs: 2 });
  await page.locator(".node").click();
  expect(await page.locator(".node").count()).toBe(1);
  for (const name of [
    "Overview",
    "Words",
    "Mask",
    "Documents",
    "Metadata",
    "Links",
    "Weights",
    "Tree",
  ]) {
    await view(page, name);
    expect(await page.locator("#app").innerHTML()).not.toMatch(/NaN|Infinity|undefined/);
  }
});

test("Compare runs the baselines, with test documents and word vectors", async () => {
  const page = await open(url);
  await openSavedFixture(page);
  await view(page, "Compare models");
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.setInputFiles("input[name=test]", file("test.csv", asCsv(plantedTexts(40, 0.9))));
  await button(page, "test.csv").waitFor();
  await page.setInputFiles(
    "input[name=vectors]",
    file("v.txt", "war 1 0\narmy 1 1\nsoldiers 0 1\nbattle 1 2"),
  );
  await page.getByLabel(/^RS\* /).check();
  await page.getByLabel(/^RS\+ Pruned/).check();
  await button(page, "Run the comparison").click();
  await page.getByRole("rowheader", { name: "RS+ Pruned" }).waitFor();
  expect(await page.locator(".figures").innerText()).toMatch(
    /Test.*Interpretability.*SBM-SFC.*RS\*.*Unigram/s,
  );
  const unitsOf = (name) =>
    page
      .locator(".figures tr", { has: page.getByRole("rowheader", { name, exact: true }) })
      .locator("td:nth-last-child(3)")
      .innerText();
  expect(await unitsOf("RS+")).toBe(await unitsOf("SBM-SFC"));
  await see(page, "by its number of units");
});

test.each(["light", "dark"])(
  "axe finds no serious fault in %s colours, and a phone needs no sideways scrolling",
  async (colorScheme) => {
    const page = await open(url, { colorScheme });
    const audit = async (ready) => {
      await page.waitForSelector(ready);
      await page.evaluate(readFileSync("node_modules/axe-core/axe.min.js", "utf8"));
      const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
      expect(
        violations
          .filter(({ impact }) => /serious|critical/.test(impact))
          .map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      ).toEqual([]);
      await page.setViewportSize({ width: 390, height: 800 });
      await expect
        .poll(() => page.evaluate(() => document.documentElement.scrollWidth), {
          message: ready,
          timeout: 3000,
        })
        .toBe(390);
      await page.setViewportSize({ width: 1280, height: 800 });
    };
    await audit(".drop");
    await drop(page, TEXTS);
    await page.locator("summary", { hasText: "Vocabulary" }).click();
    await audit(".word-row");
    await openSavedFixture(page);
    await audit(".tree");
    await page.locator(".node").first().click();
    for (const [name, ready] of Object.entries({
      Words: ".topics",
      Mask: ".mask",
      Documents: ".entry",
      Metadata: ".answer .plot svg",
      "New text": "textarea",
      "Compare models": ".choices",
      Overview: ".quote q",
    })) {
      await view(page, name);
      await audit(ready);
    }
    await button(page, "Filter").click();
    await view(page, "Metadata");
    for (const [name, ready] of Object.entries({
      "What differs, other things being equal?": ".sides",
      "Cross-table": ".cross",
      Share: "dialog",
    })) {
      await button(page, name).click();
      await audit(ready);
    }
    await page.goto(`${url}#example=digits`);
    await audit(".unit");
  },
);
