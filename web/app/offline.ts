import { screen } from "../state/address/screen.ts";
import { busy, confirmThat, problem } from "../state/messages.ts";
import { singleFile } from "../state/packaging.ts";

/** Installs the service worker, which keeps the app for offline use and supplies the headers that threads need. */
export function goOffline(): void {
  if (singleFile) return;
  let touched = false;
  for (const type of ["pointerdown", "keydown", "drop", "change"])
    addEventListener(type, () => (touched = true), { capture: true, once: true });
  const register = async (): Promise<void> => {
    const { serviceWorker } = navigator;
    const first = !serviceWorker.controller;
    serviceWorker.addEventListener("controllerchange", () => {
      // Its headers reach a page only on loading. Nothing that the user has begun is interrupted for that.
      const engaged = busy.value || problem.value || ["learn", "check"].includes(screen.value);
      const idle = !touched && !engaged;
      if (first && idle && !crossOriginIsolated && window === top) location.reload();
    });
    const registration = await serviceWorker.register("sw.js");
    if (registration.waiting && !first)
      confirmThat("A new version is ready. It starts once every Espalier tab is closed.");
  };
  // Without it the app still works, online and on one thread.
  register().catch(() => undefined);
}
