import { computed, effect, signal } from "@preact/signals";
import { countsOnly } from "../../../shared/corpus.ts";
import { newId, type Project } from "../../../shared/project.ts";
import type { Trial } from "../../../shared/search.ts";
import { type Means, planWith, trials } from "../../jobs/search.ts";
import { report } from "../messages.ts";
import { project } from "../project/project.ts";
import { unusedName } from "../storage/library.ts";
import { fileWorker, fitterInWorker, threads } from "../workers.ts";
import { learnTopics } from "./learning.ts";
import { searching } from "./runs.ts";

// Other numbers of topics, tried for the open model. What is found lasts as long as the tab.

const model = computed(() => project.value?.fit.model);
const found = signal<{ model: unknown; trials: Trial[] } | null>(null);

export const tried = computed(
  () => (found.value?.model === model.value ? found.value?.trials : null) ?? [],
);

effect(() => {
  void model.value;
  searching.peek()?.stop();
});

const means = (): Means => ({
  threads: threads.value,
  choose: (request) => fileWorker.run("select", { ...request, corpus: countsOnly(request.corpus) }),
});

export async function search(open: Project, numbers: number[]): Promise<void> {
  const controller = new AbortController();
  const fitter = fitterInWorker({ signal: controller.signal });
  const fresh = numbers.filter((count) => !tried.value.some(({ asked }) => asked === count));
  const run = { done: 0, count: fresh.length + 1, stop: () => controller.abort() };
  searching.value = { ...run };
  try {
    for await (const trial of trials(fitter, open, {
      numbers: fresh,
      reruns: 1,
      ...means(),
    })) {
      controller.signal.throwIfAborted();
      const others = tried.value.filter(({ asked }) => asked !== trial.asked);
      found.value = { model: open.fit.model, trials: [...others, trial] };
      searching.value = { ...run, done: ++run.done };
    }
  } catch (error) {
    if (!controller.signal.aborted) report(error);
  }
  searching.value = null;
}

/** Learns that model as a new project, in which the topics that survive keep their names. */
export async function take(open: Project, topics: number): Promise<void> {
  searching.value?.stop();
  try {
    const planned = await planWith(open, topics, means());
    await learnTopics({ ...planned, name: unusedName(open.name) }, { id: newId() });
  } catch (error) {
    report(error);
  }
}
