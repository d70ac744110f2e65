import { proxy, type Remote, wrap } from "comlink";
import { InputError } from "../../shared/errors.ts";
import type { Hooks } from "../../shared/pace.ts";
import type { JOBS, JobName } from "./jobs.ts";
import type { Setup, WorkerApi } from "./worker.ts";

type Jobs = typeof JOBS;

export type Launcher = () => Promise<{ worker: Worker; setup: Setup }>;

interface Connection {
  worker: Worker;
  api: Remote<WorkerApi>;
  /** Rejects if the worker dies. */
  crashed: Promise<never>;
}

/** Runs jobs in one worker, which it starts when first needed and replaces after a crash. */
export class Client {
  private connection: Promise<Connection> | undefined;
  private jobs = 0;
  private active = 0;
  private readonly launch: Launcher;

  constructor(launch: Launcher) {
    this.launch = launch;
  }

  private async connect(): Promise<Connection> {
    const { worker, setup } = await this.launch();
    const crashed = new Promise<never>((_, reject) => {
      worker.addEventListener("error", (event) => {
        reject(
          new Error(
            `The engine stopped${event.message ? ` (${event.message})` : ""}. Try again, with fewer words or documents if it recurs.`,
          ),
        );
        this.close();
      });
    });
    crashed.catch(() => undefined);
    const api = wrap<WorkerApi>(worker);
    void api.configure(setup);
    return { worker, api, crashed };
  }

  private close(): void {
    void this.connection?.then(({ worker }) => worker.terminate());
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
    const { api, crashed } = await this.connection;
    const stop = (): void => void api.stop(id);
    signal?.addEventListener("abort", stop);
    try {
      signal?.throwIfAborted();
      // Events travel on their own channel, and may arrive after the result.
      const listener = onEvent && proxy((event: unknown) => void (open && onEvent(event)));
      const reply = await Promise.race([api.run(id, name, request, listener), crashed]);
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
