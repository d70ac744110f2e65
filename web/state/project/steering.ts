import { signal } from "@preact/signals";
import { greatest } from "d3";
import { type Change, reachesModel } from "../../../shared/changes.ts";
import type { Fitter } from "../../../shared/fit.ts";
import type { Project } from "../../../shared/project.ts";
import type { Hooks } from "../../base/pace.ts";
import { annotated, type Written } from "../../editing/annotate.ts";
import { describeChange } from "../../editing/describe.ts";
import { checkChange } from "../../jobs/check-change.ts";
import { edit, sortTopics } from "../../jobs/edit.ts";
import { topicsOf } from "../../topics/sources.ts";
import { select } from "../address/selection.ts";
import { navigate, place } from "../address/url.ts";
import { attempt, clearProblem, confirmThat, report } from "../messages.ts";
import { fitterInWorker } from "../workers.ts";
import { withGuides } from "./guides.ts";
import { commit } from "./history.ts";
import { announce } from "./outcome.ts";
import { project } from "./project.ts";

// Edits to the open model. Each takes one Undo.

/** An edit is under way. The next must wait, since it would start from a model that is about to go. */
export const steering = signal(false);

/** The engine's `fit`. Events are the part of one run that is done. */
export function fitter({ signal: stop, onEvent }: Hooks<number>): Fitter {
  const stages = { structure: [0, 0.2], train: [0.2, 0.6], evaluate: [0.8, 0.2] };
  return fitterInWorker({
    signal: stop,
    onEvent(event) {
      if (event.kind !== "progress") return;
      const [from, length] = stages[event.stage];
      onEvent?.(from + length * event.fraction);
    },
  });
}

async function learnOn(
  base: Project,
  change: Change,
  label: string,
  written: Written,
): Promise<boolean> {
  const unchanged = (): boolean => project.value?.fit.model === base.fit.model;
  // The user goes on naming, noting and undoing while the engine works.
  const latest = (): Project => annotated(unchanged() ? (project.value as Project) : base, written);
  const made = await attempt(label, async (hooks) => {
    const edited = await edit(fitter(hooks), annotated(base, written), change, latest);
    if (!unchanged()) return confirmThat(`Not done, because the model changed meanwhile: ${label}`);
    const before = latest();
    commit(label, (open) => withGuides(open, edited, change.codebook));
    const { gone, changed } = announce(label, before, edited);
    if (gone.some(({ id }) => id === place.value.topic)) {
      const heirs = change.remove ? [] : changed.filter(({ shares }) => shares[0] === null);
      // The larger half of a split topic has its name and note.
      select(greatest(heirs, ({ shares }) => shares[1] ?? 0)?.id ?? null, { replace: true });
    }
    return true;
  });
  return made === true;
}

/** Makes a change to the open project, with any names that go with it, or says why not. Gives whether it was made. */
export async function steer(asked: Change, written: Written = []): Promise<boolean> {
  const base = project.value;
  if (!base) return false;
  if (steering.value) {
    confirmThat("Wait for the last edit to end.");
    return false;
  }
  try {
    clearProblem();
    const change = checkChange(base, asked);
    const label = describeChange(change, topicsOf(base));
    steering.value = reachesModel(change);
    if (!steering.value)
      commit(label, (open) => withGuides(open, sortTopics(annotated(open, written), change)), {
        announce: `Done: ${label}`,
      });
    else if (!(await learnOn(base, change, label, written))) return false;
    // With no number of themes, every view shows the user's own.
    if (change.codebook || change.move) navigate({ themes: null }, { replace: true });
    return true;
  } catch (error) {
    report(error);
    return false;
  } finally {
    steering.value = false;
  }
}
