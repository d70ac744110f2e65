import { computed, effect, signal, untracked } from "@preact/signals";
import { hasCounts, type Project } from "../../../shared/project.ts";
import { estimate } from "../../jobs/estimate.ts";
import { rerun, USUAL_RERUNS } from "../../jobs/reruns.ts";
import { standsIn } from "../../topics/stability.ts";
import { report } from "../messages.ts";
import { opened, project } from "../project/project.ts";
import { fitter, steering } from "../project/steering.ts";
import { complete } from "../storage/library.ts";
import { threads } from "../workers.ts";
import { running, searching } from "./runs.ts";

// Reruns in the background, which give way to whatever the user starts.

/** Reruns that should take longer than this many seconds wait to be asked for. More costs battery. */
const UNASKED_SECONDS = 60;

/** They begin after so many quiet milliseconds, so that a run of edits does not keep restarting them. */
const QUIET = 2000;

/** The part that is done, while they run. */
export const rerunning = signal<number | null>(null);

/** For each model, whether the user asked for reruns or stopped them. */
const wishes = signal(new WeakMap<object, boolean>());

export function wishForReruns(wanted: boolean): void {
  if (project.value) wishes.value = new WeakMap([[project.value.fit.model, wanted]]);
}

export function rerunSeconds({ corpus, fit }: Project): number {
  const { model, options, statistics } = fit;
  const { seconds } = estimate({
    documents: corpus?.counts.documents ?? 0,
    words: model.vocabulary.length,
    entries: corpus?.counts.ids.length ?? 0,
    tokens: statistics.wordTotals.reduce((sum, total) => sum + total, 0),
    options: { ...options, topics: model.ids.length },
    threads: threads.value,
  });
  return USUAL_RERUNS * seconds;
}

/** The model whose stability is to be measured now. */
const due = computed(() => {
  const open = project.value;
  if (!open?.shares || !hasCounts(open) || steering.value || running.value) return null;
  if (searching.value || standsIn(open.fit)) return null;
  if (open.fit.model.ids.every((id) => id < (open.reruns?.nextId ?? 0))) return null;
  const unasked =
    opened.value?.source.startsWith("project=") && rerunSeconds(open) <= UNASKED_SECONDS;
  return (wishes.value.get(open.fit.model) ?? unasked) ? open.fit.model : null;
});

async function measure(base: Project, stop: AbortSignal): Promise<void> {
  let done = 0;
  const onEvent = (fraction: number): void => {
    if (!stop.aborted) rerunning.value = (done + fraction) / USUAL_RERUNS;
  };
  const fit = fitter({ signal: stop, onEvent });
  try {
    onEvent(0);
    const reruns = await rerun((request) => fit(request).finally(() => done++), base, USUAL_RERUNS);
    if (!stop.aborted) complete({ ...(project.value as Project), reruns });
  } catch (error) {
    if (stop.aborted) return;
    // What nobody asked for fails quietly. The button is still there, and tells why.
    if (wishes.value.get(base.fit.model)) report(error);
    wishForReruns(false);
  }
}

export function watchStability(): void {
  effect(() => {
    const model = due.value;
    if (!model) return;
    const controller = new AbortController();
    const wait = untracked(() => wishes.value.get(model)) ? 0 : QUIET;
    const timer = setTimeout(() => void measure(project.value as Project, controller.signal), wait);
    return () => {
      clearTimeout(timer);
      controller.abort();
      rerunning.value = null;
    };
  });
}
