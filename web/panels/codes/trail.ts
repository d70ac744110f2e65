import { useReducer, useRef } from "preact/hooks";

export interface Trail {
  /** Undefined when there is none left. */
  document?: number;
  /** `answered` says whether the document that is left has just been. */
  forward(answered: boolean): void;
  back?(): void;
}

/**
 * The documents that were put to the user, one after another. `draw` gives the next that is not among
 * those. An Undo leads back to the document whose answer it took away, and a Redo on again.
 */
export function useTrail(
  isDone: (d: number) => boolean,
  draw: (seen: Set<number>) => number | undefined,
): Trail {
  const [, redraw] = useReducer<number, void>((turn) => turn + 1, 0);
  const trail = useRef({ steps: [] as { d: number; done: boolean }[], at: 0 }).current;
  const { steps } = trail;
  for (const [i, step] of steps.entries()) {
    if (step.done === isDone(step.d)) continue;
    step.done = !step.done;
    trail.at = step.done ? Math.max(trail.at, i + 1) : i;
  }
  if (trail.at === steps.length) {
    const d = draw(new Set(steps.map((step) => step.d)));
    if (d !== undefined) steps.push({ d, done: isDone(d) });
  }
  const move = (by: number): void => {
    trail.at += by;
    redraw();
  };
  return {
    document: steps[trail.at]?.d,
    forward(answered) {
      steps[trail.at].done ||= answered;
      move(1);
    },
    back: trail.at > 0 ? () => move(-1) : undefined,
  };
}
