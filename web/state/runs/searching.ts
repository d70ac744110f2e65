import { computed, effect, signal } from "@preact/signals";
import { countsOnly } from "../../../shared/corpus.ts";
import { newId, type Project } from "../../../shared/project.ts";
import type { Trial } from "../../../shared/search.ts";
import { type Means, planWith, trials } from "../../jobs/search.ts";
import { report } from "../messages.ts";
import { project } from "../project/project.ts";
import { unusedName } from "../storage/library.ts";
import { remembered } from "../storage/tab.ts";
import { fileWorker, fitterInWorker, threads } from "../workers.ts";
import { learnTopics } from "./learning.ts";
import { searching } from "./runs.ts";

// Other numbers of topics, tried for the open model. What is found lasts as long as the tab.

interface Found {
  /** The fit that they were tried for, and the model that was open, which edits replace. */
  fit: string;
  model: string;
  trials: Trial[];
}

/** Stands for the number asked of a model that was open once, and cannot be taken. */
export const EARLIER = 0;
const MOST_KEPT = 20;

const kept = remembered<Found[]>("trials", []);
const found = signal(kept.get());
/** The trials go with a model that is taken, once it is learned. */
let taken: { id: string; trials: Trial[] } | null = null;

const keysOf = ({ id, log, fit: { model, seconds } }: Project): Omit<Found, "trials"> => ({
  fit: [id, log.findLastIndex(({ fit }) => fit), model.vocabulary.length].join(),
  model: [seconds, ...model.ids].join(),
});

function keep(open: Project, trials: Trial[]): void {
  const keys = keysOf(open);
  const others = found.peek().filter(({ model }) => model !== keys.model);
  found.value = [{ ...keys, trials }, ...others].slice(0, MOST_KEPT);
  kept.set(found.peek());
}

const withOpen = (trials: Trial[], open?: number): Trial[] =>
  trials.map((trial) => ({
    ...trial,
    asked: trial.asked === open ? null : (trial.asked ?? EARLIER),
  }));

export const tried = computed((): Trial[] => {
  const keys = project.value && keysOf(project.value);
  const own = found.value.find(({ model }) => model === keys?.model);
  return own?.trials ?? withOpen(found.value.find(({ fit }) => fit === keys?.fit)?.trials ?? []);
});

effect(() => {
  const open = project.value;
  if (!open || open.id !== taken?.id) return;
  keep(open, taken.trials);
  taken = null;
});

const model = computed(() => project.value?.fit.model);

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
      keep(open, [...others, trial]);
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
    taken = { id: newId(), trials: withOpen(tried.value, topics) };
    await learnTopics({ ...planned, name: unusedName(open.name) }, { id: taken.id });
  } catch (error) {
    report(error);
  }
}
