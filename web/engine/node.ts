import { availableParallelism } from "node:os";
import {
  type Binary,
  defaultThreads,
  type FullEngine,
  importFactory,
  startEngine,
} from "./load.ts";

/** The package's root: this file and the bundles that hold it all lie two folders below it. */
export const ROOT = new URL("../..", `${import.meta.url}`);

export function threadsFor({ threads }: { threads?: number | null }): number {
  return threads ?? defaultThreads(availableParallelism());
}

/** Loads the WebAssembly engine under Node. */
export async function loadEngine({
  threads,
  binary,
}: {
  threads?: number | null;
  binary?: Binary;
} = {}): Promise<FullEngine> {
  const count = binary === "single" ? 1 : threadsFor({ threads });
  const create = await importFactory(
    new URL("build/engine/", ROOT),
    `${binary ?? (count > 1 ? "threads" : "single")}.mjs`,
  );
  return startEngine(create, count);
}
