import { signal } from "@preact/signals";
import type { Saved } from "../../saved/schema.ts";
import { goTo, place } from "../address/url.ts";
import { clearProblem, confirmThat, report } from "../messages.ts";
import { adopt, enqueue, unsaved } from "../storage/library.ts";
import { holding } from "../storage/locks.ts";
import { database, erase, eraseDraft, type StoredRun } from "../storage/storage.ts";
import { remembered } from "../storage/tab.ts";
import { engine, engineVersion } from "../workers.ts";

// What learning topics and learning a network share: one run at a time, which survives a reload.

export interface RunTools {
  signal: AbortSignal;
  resume?: Uint8Array;
  checkpointSeconds: number;
  checkpoint(bytes: Uint8Array): void;
}

export const running = signal<(StoredRun & { started: number; stop(): void }) | null>(null);

/** The id of this tab's run. The address has it too, but Back takes it from there. */
export const tabRun = remembered<string | null>("run", null);

/** Other numbers of topics are being tried. */
export const searching = signal<{ done: number; count: number; stop(): void } | null>(null);

/** Stores a run unless it is there already, which it is not if storage was cleared meanwhile. */
async function remember(run: StoredRun, request: unknown): Promise<void> {
  const db = await database();
  if (await db.getKey("runs", run.id)) return;
  await db.put("requests", request, run.id);
  await db.put("runs", run, run.id);
}

const forget = (id: string): Promise<void> =>
  enqueue(() => erase(id, ["runs", "requests", "checkpoints"]).catch(() => undefined));

/** Carries out a run. `size` is its data's bytes, which spaces its checkpoints. */
export async function conduct(
  run: StoredRun,
  request: unknown,
  size: number,
  work: (tools: RunTools) => Promise<Saved>,
): Promise<void> {
  if (running.value) return;
  const controller = new AbortController();
  const before = place.value.run ? { space: place.value.space } : place.value;
  clearProblem();
  running.value = { ...run, started: performance.now(), stop: () => controller.abort() };
  tabRun.set(run.id);
  goTo({ run: run.id, space: run.kind === "network" ? "networks" : null });

  const perform = async (): Promise<void> => {
    const db = await database().catch(() => null);
    const [known, old] = await Promise.all([
      db?.getKey("runs", run.id),
      db?.get("checkpoints", run.id),
    ]).catch(() => []);
    /** Something would be lost with it: either no screen holds its documents, or it has got somewhere. */
    let precious = known !== undefined;
    void enqueue(() =>
      remember(run, request).catch(() =>
        confirmThat("The browser cannot store this run, so it will not survive a reload."),
      ),
    );
    const checkpoint = (bytes: Uint8Array): void => {
      precious = true;
      const write = async (): Promise<void> => {
        await remember(run, request);
        await (await database()).put("checkpoints", { engine: engineVersion, bytes }, run.id);
      };
      void enqueue(() => write().catch(() => undefined), { quietly: true });
    };
    try {
      const saved = await work({
        signal: controller.signal,
        resume: old?.engine === engineVersion ? old.bytes : undefined,
        checkpointSeconds: Math.min(20, 1 + size / 1e6),
        checkpoint,
      });
      const adopted = adopt({ ...saved, id: run.id }, { replace: true });
      running.value = null;
      tabRun.set(null);
      await adopted;
      // If storage refused the result, the run is the only way back to it after a reload.
      if (!unsaved.value.has(run.id))
        await Promise.all([
          forget(run.id),
          enqueue(async () => void (run.draft && (await eraseDraft(run.draft).catch(() => null)))),
        ]);
    } catch (error) {
      goTo(before, { replace: true });
      running.value = null;
      tabRun.set(null);
      report(error);
      if (!precious) await forget(run.id);
      else if (controller.signal.aborted)
        confirmThat("It stopped before there was a model. You can resume it from your projects.");
    }
    if (size > 2e7) engine.release();
  };

  if (!(await holding(run.id, perform))) {
    running.value = null;
    tabRun.set(null);
    goTo({ space: place.value.space }, { replace: true });
    confirmThat("That run is going on in another tab.");
  }
  // Every tab looks again at what is running.
  await enqueue(async () => undefined);
}
