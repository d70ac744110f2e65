import { chromium } from "playwright-core";
import { chromium as findChromium } from "./toolchain.mjs";

/** @returns {Promise<import("playwright-core").Browser>} */
export async function launchChromium() {
  const quiet = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
  ];
  return chromium.launch({ executablePath: await findChromium(), args: quiet });
}
