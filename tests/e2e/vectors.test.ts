import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { shortAnswers } from "../support/answers.ts";
import { browse, button, drop, savedProject, see, serve } from "../support/browser.ts";
import { asCsv } from "../support/corpus.ts";

const { server, url } = await serve();
const open = await browse();
const answers = shortAnswers();
const TEXTS = { "answers.csv": asCsv(answers) };

async function vectorsUsed(page) {
  await button(page, "Learn").click();
  await page.waitForSelector(".overview");
  return (await savedProject(page)).fit.vectors;
}

test("the single file holds the English vectors", async () => {
  const page = await open(pathToFileURL(resolve("dist/espalier.html")).href, { offline: true });
  await drop(page, TEXTS);
  expect(await vectorsUsed(page)).toBe("english");
});

test("word vectors can be dropped beside the texts", async () => {
  const lines = answers.flatMap(({ text, label }) =>
    text
      .match(/\w+/g)
      .map((word) => [word, ...Array.from({ length: 16 }, (_, k) => (k === label ? 1.5 : -0.5))]),
  );
  const page = await open(url);
  await drop(page, TEXTS);
  await see(page, "Check what was read");
  await drop(page, { "own.vec": lines.map((line) => line.join(" ")).join("\n") });
  await see(page, "own.vec");
  expect(await vectorsUsed(page)).toBe("words");
});

test("a few texts in another language are told what to bring", async () => {
  const page = await open(url);
  const backwards = answers.map(({ id, text }) => ({
    id,
    text: `Zq${[...text].reverse().join("")}`,
  }));
  await drop(page, { "answers.csv": asCsv(backwards) });
  await see(page, "drop that file here");
  await button(page, "Learn").click();
  await page.locator(".overview").getByText("Get word vectors for this language").waitFor();
});

test("the site keeps the English vectors for when the server is gone", async () => {
  const page = await open(url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  server.close();
  server.closeAllConnections();
  await page.reload();
  await see(page, "never leave");
  await drop(page, TEXTS);
  expect(await vectorsUsed(page)).toBe("english");
});
