import { computed, signal } from "@preact/signals";
import { countsOnly } from "../../shared/corpus.ts";
import type { FitEvent, Fitter } from "../../shared/fit.ts";
import type { Hooks } from "../base/pace.ts";
import { defaultThreads } from "../engine/load.ts";
import type { Measurer } from "../jobs/measure.ts";
import { fromBase64 } from "../saved/base64.ts";
import { Client, type Launcher } from "../worker/client.ts";
import type { Setup } from "../worker/worker.ts";
import { hasInline, inline, inlineUnzipped, singleFile } from "./packaging.ts";

/** `?threads=1` and `?binary=scalar` are for benchmarks and for leaving cores free. */
const asked = new URLSearchParams(location.search);
const shared =
  !singleFile && globalThis.crossOriginIsolated === true && "SharedArrayBuffer" in globalThis;

/** It falls to one if they fail to start. */
export const threads = signal(
  shared
    ? defaultThreads(Math.floor(Number(asked.get("threads"))) || navigator.hardwareConcurrency || 1)
    : 1,
);

const scalar = shared && asked.get("binary") === "scalar";

export const engineName = computed(
  () =>
    `WebAssembly ${scalar ? "without" : "with"} SIMD, ${threads.value === 1 ? "one thread" : `${threads.value} threads`}`,
);

/** Set by the build: the worker's script and the engine's folder, which carry a hash of their content. */
declare const WORKER_PATH: string;
declare const ENGINE_PATH: string;
/** The same for the word vectors, if the build has them. */
declare const TABLE_PATH: string | null;

/** Tells this build's checkpoints from another's. */
export const engineVersion = ENGINE_PATH;

async function tableSource(): Promise<Setup["table"]> {
  if (!singleFile) return TABLE_PATH && new URL(TABLE_PATH, location.href).href;
  if (!hasInline("word-vectors")) return null;
  return new Uint8Array(await inlineUnzipped("word-vectors").arrayBuffer());
}

/** `part` names the script in a single file. */
const launcher =
  (part: string, threads: () => number): Launcher =>
  async () => {
    const count = threads();
    const binary = scalar ? "scalar" : count > 1 ? "threads" : "single";
    const table = await tableSource();
    if (!singleFile)
      return {
        worker: new Worker(WORKER_PATH, { type: "module" }),
        setup: { binary, threads: count, source: new URL(ENGINE_PATH, location.href).href, table },
      };
    const code = part === "worker" ? inline(part) : await inlineUnzipped(part).text();
    const script = new Blob([code ?? ""], { type: "text/javascript" });
    const source = fromBase64(inline("engine") ?? "");
    return {
      worker: new Worker(URL.createObjectURL(script)),
      setup: { binary, threads: count, source, table },
    };
  };

/** Runs the engine. */
export const engine = new Client(
  launcher("worker", () => threads.value),
  () => (threads.value = 1),
);

/** Reads and saves, so that neither waits for the engine. */
export const fileWorker = new Client(launcher(hasInline("reader") ? "reader" : "worker", () => 1));

/** Holds the open corpus while it is coded, so that an answer waits for nothing else. */
export const codingWorker = new Client(launcher("reader", () => 1));

/** The engine, as the jobs that learn want it. */
export function fitterInWorker(hooks: Hooks<FitEvent>): Fitter {
  return (request) => engine.run("fit", { ...request, corpus: countsOnly(request.corpus) }, hooks);
}

/** The engine, as the jobs that measure documents want it. */
export function measurer(hooks: Hooks<number> = {}): Measurer {
  return {
    measure: (request) => engine.run("measure", request, hooks),
    divide: (request) => engine.run("divide", request, hooks),
    infer: (request) => engine.run("infer", request, hooks),
    attribute: (request) => engine.run("attribute", request),
  };
}
