// After a build, `node tools/pictures.mjs` renews the guide's pictures from the shipped examples.

import { join } from "node:path";
import { serveFolder } from "../build/node/internals.js";
import { launchChromium } from "./setup/browser.mjs";
import { ROOT } from "./setup/shell.mjs";

const server = await serveFolder(join(ROOT, "dist"), 0);
const browser = await launchChromium();
try {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    serviceWorkers: "block",
  });
  page.setDefaultTimeout(90_000);
  const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
  const enter = async (label, text) => {
    await page.getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press("Enter");
  };
  const take = async (name, ready) => {
    await page.waitForSelector(ready);
    await page.mouse.move(640, 10);
    await page.screenshot({ path: join(ROOT, `docs/images/${name}.png`) });
  };

  const home = `http://127.0.0.1:${server.address().port}/`;
  await page.goto(`${home}#example=union-modern`);
  await take("overview", ".quote q");
  await press("Tree");
  await take("tree", ".tree .label");
  await press("Mask");
  await take("mask", ".mask .word");
  await enter("Search words and topics", "war");
  await page.locator(".bars .row").first().click();
  await press("Read");
  await page.locator(".entry").first().click();
  await take("document", ".prose mark");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await press("Compare");
  await press("What differs, other things being equal?");
  await take("compare", ".scroll g.active");

  await page.goto(`${home}#example=digits&view=complete`);
  await page.reload();
  await take("reconstruct", "text=Error on the hidden pixels");
} finally {
  await browser.close();
  server.close();
}
