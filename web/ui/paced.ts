import { useEffect, useState } from "preact/hooks";

/** The result of work that is done after the page is drawn, and stopped if it is no longer wanted. Null until then. */
export function usePaced<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
  inputs: unknown[],
): Result | null {
  const [done, setDone] = useState<{ inputs: unknown[]; result?: Result; error?: unknown } | null>(
    null,
  );
  useEffect(() => {
    const controller = new AbortController();
    const keep = (outcome: object): void =>
      void (controller.signal.aborted || setDone({ inputs, ...outcome }));
    work(controller.signal).then(
      (result) => keep({ result }),
      (error) => keep({ error }),
    );
    return () => controller.abort();
  }, inputs);
  if (!done?.inputs.every((input, i) => input === inputs[i])) return null;
  if (done.error) throw done.error;
  return done.result ?? null;
}
