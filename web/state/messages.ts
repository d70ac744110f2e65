import { signal } from "@preact/signals";

export interface Action {
  label: string;
  run(): void;
  /** Kept in the "Read as" menu. */
  format?: boolean;
}

/** Something went wrong. Unless it is `lasting`, it goes when the user moves on. */
export const problem = signal<{ message: string; actions: Action[]; lasting?: boolean } | null>(
  null,
);

export function clearProblem(): void {
  if (!problem.peek()?.lasting) problem.value = null;
}

/** A passing confirmation. */
export const toast = signal<{ message: string; action?: Action } | null>(null);

/** Short work that the user waits for. */
export const busy = signal<{ label: string; fraction: number | null; cancel(): void } | null>(null);

let timer: ReturnType<typeof setTimeout> | undefined;

export function confirmThat(message: string, action?: Action): void {
  toast.value = { message, action };
  clearTimeout(timer);
  timer = setTimeout(() => (toast.value = null), action ? 8000 : 4000);
}

export function report(error: unknown, actions: Action[] = []): void {
  const { name, message } = error instanceof Error ? error : new Error(String(error));
  if (name === "AbortError") return;
  const exhausted =
    /allocation failed|out of memory|could not allocate/i.test(message) &&
    name !== "OutOfMemoryError";
  problem.value = {
    message: exhausted
      ? "The browser ran out of memory. Use fewer words or documents, or close other tabs."
      : message,
    actions,
  };
}

/** Runs work with a progress bar and a way to cancel. If it fails, says why and gives undefined. */
export async function attempt<T>(
  label: string,
  work: (hooks: { signal: AbortSignal; onEvent(fraction: number): void }) => Promise<T>,
  cures: (error: unknown) => Action[] = () => [],
): Promise<T | undefined> {
  const controller = new AbortController();
  const cancel = (): void => controller.abort();
  const mine = (): boolean => busy.value?.cancel === cancel;
  const earlier = problem.peek();
  busy.value = { label, fraction: null, cancel };
  try {
    const onEvent = (fraction: number): void => {
      if (mine()) busy.value = { label, fraction, cancel };
    };
    const result = await work({ signal: controller.signal, onEvent });
    // The user has done something else since, and it worked.
    if (problem.peek() === earlier) clearProblem();
    return controller.signal.aborted ? undefined : result;
  } catch (error) {
    if (!controller.signal.aborted) report(error, cures(error));
  } finally {
    if (mine()) busy.value = null;
  }
}
