import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { openSaved } from "../../web/saved/file.ts";
import {
  browse,
  button,
  downloaded,
  drop,
  learn,
  openSavedFixture,
  SAVED,
  see,
  serve,
  startLearning,
  type,
  view,
  visit,
} from "../support/browser.ts";
import { asCsv, plantedTexts, scratch } from "../support/corpus.ts";

const path = scratch();
cpSync("dist", path("some/where"), { recursive: true });
symlinkSync(path("some/where"), path("espalier"));
mkdirSync(path("models"));
path("models/letters.espalier", SAVED["reports.espalier"]);
const { url } = await serve();
const [bare, doomed] = [await serve(path(""), {}), await serve(path(""), {})];
const open = await browse();
const TEXTS = { "reports.csv": asCsv(plantedTexts(300)) };

async function share(page, untick = []) {
  await button(page, "Share").click();
  for (const label of untick) await page.getByLabel(label).uncheck();
  return downloaded(page, () => button(page, "Save as a web page").click());
}

test("a shared page opens offline on the selection, lacks what was left out, and goes back into the app", async () => {
  const sender = await open(url);
  await openSavedFixture(sender);
  await sender.locator('[data-topic="2"]').click();
  await type(sender, "Topic name", "Sent along");
  const html = await share(sender, ["Full texts", "Titles and ids"]);
  const { corpus } = await openSaved({ name: "page", blob: new Blob([html]) });
  expect([
    corpus.texts,
    corpus.counts.ids.length,
    corpus.documentIds[0],
    corpus.metadata.length,
  ]).toEqual([null, 0, "1", 2]);

  const receiver = await open(pathToFileURL(path("shared.html", html)).href, { offline: true });
  await receiver.locator(".tree .label", { hasText: "Sent along" }).waitFor();
  const editing = () =>
    Promise.all(
      [
        receiver.getByLabel("Topic name"),
        button(receiver, "Names"),
        button(receiver, "Belief networks"),
      ].map((one) => one.isVisible()),
    );
  expect(await editing()).toEqual([false, false, false]);
  await button(receiver, "Edit a copy").click();
  await expect.poll(editing).toEqual([true, true, false]);
  expect(await receiver.getByLabel("Topic name").inputValue()).toBe("Sent along");
  await button(receiver, "Espalier").click();
  await receiver.reload();
  await receiver.getByRole("link", { name: "Reports" }).click();
  await see(receiver, "Sent along");
  const app = await open(url);
  await drop(app, { "shared.html": html });
  await see(app, "Sent along");

  const cut = await open(pathToFileURL(path("cut.html", html.subarray(0, 500_000))).href);
  await see(cut, "the file was cut short");
});

test("a shared page keeps a search, opens at its top on a phone, and comes back as its reader left it", async () => {
  const sender = await open(url);
  await openSavedFixture(sender);
  await visit(sender, { view: "documents", topic: 2 });
  await sender.getByLabel("Search the documents").fill("wheat");
  const file = pathToFileURL(path("searched.html", await share(sender))).href;
  const reader = await open(file, { viewport: { width: 390, height: 844 } });
  expect(await reader.getByLabel("Search the documents").inputValue()).toBe("wheat");
  expect(await reader.evaluate(() => scrollY)).toBe(0);
  await button(reader, "Edit a copy").click();
  await type(reader, "Topic name", "Mine now");
  await reader.getByText("Your copy, saved in this browser").waitFor({ state: "attached" });
  const again = await open(file, { context: reader.context() });
  await see(again, "This is your copy");
  await visit(again, { topic: 2 });
  expect(await again.getByLabel("Topic name").inputValue()).toBe("Mine now");
});

test("the single file opens its example, learns and shares from file:// with no network", async () => {
  const page = await open(pathToFileURL(resolve("dist/espalier.html")).href, { offline: true });
  await see(page, "SIMD, one thread");
  const data = { items: [], files: [resolve("tests/support")], dragOperationsMask: 1 };
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  await see(page, /Press “Choose a folder”|Check what was read/);
  await page.getByRole("link", { name: /State of the Union/ }).click();
  await button(page, "Tree").click();
  const example = new Blob([readFileSync("dist/examples/union-modern.espalier")]);
  const { ids } = (await openSaved({ name: "example", blob: example })).fit.model;
  await expect
    .poll(() => page.locator(".tree [data-topic]").count())
    .toBeGreaterThanOrEqual(ids.length);
  await learn(page, TEXTS);
  const html = await share(page);
  expect(html.length).toBeLessThan(1.2e6);
  const passedOn = await open(pathToFileURL(path("again.html", html)).href, { offline: true });
  await view(passedOn, "Overview");
  await see(passedOn, "300 documents");
});

test("a link carries the tree and names, and a hosted file opens for an iframe", async () => {
  const sender = await open(url);
  await openSavedFixture(sender);
  await button(sender, "Share").click();
  await expect
    .poll(() => sender.getByLabel("Link", { exact: true }).inputValue())
    .toContain("#model=3.");
  const receiver = await open(await sender.getByLabel("Link", { exact: true }).inputValue());
  await see(receiver, "First <topic>");

  const [snippet] = /<iframe.*/.exec(readFileSync("docs/sharing.md", "utf8"));
  const narrow = snippet.replace("embed=1", "embed=1&topic=2").replace("1100", "500");
  path("host.html", `<link rel="icon" href="data:,"><div style="height: 200vh"></div>${narrow}`);
  const host = await open(`${bare.url}host.html`);
  const frame = host.frameLocator("iframe");
  await see(frame, "First <topic>");
  expect(await host.evaluate(() => scrollY)).toBe(0);
  expect(await frame.getByRole("button", { name: /^(Espalier|Export|Share)$/ }).count()).toBe(0);
  await see(
    await open(`${url}#open=${bare.url}models/letters.espalier`),
    "only a file on the same site",
  );
});

test("under a sub-path of a server with no headers, threads run, and go on with the server gone", async () => {
  const page = await open(`${doomed.url}some/where/?threads=2`);
  await see(page, "SIMD, 2 threads");
  doomed.server.close();
  doomed.server.closeAllConnections();
  await page.reload();
  await learn(page, TEXTS);
  await view(page, "Fit");
  await see(page, "SIMD, 2 threads");
  await page.goto(`${doomed.url}some/where/?threads=2#example=union-early`);
  await see(page, "Explained by no topic");
  const { installabilityErrors } = await (await page.context().newCDPSession(page)).send(
    "Page.getInstallabilityErrors",
  );
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});

test("on a first visit, the message for a cut-off link is not reloaded away", async () => {
  const page = await open(`${bare.url}some/where/#model=2.AAAA`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.waitForTimeout(300);
  expect(await page.getByRole("alert").innerText()).toMatch("damaged or cut short");
});

test("where shared memory is refused, it learns on one thread", async () => {
  cpSync("dist", path("stingy"), { recursive: true });
  const engine = readdirSync("dist").find((name) => name.startsWith("engine-"));
  const refusal = "\nWebAssembly.Memory = function () { throw new RangeError('Out of memory'); };";
  appendFileSync(path(`stingy/${engine}/threads.js`), refusal);
  const page = await open(`${bare.url}stingy/?threads=2`);
  await see(page, "SIMD, 2 threads");
  await learn(page, TEXTS, { Epochs: 3 });
  await button(page, "Espalier").click();
  await see(page, "SIMD, one thread");
});

test("every script has the ending that a stock server knows", () => {
  const endings = readdirSync("dist", { recursive: true }).flatMap(
    (name) => /\.\w+$/.exec(name) ?? [],
  );
  expect(endings).toContain(".js");
  expect(endings).not.toContain(".mjs");
});

test("an update waits, and does not interrupt a run", async () => {
  const page = await open(`${bare.url}some/where/?threads=2`);
  await see(page, "SIMD, 2 threads");
  await startLearning(page, { "reports.csv": asCsv(plantedTexts(3000)) }, { Epochs: 500 });
  appendFileSync(path("some/where/sw.js"), "\n// A new version.");
  await page.evaluate(async () => {
    window.sameLoad = true;
    await (await navigator.serviceWorker.ready).update();
  });
  await page.waitForSelector(".workspace");
  await expect
    .poll(() =>
      page.evaluate(
        async () => window.sameLoad && (await navigator.serviceWorker.ready).waiting !== null,
      ),
    )
    .toBe(true);
});

test("the first screen and a shared page do not grow, and every form has a strict policy", () => {
  const index = readFileSync("dist/index.html", "utf8");
  const first = Array.from(index.matchAll(/"([\w-]+\.(?:js|css))"/g), ([, name]) => name);
  expect(
    first.reduce((sum, name) => sum + gzipSync(readFileSync(`dist/${name}`)).length, 0),
  ).toBeLessThanOrEqual(95_668);
  expect(statSync("dist/viewer.html").size).toBeLessThanOrEqual(1_136_131);
  expect(statSync("dist/espalier.html").size).toBeLessThanOrEqual(13e6);
  for (const name of ["index.html", "viewer.html", "espalier.html"]) {
    const [, policy] = /Content-Security-Policy" content="([^"]*)/.exec(
      readFileSync(`dist/${name}`, "utf8"),
    );
    expect(policy).toContain("default-src 'none'");
    expect(policy).not.toMatch(/'unsafe-|\*|https?:/);
  }
});
