import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { csvFormat, csvParse } from "d3";
import { expect, test } from "vitest";
import * as api from "../../web/api.ts";
import {
  browse,
  button,
  downloaded,
  drop,
  savedProject,
  see,
  serve,
  type,
  view,
} from "../support/browser.ts";
import { asCsv, plantedTexts, scratch, THEMES } from "../support/corpus.ts";

const { url } = await serve();
const visit = await browse();
const path = scratch();
const ONE = { threads: 1 };

const TEXTS = plantedTexts(300);
const model = await api.fit(await api.read([path("t.csv", asCsv(TEXTS))]), {
  topics: 6,
  vectors: "none",
  epochs: 10,
  ...ONE,
});
await api.save(model, path("m.espalier"));
const CODEBOOK = "Farming: wheat\n<b>Money</b>: loan, ledger";
const NAMES = ["Farming", "<b>Money</b>"];
const OTHER = THEMES[1][2];
const holding = (word) => TEXTS.filter(({ text }) => text.includes(word)).length;

async function start(address) {
  const page = await visit(address);
  await drop(page, { "m.espalier": readFileSync(path("m.espalier")) });
  await see(page, "Saved in this browser");
  await view(page, "Codes");
  return page;
}

const learned = (page) => page.locator(".code-list[aria-busy=false] .code-row").first().waitFor();

async function countsIn(page) {
  await view(page, "Codebook");
  await learned(page);
  return (await page.locator(".code-row:not(.rest) b").allInnerTexts()).map(Number);
}

/** Codes the document that is shown as its planted themes say, from the keyboard. Gives its id. */
async function codeShown(page) {
  const id = await page.locator(".answering article h2").innerText();
  const { text } = TEXTS.find((one) => one.id === id);
  for (const [i, name] of NAMES.entries()) {
    const has = THEMES[i + 1].filter((word) => text.includes(word)).length > 2;
    if (has !== (await page.getByLabel(name, { exact: true }).isChecked()))
      await page.keyboard.press(String(i + 1));
  }
  await page.keyboard.press("Enter");
  return id;
}

test("codes are written, corrected, checked and handed in, with Undo and through a reload", async () => {
  const page = await start(`${url}?threads=1`);
  await type(page, "Name a new code", "Farming");
  await page.locator(".terms input:focus").waitFor();
  await page.keyboard.type("wheat");
  await see(page, `“wheat” is in ${holding("wheat")} documents.`);
  await page.keyboard.press("Enter");
  await page.getByRole("list", { name: "Offered words" }).getByText(OTHER).waitFor();
  await drop(page, { "codebook.txt": CODEBOOK });
  await see(page, "Imported 2 codes.");
  const first = await countsIn(page);
  expect(first[0]).toBeGreaterThanOrEqual(holding("wheat"));
  await page.locator(".figure").getByText("unchecked").waitFor();
  await button(page, "Quote").click();

  await view(page, "Correct");
  const asked = [];
  for (let turn = 0; turn < 8; turn++) asked.push(await codeShown(page));
  await see(page, "That answer changed the codes of");
  await page.keyboard.press("Control+z");
  await see(page, "7 documents answered");
  expect(await codeShown(page)).toBe(asked[7]);
  const taught = await countsIn(page);
  expect(taught).not.toEqual(first);

  await view(page, "Check");
  await page.getByLabel("Size of the sample").selectOption("50");
  await button(page, "Code 50 blind").click();
  const sample = [];
  for (let turn = 0; turn < 12; turn++) {
    expect(await page.locator(".answering :is(mark, :checked, .tick small)").count()).toBe(0);
    sample.push(await codeShown(page));
  }
  await button(page, "Stop for now").click();
  expect(await countsIn(page)).toEqual(taught);
  await see(page, "Saved in this browser");
  await page.reload();
  await view(page, "Check");
  await button(page, "Code the other 38").waitFor();
  await button(page, "Start as the second coder").waitFor();
  expect(await countsIn(page)).toEqual(taught);

  // The command line, given the same answers, has the same codes and would draw the same sample.
  const saved = await savedProject(page);
  const again = await api.codes({ ...saved, coding: { ...saved.coding, pending: true } }, ONE);
  expect(again.codes.map(({ documents }) => documents)).toEqual(taught);
  expect(await api.review(saved, { sample: 12, ...ONE })).toEqual(sample);
  expect(saved.coding.codes[0].quotations).toHaveLength(1);
  const { estimate, low, high } = again.codes[0];
  await see(page, `about ${estimate} (${low} to ${high})`);

  await type(page, "Add a word or a phrase", OTHER);
  await page.locator(".figure").getByText("stale check").waitFor();
  await learned(page);
  await page.getByRole("button", { name: /^Undo: Add/ }).click();
  await see(page, `about ${estimate} (${low} to ${high})`);

  await view(page, "Hand in");
  const workbook = await downloaded(page, () => button(page, "Save a workbook").click());
  await drop(page, { "coded.xlsx": workbook });
  await see(page, "The sheet holds no answer.");
  const rows = csvParse(String(await downloaded(page, () => button(page, "Save as CSV").click())));
  expect(NAMES.map((name) => rows.filter((row) => row[name] === "1").length)).toEqual(taught);
  rows.find(({ reviewed, Farming }) => reviewed + Farming === "00").Farming = "1";
  await drop(page, { "coded.csv": csvFormat(rows) });
  await see(page, "Took answers for 1 document.");

  await countsIn(page);
  await view(page, "Hand in");
  const next = asCsv(plantedTexts(80, 0.9));
  await drop(page, { "next.csv": next });
  const now = await savedProject(page);
  const of = await api.read([path("next.csv", next)], { model: now });
  const [farming] = (await api.codes(now, { of, ...ONE })).codes;
  await page
    .getByRole("row", { name: /^Farming/ })
    .getByRole("cell", { name: new RegExp(`^${farming.documents} documents`) })
    .waitFor();
});

test("in the single file, a topic becomes a code, and the one codebook guides the topics", async () => {
  const page = await start(String(pathToFileURL("dist/espalier.html")));
  const farming = new RegExp(THEMES[1].join("|"));
  await page.locator(".offered li", { hasText: farming }).getByText("Make a code").first().click();
  await learned(page);
  await type(page, "The code's name", "Farms");
  await button(page, "Guide the topics…").click();
  const box = page.getByLabel("Codebook", { exact: true });
  const line = await box.inputValue();
  expect(THEMES[1]).toEqual(expect.arrayContaining(line.replace("Farms: ", "").split(", ")));
  await box.fill(`${line}\nMoney: loan`);
  await button(page, "Apply").click();
  await page.getByRole("region", { name: "Money", exact: true }).waitFor();
  expect((await countsIn(page))[1]).toBeGreaterThanOrEqual(holding("loan"));
  const { coding, mine } = await savedProject(page);
  expect(coding.vectors).toBe(true);
  expect(coding.codes.map(({ name }) => name)).toEqual(mine.themes.map(({ name }) => name));
});
