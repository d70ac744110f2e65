import { useEffect, useState } from "preact/hooks";
import { report } from "../../state/messages.ts";

/** The last result of some work, which stays until the next is ready, so that typing does not flicker. */
export function useLatest<Result>(
  work: (stop: AbortSignal) => Promise<Result> | null,
  inputs: unknown[],
): Result | null {
  const [result, setResult] = useState<Result | null>(null);
  useEffect(() => {
    const controller = new AbortController();
    Promise.resolve(work(controller.signal)).then(
      (found) => controller.signal.aborted || setResult(found),
      report,
    );
    return () => controller.abort();
  }, inputs);
  return result;
}
