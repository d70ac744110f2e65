import { expose, transfer } from "comlink";
import { type Cure, isInputError } from "../../shared/errors.ts";
import {
  type Binary,
  type Factory,
  type FullEngine,
  importFactory,
  startEngine,
} from "../engine/load.ts";
import { findTableAt, type TableSource } from "../vectors/bytes.ts";
import { withReadableFiles } from "./files.ts";
import { JOBS, type JobName } from "./jobs.ts";

export interface Setup {
  binary: Binary;
  threads: number;
  /** Where the site keeps the binaries, or else the one that a single file carries, packed. */
  source: string | Uint8Array;
  table: TableSource;
}

/** In the single file, the engine's loader is put before this script. */
declare const inlineEngine: Factory;

let setup: Setup;
let engine: Promise<FullEngine> | undefined;
const running = new Map<number, AbortController>();

async function load(): Promise<FullEngine> {
  const { source, binary, threads } = setup;
  if (typeof source !== "string")
    return startEngine(inlineEngine, 1, (await import("lzma1")).decompress(source));
  return startEngine(await importFactory(source, `${binary}.js`), threads);
}

function getEngine(): Promise<FullEngine> {
  engine ??= load().catch((error) => {
    engine = undefined;
    throw error;
  });
  return engine;
}

/** The memory of a result's arrays, to hand over instead of copying. */
function buffersOf(value: unknown, found = new Set<ArrayBuffer>()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) found.add(value.buffer as ArrayBuffer);
  else if (
    value &&
    typeof value === "object" &&
    !(Array.isArray(value) && typeof value[0] === "string")
  ) {
    for (const part of Object.values(value)) buffersOf(part, found);
  }
  return found;
}

type Reply = { result: unknown } | { refusal: { message: string; cures: Cure[] } };

const api = {
  /** Threads are started at once, so that their failure is known before any work is given to them. */
  async start(given: Setup): Promise<{ readsBlobs: boolean }> {
    setup = given;
    findTableAt(setup.table);
    if (setup.threads > 1) await getEngine();
    return { readsBlobs: await new Blob(["x"]).text().then(Boolean, () => false) };
  },
  async run(
    id: number,
    name: JobName,
    request: unknown,
    onEvent?: (event: unknown) => void,
  ): Promise<Reply> {
    const controller = new AbortController();
    running.set(id, controller);
    try {
      const result = await JOBS[name](
        withReadableFiles(request) as never,
        { onEvent, signal: controller.signal },
        getEngine,
      );
      return transfer({ result }, [...buffersOf(result)]);
    } catch (error) {
      // Of an error that is thrown, Comlink carries only the name and the message.
      if (isInputError(error)) return { refusal: { message: error.message, cures: error.cures } };
      throw error;
    } finally {
      running.delete(id);
    }
  },
  stop(id: number): void {
    running.get(id)?.abort();
  },
};

export type WorkerApi = typeof api;

expose(api);
