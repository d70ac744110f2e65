import { chromium } from "playwright-core";
import { chromium as findChromium } from "./toolchain.mjs";

/** The address bar's pop-ups, which each new window loads at twice the cost of a blank page. */
const HIDDEN_PAGES = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI"];
/** Chromium heeds only the last such flag, so this one must repeat what matters in Playwright's. */
const UNSTEADY = [
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsUpgrades",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
];

/** @returns {Promise<import("playwright-core").Browser>} */
export async function launchChromium() {
  const quiet = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    `--disable-features=${[...HIDDEN_PAGES, ...UNSTEADY].join(",")}`,
  ];
  return chromium.launch({ executablePath: await findChromium(), args: quiet });
}
