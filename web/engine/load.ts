import type { CodesEngine } from "./codes.ts";
import type { NetworkEngine } from "./network.ts";
import type { TopicsEngine } from "./topics-module.ts";

export type FullEngine = TopicsEngine & NetworkEngine & CodesEngine;

/** `scalar` has threads but no SIMD, and exists only to be benchmarked against. */
export type Binary = "threads" | "single" | "scalar";

export type Factory = (settings: {
  threads: number;
  wasmBinary?: Uint8Array;
}) => Promise<FullEngine>;

const MOST_THREADS = 16;

export function defaultThreads(cores: number): number {
  return Math.max(1, Math.min(MOST_THREADS, cores));
}

export async function startEngine(
  create: Factory,
  threads: number,
  wasmBinary?: Uint8Array,
): Promise<FullEngine> {
  const engine = await create({ threads, wasmBinary });
  engine.setThreads(threads);
  return engine;
}

export async function importFactory(folder: string | URL, file: string): Promise<Factory> {
  return (await import(/* @vite-ignore */ new URL(file, folder).href)).default;
}
