export interface Hooks<Event> {
  onEvent?: (event: Event) => void;
  signal?: AbortSignal;
}

/** Long work yields this often. Longer makes Stop and progress lag; shorter costs throughput. */
export const STEP_SECONDS = 0.05;

/** Lets waiting messages in, such as Stop. Timers would do, but background tabs slow them down. */
export function breathe(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** For a long loop in script: reports its progress, lets Stop in, and throws once that has come. */
export function pacer({ onEvent, signal }: Hooks<number>): (fraction: number) => Promise<void> {
  let last = performance.now();
  return async (fraction) => {
    if (performance.now() - last > STEP_SECONDS * 1000) {
      onEvent?.(fraction);
      await breathe();
      last = performance.now();
    }
    signal?.throwIfAborted();
  };
}

/** Work on the page's own thread gives way after this many milliseconds, which is half a frame. */
const SLICE = 8;

/** For such work: call it often. It throws once the work is no longer wanted. */
export function slicer(signal?: AbortSignal): () => Promise<void> {
  let end = performance.now() + SLICE;
  return async () => {
    if (performance.now() < end) return;
    await breathe();
    signal?.throwIfAborted();
    end = performance.now() + SLICE;
  };
}

/** Hooks for the part of a job that runs from one fraction of it to another. */
export function within(
  { onEvent, signal }: Hooks<number>,
  from: number,
  to: number,
): Hooks<number> {
  return { signal, onEvent: onEvent && ((done) => onEvent(from + (to - from) * done)) };
}

/** Called with the share of some work that is done. It may throw to cancel. */
export type Pace = (fraction: number) => Promise<void>;

/** The pace of a stage that takes the work from one share to another. */
export function partOf(pace: Pace, from: number, to: number): Pace {
  return (fraction) => pace(from + (to - from) * Math.min(1, fraction));
}
