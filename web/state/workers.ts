import type { Fit } from "../../shared/fit.ts";
import type { Hooks } from "../../shared/pace.ts";
import { defaultThreads } from "../engine/load.ts";
import type { Gauge } from "../jobs/measure.ts";
import { Client, type Launcher } from "../worker/client.ts";
import { hasInline, inlineUnzipped, singleFile } from "./packaging.ts";

/** `?threads=1` and `?binary=scalar` are for benchmarks and for leaving cores free. */
const asked = new URLSearchParams(location.search);
const shared = !singleFile && globalThis.crossOriginIsolated === true;

export const threads = shared
  ? defaultThreads(Math.floor(Number(asked.get("threads"))) || navigator.hardwareConcurrency || 1)
  : 1;

const binary =
  shared && asked.get("binary") === "scalar" ? "scalar" : threads > 1 ? "threads" : "single";

export const engineName = `WebAssembly ${binary === "scalar" ? "without" : "with"} SIMD, ${threads === 1 ? "one thread" : `${threads} threads`}`;

/** Set by the build: the worker's script and the engine's folder, which carry a hash of their content. */
declare const WORKER_PATH: string;
declare const ENGINE_PATH: string;

/** Tells this build's checkpoints from another's. */
export const engineVersion = ENGINE_PATH;

/** `part` names the script in a single file. */
const launcher =
  (part: string): Launcher =>
  async () => {
    if (!singleFile)
      return {
        worker: new Worker(WORKER_PATH, { type: "module" }),
        setup: { binary, threads, source: new URL(ENGINE_PATH, location.href).href },
      };
    const script = new Blob([await inlineUnzipped(part).arrayBuffer()], {
      type: "text/javascript",
    });
    const source = new Uint8Array(await inlineUnzipped("engine").arrayBuffer());
    return { worker: new Worker(URL.createObjectURL(script)), setup: { binary, threads, source } };
  };

/** Runs the engine. */
export const engine = new Client(launcher("worker"));

/** Reads and saves, so that neither waits for the engine. */
export const clerk = new Client(launcher(hasInline("reader") ? "reader" : "worker"));

/** The engine, as the jobs that measure documents want it. */
export function gauge(hooks: Hooks<number> = {}): Gauge {
  return {
    measure: (request) => engine.run("measure", request, hooks),
    divide: (request) => engine.run("divide", request, hooks),
    infer: (request) => engine.run("infer", request, hooks),
    attribute: (request) => engine.run("attribute", request),
  };
}

let warming: AbortController | undefined;

/**
 * Readies the engine, once, and gives the model that it practised on unless a run has begun.
 * Whatever goes wrong here will be reported by the real run.
 */
export async function warmEngine(): Promise<Fit | undefined> {
  if (warming) return;
  warming = new AbortController();
  const { signal } = warming;
  const practice = await engine.run("warmUp", null, { signal }).catch(() => undefined);
  return signal.aborted ? undefined : practice;
}

export function stopWarming(): void {
  warming?.abort();
}
