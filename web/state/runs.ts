import { signal } from "@preact/signals";
import type { Saved } from "../saved/schema.ts";
import { adopt, refresh, unsaved } from "./library.ts";
import { confirmThat, problem, report } from "./messages.ts";
import { database, erase, type StoredRun } from "./storage.ts";
import { goTo, place } from "./url.ts";
import { engine, engineVersion, stopWarming } from "./workers.ts";

// What learning topics and learning a network share: one run at a time, which survives a reload.

export interface RunTools {
  signal: AbortSignal;
  resume?: Uint8Array;
  checkpointSeconds: number;
  checkpoint(bytes: Uint8Array): void;
}

export const running = signal<(StoredRun & { started: number; stop(): void }) | null>(null);

async function remember(run: StoredRun, request: unknown): Promise<void> {
  const db = await database();
  await db.put("requests", request, run.id);
  await db.put("runs", run, run.id);
}

/** Carries out a run. `size` is its data's bytes, which spaces its checkpoints. */
export async function conduct(
  run: StoredRun,
  request: unknown,
  size: number,
  work: (tools: RunTools) => Promise<Saved>,
): Promise<void> {
  if (running.value) return;
  const controller = new AbortController();
  const before = place.value.run ? {} : place.value;
  stopWarming();
  problem.value = null;
  running.value = { ...run, started: performance.now(), stop: () => controller.abort() };
  goTo({ run: run.id });

  const perform = async (): Promise<void> => {
    const old = await database()
      .then((db) => db.get("checkpoints", run.id))
      .catch(() => undefined);
    let stored = (old ? Promise.resolve() : remember(run, request)).catch(() =>
      confirmThat("The browser cannot store this run, so it will not survive a reload."),
    );
    const checkpoint = (bytes: Uint8Array): void => {
      stored = stored
        .then(
          async () =>
            void (await (
              await database()
            ).put("checkpoints", { engine: engineVersion, bytes }, run.id)),
        )
        .catch(() => undefined);
    };
    let keep = false;
    try {
      const resume = old?.engine === engineVersion ? old.bytes : undefined;
      const saved = await work({
        signal: controller.signal,
        resume,
        checkpointSeconds: Math.min(20, 1 + size / 1e6),
        checkpoint,
      });
      const adopted = adopt({ ...saved, id: run.id }, { replace: true });
      running.value = null;
      await adopted;
      // If storage refused the result, the run is the only way back to it after a reload.
      keep = unsaved.value.has(run.id);
    } catch (error) {
      report(error);
      goTo(before, { replace: true });
      running.value = null;
    }
    await stored;
    if (!keep) await erase(run.id, ["runs", "requests", "checkpoints"]).catch(() => undefined);
    if (size > 2e7) engine.release();
    await refresh();
  };

  const elsewhere = (): void => {
    running.value = null;
    goTo({}, { replace: true });
    confirmThat("That run is going on in another tab.");
  };
  // A page from a file, or over plain HTTP, has no locks.
  if (!navigator.locks || !location.protocol.startsWith("http")) return perform();
  await navigator.locks.request(`espalier-${run.id}`, { ifAvailable: true }, (lock) =>
    lock ? perform() : elsewhere(),
  );
}
