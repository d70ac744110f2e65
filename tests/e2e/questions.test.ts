import { pathToFileURL } from "node:url";
import { csvParse, randomLcg, range } from "d3";
import { expect, test } from "vitest";
import {
  browse,
  button,
  downloaded,
  drop,
  exported,
  SAVED,
  see,
  serve,
  type,
  view,
} from "../support/browser.ts";
import { plantedTexts, scratch, THEMES } from "../support/corpus.ts";

const { url } = await serve();
const open = await browse();
const path = scratch();

async function reports(options?) {
  const page = await open(url, options);
  await drop(page, SAVED);
  await page.waitForSelector(".overview .quote q");
  return page;
}

const passing = async (page) =>
  Number.parseInt(await page.locator(".conditions output").innerText(), 10);

const inView = (page, selector) =>
  page
    .locator(selector)
    .first()
    .evaluate((element) => {
      const { top } = element.getBoundingClientRect();
      return top >= -1 && top < innerHeight / 2;
    });

test("one filter holds for the views, the exports and a reload, and starts a new project", async () => {
  const page = await reports();
  const before = await page.locator(".overview ul").innerText();
  await button(page, "Filter").click();
  await type(page, "year from", "1940");
  await button(page, "desk: Any").click();
  await page.getByLabel(/^rural/).check();
  await page.keyboard.press("Escape");
  await type(page, "With the words", "wheat");
  await see(page, "with “wheat”");
  const count = await passing(page);
  await page.reload();
  await see(page, `in ${count} documents`);
  expect(await page.locator(".overview ul").innerText()).not.toBe(before);
  const rows = csvParse(String(await exported(page, /^Documents' shares of topics/)));
  expect(rows.map(({ year, desk }) => year >= 1940 && desk)).toEqual(Array(count).fill("rural"));
  await view(page, "Documents");
  await see(page, `${count} documents. Select a topic`);

  await page.goto(page.url().replace("containing=wheat", "containing=unheard"));
  await see(page, "No document passes the filter");
  await page.goBack();
  await button(page, "Learn from only these").click();
  await button(page, "Learn").click();
  await see(page, new RegExp(`in ${count} documents$`));
  expect([
    await page.getByLabel("Project name").inputValue(),
    page.url().includes("where="),
  ]).toEqual([expect.stringContaining("desk is rural"), false]);
});

test("a cell of the cross-table leads to its documents, and two periods go into the report", async () => {
  const page = await reports();
  await view(page, "Metadata");
  await see(page, "All topics, by year");
  await button(page, "Cross-table").click();
  await page.getByLabel("Metadata column").selectOption("desk");
  const cell = page.locator(".cross td button").first();
  const count = Number(await cell.innerText());
  await cell.click();
  expect([
    await passing(page),
    await page.locator(".virtual li").first().getAttribute("aria-setsize"),
  ]).toEqual([count, String(count)]);

  await button(page, "Show all").click();
  await view(page, "Metadata");
  await page.getByLabel("Metadata column").selectOption("year");
  await button(page, "What differs, other things being equal?").click();
  await page.getByLabel("Against", { exact: true }).selectOption("");
  await page.getByLabel("Group", { exact: true }).selectOption("1940");
  await page.getByLabel("Group, up to").selectOption("1944");
  const figure = page.getByRole("img", { name: /^year: 1940 to 1944 against the rest/ });
  expect(await figure.locator("g.active title").first().textContent()).toMatch(
    /war|army|soldiers|battle|enemy|victory|troops|siege|fleet|cannon|First/,
  );

  await button(page, "Export").click();
  await page.getByRole("button", { name: /^Report…/ }).click();

  await page.getByRole("region", { name: "year: 1940 to 1944 against the rest" }).waitFor();
});

test("any word is seen in its contexts, and a topic in its borderline documents", async () => {
  const page = await reports();
  await type(page, "Search words and topics", "and the wheat");
  await see(page, "not one of the model's words");
  await page.locator(".context").first().click();
  expect(await page.locator(".prose mark").first().innerText()).toBe("and the wheat");
  await page.locator(".overview .cover", { hasText: "First <topic>" }).click();
  const shares = async () =>
    (await page.locator(".document .aside").allInnerTexts()).map(Number.parseFloat);
  const best = await shares();
  await button(page, "Borderline").click();
  await see(page, /^Next: /);
  const [closest] = await shares();
  const rival = /([\d.]+)%$/.exec(await page.locator(".rival").first().innerText())[1];
  expect([closest < best[0], closest - rival < 3]).toEqual([true, true]);
});

test("the map works in a shared page, on the sender's zoom, and a dot leads to its document", async () => {
  const sender = await reports();
  await view(sender, "Documents");
  await button(sender, "Map").click();
  await button(sender, "Zoom in").click();
  const picture = async (page) => {
    await page.waitForSelector(".map .label");
    await page.evaluate(() => new Promise(requestAnimationFrame));
    return page
      .locator(".map .label")
      .evaluateAll((all) =>
        all.map((label) => [label.textContent, Math.round(label.getAttribute("x") / 5)]),
      );
  };
  await sender.waitForURL(/zoom=map/);
  await button(sender, "Share").click();
  await sender.getByLabel("Title", { exact: true }).fill("A map");
  await sender.getByLabel("Introduction", { exact: true }).fill("Look at <b>the war</b>.");
  const html = await downloaded(sender, () => button(sender, "Save as a web page").click());
  const page = await open(pathToFileURL(path("map.html", html)).href, { offline: true });
  expect([
    await page.locator("h1").innerText(),
    await page.locator(".introduction").innerText(),
  ]).toEqual(["A map", "Look at <b>the war</b>."]);
  await button(page, "Close the introduction").click();
  await expect.poll(() => picture(page)).toEqual(await picture(sender));
  await button(page, "Fit all in view").click();
  await button(page, "List").click();
  // One whose dot lies under no theme's name, which would take the click.
  await page.locator(".entry").nth(2).click();
  const name = await page.locator(".subject").innerText();
  await button(page, "Map").click();
  const { x, y, width } = await page.locator(".map circle").boundingBox();
  await page.keyboard.press("Escape");
  await page.mouse.click(x + width / 2, y + width / 2);
  await page.waitForURL(/doc=\d/);
  const chosen = await page.locator(".map circle").boundingBox();
  expect([name, Math.hypot(chosen.x - x, chosen.y - y) < 3]).toEqual([
    expect.stringMatching(/^report-/),
    true,
  ]);
});

test("the outline folds the tree by keyboard, Back and reload keep that, and the mask follows the search", async () => {
  const page = await reports();
  await view(page, "Tree");
  await page.waitForSelector(".tree .node");
  const circles = () => page.locator(".tree .node").count();
  const all = await circles();
  await page.locator("[role=treeitem][aria-expanded=true]").first().press("ArrowLeft");
  await expect.poll(circles).toBeLessThan(all);
  const folded = await circles();
  await page.keyboard.press("ArrowDown");
  const item = await page.locator("[role=treeitem]:focus .grow").innerText();
  await page.keyboard.press("Enter");
  expect(await page.locator(".subject").innerText()).toBe(item);
  await page.keyboard.press("Escape");
  expect(await page.locator("[role=treeitem]:focus .grow").innerText()).toBe(item);
  await view(page, "Words");
  await page.goBack();
  await expect.poll(circles).toBe(folded);
  await page.reload();
  await expect.poll(circles).toBe(folded);

  await button(page, "Present").click();
  await page.waitForSelector(".present .tree .label");
  expect(await page.locator(".inspector, .tasks").count()).toBe(0);
  await page.keyboard.press("Escape");

  await view(page, "Mask");
  for (const word of ["wheat", "lighthouse", "army"]) {
    await button(page, "Zoom in").click();
    await type(page, "Search words and topics", word);
    await button(page, "Zoom in").click();
    await page.locator(".mask text.strong[transform]", { hasText: word }).waitFor();
  }
  await type(page, "Search words and topics", "wheat");
  await type(page, "Search words and topics", "zeppelin");
  await page.waitForURL(({ hash }) => hash.includes("zeppelin") && !hash.includes("zoom="));
});

test("the list of documents is one stop for Tab, and arrows move within it", async () => {
  const page = await reports();
  await view(page, "Documents");
  const row = () => page.evaluate(() => document.activeElement.closest("li")?.ariaPosInSet);
  await page.locator(".entry").first().press("ArrowDown");
  await expect.poll(row).toBe("2");
  await page.keyboard.press("End");
  await expect
    .poll(row)
    .toBe(await page.locator(".virtual li").first().getAttribute("aria-setsize"));
  await page.keyboard.press("Home");
  await expect.poll(row).toBe("1");
  await page.keyboard.press("Enter");
  await page.waitForSelector(".prose");
  await page.keyboard.press("Tab");
  expect(await page.evaluate(() => Boolean(document.activeElement.closest(".inspector")))).toBe(
    true,
  );
});

test("on a phone, what a tap opens is brought on screen", async () => {
  const page = await reports({ viewport: { width: 390, height: 844 }, hasTouch: true });
  await page.locator(".overview .cover").last().tap();
  await expect.poll(() => inView(page, ".subject")).toBe(true);
  await button(page, "Open chart").tap();
  await expect.poll(() => inView(page, ".stage .plot")).toBe(true);
  await page.getByLabel("Search words and topics").fill("army");
  await page.getByRole("option", { name: /^army/ }).first().tap();
  await expect.poll(() => inView(page, ".subject")).toBe(true);
});

test("one file of paragraphs is one new text, unless it is to be read otherwise", async () => {
  const page = await reports();
  await view(page, "New text");
  await drop(page, { "speech.html": "<!doctype html><p>The army and its soldiers met the enemy." });
  await see(page, /From \d words that the model knows/);
  await type(page, "Search words and topics", "wheat|army");
  await see(page, /It is in \d+ documents/);
  await view(page, "New text");
  await drop(page, {
    "speech.txt": plantedTexts(12)
      .map(({ text }) => text)
      .join("\n\n"),
  });
  await see(page, /From \d\d+ words that the model knows/);
  expect(await page.locator(".shelf").count()).toBe(0);
  await page.getByLabel("Read as").selectOption("paragraphs");
  await expect
    .poll(() => page.locator(".shelf li").first().getAttribute("aria-setsize"))
    .toBe("12");
});

test("texts with no structure get an Overview that says so", async () => {
  const random = randomLcg(0.7);
  const words = THEMES.flat();
  const line = () =>
    range(30)
      .map(() => words[Math.floor(random() * words.length)])
      .join(" ");
  const page = await open(url);
  await drop(page, { "noise.txt": range(300).map(line).join("\n") });
  await button(page, "Learn").click();
  await see(page, "No topics were found in 300 documents");
  expect(await page.locator(".overview .warning").innerText()).toContain("no structure");
});
