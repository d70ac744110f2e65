import { InputError } from "../../shared/errors.ts";
import { breathe, STEP_SECONDS } from "../base/pace.ts";
import type { Engine, Handle, Resumable, Run } from "./module.ts";

export type { Hooks } from "../base/pace.ts";

export type Own = <H extends Handle>(handle: H) => H;

/** Steps a run to its end, or until the signal. Says whether it reached the end. */
export async function drive(
  run: Run,
  afterStep: () => void,
  signal?: AbortSignal,
): Promise<boolean> {
  while (!signal?.aborted) {
    const done = run.step(STEP_SECONDS);
    afterStep();
    if (done) return true;
    await breathe();
  }
  return false;
}

/** Says yes at most once in every `seconds`, the first time after `first`. */
export function every(seconds: number, first = 0): () => boolean {
  let due = performance.now() + first * 1000;
  return () => {
    if (performance.now() < due) return false;
    due = performance.now() + seconds * 1000;
    return true;
  };
}

/** Says when to report progress. Each report makes the page draw, on a core that the engine could use. */
export function progressDue(): () => boolean {
  return every(0.25, 0.25);
}

/** Gives a function to call after each step, which asks for checkpoints and passes them on. */
export function checkpointer(
  run: Resumable,
  seconds: number | undefined,
  send: (bytes: Uint8Array) => void,
): () => void {
  const due = every(seconds ?? Number.POSITIVE_INFINITY, seconds ?? Number.POSITIVE_INFINITY);
  return () => {
    if (due()) run.requestCheckpoint();
    const bytes = run.takeCheckpoint();
    if (bytes.length > 0) send(bytes);
  };
}

export function secondsSince(start: number): number {
  return (performance.now() - start) / 1000;
}

/** An Error for what C++ threw, which would otherwise arrive with no message. */
function explain(engine: Engine, thrown: unknown): unknown {
  if (Object.prototype.toString.call(thrown) !== "[object WebAssembly.Exception]") return thrown;
  const [type, message] = engine.getExceptionMessage(thrown);
  engine.decrementExceptionRefcount(thrown);
  if (/bad_alloc|bad_array_new_length|length_error/.test(type)) {
    const error = new Error(
      "The engine ran out of memory. Use fewer words or documents, then try again.",
    );
    error.name = "OutOfMemoryError";
    return error;
  }
  return type === "std::invalid_argument" ? new InputError(message) : new Error(message);
}

/** Runs `body`, then deletes every handle that it passed to `own`, the newest first. */
export async function withHandles<Result>(
  engine: Engine,
  body: (own: Own) => Promise<Result>,
): Promise<Result> {
  const handles: Handle[] = [];
  try {
    return await body((handle) => {
      handles.unshift(handle);
      return handle;
    });
  } catch (thrown) {
    throw explain(engine, thrown);
  } finally {
    for (const handle of handles) handle.delete();
  }
}
