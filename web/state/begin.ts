import { goTo, place } from "./address/url.ts";
import { report } from "./messages.ts";
import { tabRun } from "./runs/runs.ts";

// The work that the first screen can begin. Its code is fetched only then.

const intake = () => import("./check/intake.ts");

export function takeFiles(files: { name: string; blob: Blob }[]): void {
  intake().then((loaded) => loaded.takeFiles(files), report);
}

export function resumeRun(id: string): void {
  intake().then((loaded) => loaded.resumeRun(id), report);
}

/** Goes on with this tab's run after a reload. It comes before anything else follows the address. */
export function followRun(): void {
  const id = place.value.run ?? tabRun.get();
  tabRun.set(null);
  if (!id) return;
  goTo({ run: id, space: place.value.space }, { replace: true });
  resumeRun(id);
}
