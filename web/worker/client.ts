import { proxy, type Remote, wrap } from "comlink";
import { InputError } from "../../shared/errors.ts";
import type { Hooks } from "../base/pace.ts";
import { withPlainFiles } from "./files.ts";
import type { JOBS, JobName } from "./jobs.ts";
import type { Setup, WorkerApi } from "./worker.ts";

type Jobs = typeof JOBS;

export type Launcher = () => Promise<{ worker: Worker; setup: Setup }>;

interface Connection {
  worker: Worker;
  api: Remote<WorkerApi>;
  /** Rejects if the worker dies. */
  crashed: Promise<never>;
  readsBlobs: boolean;
}

/** Threads that have not started in this time never will. Less would fail on a slow connection. */
const PATIENCE_SECONDS = 20;

/** Runs jobs in one worker, which it starts when first needed and replaces after a crash. */
export class Client {
  private connection: Promise<Connection> | undefined;
  private jobs = 0;
  private active = 0;
  private readonly launch: Launcher;
  private readonly withoutThreads: () => void;

  /** `withoutThreads` is called if they fail to start, and must make the next launch use one. */
  constructor(launch: Launcher, withoutThreads: () => void = () => undefined) {
    this.launch = launch;
    this.withoutThreads = withoutThreads;
  }

  private async connect(): Promise<Connection> {
    const { worker, setup } = await this.launch();
    let started = false;
    const crashed = new Promise<never>((_, reject) => {
      worker.addEventListener("error", (event) => {
        reject(
          new Error(
            `The engine stopped${event.message ? ` (${event.message})` : ""}. Try again, with fewer words or documents if it recurs.`,
          ),
        );
        if (started) this.close();
        else event.preventDefault();
      });
    });
    const api = wrap<WorkerApi>(worker);
    const late = new Promise<never>((_, reject) => {
      if (setup.threads > 1) setTimeout(reject, 1000 * PATIENCE_SECONDS);
    });
    try {
      const { readsBlobs } = await Promise.race([api.start(setup), crashed, late]);
      started = true;
      return { worker, api, crashed, readsBlobs };
    } catch (error) {
      worker.terminate();
      if (setup.threads === 1) throw error;
      this.withoutThreads();
      return this.connect();
    }
  }

  private close(): void {
    this.connection?.then(
      ({ worker }) => worker.terminate(),
      () => undefined,
    );
    this.connection = undefined;
  }

  /** Gives back the worker's memory, which WebAssembly never does by itself. */
  release(): void {
    if (this.active === 0) this.close();
  }

  async run<Name extends JobName>(
    name: Name,
    request: Parameters<Jobs[Name]>[0],
    hooks: Parameters<Jobs[Name]>[1] = {},
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    const { onEvent, signal } = hooks as Hooks<unknown>;
    const id = ++this.jobs;
    let open = true;
    this.active++;
    this.connection ??= this.connect();
    const { api, crashed, readsBlobs } = await this.connection.catch((error) => {
      this.connection = undefined;
      this.active--;
      throw error;
    });
    const stop = (): void => void api.stop(id);
    signal?.addEventListener("abort", stop);
    try {
      const sent = await withPlainFiles(request, readsBlobs, signal);
      signal?.throwIfAborted();
      // Events travel on their own channel, and may arrive after the result.
      const listener = onEvent && proxy((event: unknown) => void (open && onEvent(event)));
      const reply = await Promise.race([api.run(id, name, sent, listener), crashed]);
      if ("refusal" in reply) throw new InputError(reply.refusal.message, reply.refusal);
      return reply.result as Awaited<ReturnType<Jobs[Name]>>;
    } catch (error) {
      // After a trap or a failed allocation the engine's memory cannot be relied on.
      if (
        error instanceof Error &&
        /^(RuntimeError|OutOfMemoryError|RangeError)$/.test(error.name) &&
        this.active === 1
      )
        this.close();
      throw error;
    } finally {
      open = false;
      this.active--;
      signal?.removeEventListener("abort", stop);
    }
  }
}
