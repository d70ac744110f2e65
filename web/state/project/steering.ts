import { signal } from "@preact/signals";
import { type Change, reachesModel } from "../../../shared/changes.ts";
import type { Fitter } from "../../../shared/fit.ts";
import type { Project } from "../../../shared/project.ts";
import type { Hooks } from "../../base/pace.ts";
import { describeChange } from "../../editing/differences.ts";
import { checkChange } from "../../jobs/check-change.ts";
import { edit, sortTopics } from "../../jobs/edit.ts";
import { topicsOf } from "../../topics/sources.ts";
import { select } from "../address/selection.ts";
import { navigate, place } from "../address/url.ts";
import { attempt, clearProblem, confirmThat, report } from "../messages.ts";
import { prepareTree } from "../runs/learning.ts";
import { fitterInWorker } from "../workers.ts";
import { commit, commitFrom } from "./history.ts";
import { announceEdit } from "./outcome.ts";
import { project } from "./project.ts";

// Edits to the open model. Each is one step of the history.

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

async function learnOn(base: Project, change: Change, label: string): Promise<boolean> {
  const edited = await attempt(label, async (hooks) => {
    const result = await edit(fitter(hooks), base, change);
    await prepareTree(topicsOf(result));
    return result;
  });
  if (!edited) return false;
  if (!commitFrom(base, label, edited)) {
    confirmThat(`Not done, because the model changed meanwhile: ${label}`);
    return false;
  }
  const { gone, differences } = announceEdit(label, base, edited, change);
  if (gone.some(({ id }) => id === place.value.topic))
    select(differences.find(({ was }) => !was)?.node.id ?? null, { replace: true });
  return true;
}

/** Makes a change to the open project, or says why not. Gives whether it was made. */
export async function steer(asked: Change): Promise<boolean> {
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
      commit(label, (open) => sortTopics(open, change), { announce: `Done: ${label}` });
    else if (!(await learnOn(base, change, label))) return false;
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
