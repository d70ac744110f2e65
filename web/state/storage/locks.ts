// A run holds a lock while it goes on, so that other tabs know it from one that was cut off.

const PREFIX = "espalier-";

/** A page from a file, or over plain HTTP, has none. */
const locks = location.protocol.startsWith("http") ? navigator.locks : undefined;

/** Does the work unless another tab holds the run. Says whether it did. */
export async function holding(id: string, work: () => Promise<void>): Promise<boolean> {
  if (!locks) return work().then(() => true);
  return locks.request(PREFIX + id, { ifAvailable: true }, async (lock) => {
    if (lock) await work();
    return lock !== null;
  });
}

export async function liveRuns(): Promise<Set<string>> {
  const { held = [] } = (await locks?.query()) ?? {};
  return new Set(held.map(({ name = "" }) => name.slice(PREFIX.length)));
}
