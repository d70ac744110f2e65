/** An object that lives in the engine's memory until it is deleted. */
export interface Handle {
  delete(): void;
}

/** A computation that advances only when it is stepped, and keeps its state in between. */
export interface Run extends Handle {
  /** Works for about this long, and says whether it is done. */
  step(seconds: number): boolean;
  /** The share of the current stage that is done. */
  progress(): number;
}

export interface Resumable extends Run {
  /** Asks for a checkpoint at the next point where the state is whole. */
  requestCheckpoint(): void;
  /** Empty unless one was made since the last call. */
  takeCheckpoint(): Uint8Array;
}

/** A loaded binary. Each file of wasm/bindings is described by an interface that extends this. */
export interface Engine {
  setThreads(threads: number): void;
  /** How many threads have done any work so far. */
  threadsUsed(): number;
  heapBytes(): number;
  /** The type and message of a C++ exception. */
  getExceptionMessage(exception: unknown): [string, string];
  decrementExceptionRefcount(exception: unknown): void;
}
