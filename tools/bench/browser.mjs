import { cpSync, existsSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { max } from "d3";
import { open } from "../../build/node/api.js";
import { serveFolder } from "../../build/node/internals.js";
import { engineFile } from "../build/site.mjs";
import { launchChromium } from "../setup/browser.mjs";
import { ROOT } from "../setup/shell.mjs";
import { peakMegabytes, SCRATCH } from "./common.mjs";

/** The site, with the binary without SIMD added where it has been built. */
function site() {
  const folder = join(SCRATCH, "site");
  rmSync(folder, { recursive: true, force: true });
  cpSync(join(ROOT, "dist"), folder, { recursive: true });
  const engine = readdirSync(folder).find((name) => name.startsWith("engine-"));
  for (const file of ["scalar.mjs", "scalar.wasm"]) {
    if (!existsSync(join(ROOT, "build/engine", file))) continue;
    const [name, content] = engineFile(file);
    writeFileSync(join(folder, engine, name), content);
  }
  return folder;
}

/** The peak resident memory of the tab's process, with its workers. Linux only. */
async function tabMegabytes(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send(
    "SystemInfo.getProcessInfo",
  );
  const peaks = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => peakMegabytes(id) ?? 0);
  return Math.max(...peaks) || undefined;
}

/** In the page: the slowest view's median time from a selection to the next frame, in milliseconds. */
async function timeSelections() {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const place = new URLSearchParams(location.hash.slice(1));
  const select = async (view, topic) => {
    place.set("view", view);
    place.set("topic", topic);
    const start = performance.now();
    await new Promise((resolve) => {
      addEventListener("hashchange", resolve, { once: true });
      location.hash = place;
    });
    await frame();
    return performance.now() - start;
  };
  const medians = [];
  for (const view of ["overview", "tree", "topics", "mask", "documents", "metadata"]) {
    const times = [];
    for (let topic = 1; topic <= 11; topic++) times.push(await select(view, topic));
    medians.push(times.sort((a, b) => a - b)[5]);
  }
  return Math.max(...medians);
}

/**
 * In the page: presses Learn, and gives the seconds to the first words and to the workspace. It
 * waits without polling, which would make the page draw on a core that the engine could use.
 */
async function learn() {
  const start = performance.mark("learn").startTime;
  const appears = (selector) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - start) / 1000)));
      });
      observer.observe(document.body, { childList: true, subtree: true });
    });
  const moments = Promise.all([appears(".tree .label"), appears(".workspace")]);
  setTimeout(() => document.querySelector(".launch .primary").click());
  const [firstWords, learned] = await moments;
  return { firstWords, learned };
}

/** The longest task, in milliseconds, that a trace shows on the page's main thread after Learn. */
function longestIn(trace) {
  const { traceEvents } = JSON.parse(trace);
  const { pid, tid, ts } = traceEvents.find(({ name }) => name === "learn");
  const tasks = traceEvents.filter(
    (event) => event.name === "RunTask" && event.pid === pid && event.tid === tid && event.ts >= ts,
  );
  return max(tasks, ({ dur }) => dur) / 1000;
}

/**
 * The whole job in a Chromium tab, driven as a user would. `train` may be a folder. `trace` finds the longest task, and slows it.
 * @param {{ train: string, vocab?: string, valid?: string, threads: number, binary?: string, words?: number, trace?: boolean }} job
 */
export async function browserJob({ train, vocab, valid, threads, binary = "", words, trace }) {
  const server = await serveFolder(site(), 0);
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({
      serviceWorkers: "block",
      viewport: { width: 1360, height: 820 },
    });
    page.setDefaultTimeout(3_600_000);
    const button = (name) => page.getByRole("button", { name, exact: true });
    await page.goto(
      `http://127.0.0.1:${server.address().port}/?threads=${threads}&binary=${binary}`,
    );
    const start = performance.now();
    if (statSync(train).isDirectory()) await page.setInputFiles("input[name=folder]", train);
    else await page.setInputFiles("input[name=files]", [train, vocab ?? []].flat());
    await page.waitForFunction(() => document.querySelector(".launch"));
    const read = (performance.now() - start) / 1000;
    if (words) {
      await page.locator("summary", { hasText: "Vocabulary" }).click();
      await page.getByLabel("Words", { exact: true }).fill(String(words));
      await page.keyboard.press("Enter");
      await page
        .locator(".stat", { hasText: "modelled" })
        .getByText(words.toLocaleString("en-US"), { exact: true })
        .waitFor();
    }
    if (valid) {
      await page.getByText("Advanced settings").click();
      await page.setInputFiles("input[name=validation]", valid);
      await button("Remove").waitFor();
    }
    // Nobody presses Learn at once.
    await page.waitForTimeout(1500);
    const estimate = await page.locator(".launch > small").textContent();
    const categories = ["disabled-by-default-devtools.timeline", "blink.user_timing"];
    if (trace) await browser.startTracing(page, { categories });
    const { firstWords, learned } = await page.evaluate(learn);
    await page.getByText("Saved in this browser").or(page.getByText("Not stored")).waitFor();
    const megabytes = await tabMegabytes(browser);
    const longestTask = trace && longestIn(await browser.stopTracing());
    const selection = await page.evaluate(timeSelections);

    await button("Export").click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByText("The whole project").click(),
    ]);
    const project = await open(await download.path());
    return {
      read,
      ...project.fit.seconds,
      total: read + learned,
      megabytes,
      firstWords,
      longestTask,
      selection,
      estimate,
      project,
    };
  } finally {
    await browser.close();
    server.close();
  }
}
