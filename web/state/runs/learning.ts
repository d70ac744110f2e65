import { computed, signal } from "@preact/signals";
import type { CurvePoint, FitEvent, Stage } from "../../../shared/fit.ts";
import { FIT_OPTIONS } from "../../../shared/fit-options.ts";
import { newId } from "../../../shared/project.ts";
import { READ_OPTIONS } from "../../../shared/read-options.ts";
import { VOCABULARY_OPTIONS } from "../../../shared/vocabulary-options.ts";
import { breathe } from "../../base/pace.ts";
import { learn } from "../../jobs/learn.ts";
import { type Plan, plan } from "../../jobs/plan.ts";
import { topicsInTraining, topicsOf } from "../../topics/sources.ts";
import type { Topics } from "../../topics/topics.ts";
import { place } from "../address/url.ts";
import { draft, settle } from "../check/draft.ts";
import { mistakeIn } from "../check/mistakes.ts";
import { report } from "../messages.ts";
import { announce } from "../project/outcome.ts";
import { unusedName } from "../storage/library.ts";
import type { StoredRun } from "../storage/storage.ts";
import { fitterInWorker, threads } from "../workers.ts";
import { conduct } from "./runs.ts";

export const progress = signal<{ stage: Stage; fraction: number; since: number; expected: number }>(
  { stage: "structure", fraction: 0, since: 0, expected: 0 },
);

/** The model in training. */
export const live = signal<Topics | null>(null);
/** Its validation curve, which is drawn in a turn of its own. */
export const curve = signal<CurvePoint[]>([]);

/** Works out what the tree needs in short turns, so that drawing it does not hold up the page. */
async function prepareTree(topics: Topics): Promise<Topics> {
  for (const [i, node] of topics.all.entries()) {
    if (i % 32 === 0) await breathe();
    void node.leading;
  }
  return topics;
}

export function learnTopics(run: Plan, ids: Pick<StoredRun, "id" | "draft">): Promise<void> {
  const { request, expected } = run;
  const { corpus } = request;
  return conduct(
    { ...ids, kind: "topics", name: run.name },
    run,
    3 * corpus.counts.ids.length,
    async ({ checkpoint, signal: stop, ...resuming }) => {
      progress.value = { stage: "structure", fraction: 0, since: performance.now(), expected };
      let ended = false;
      const onEvent = (event: FitEvent): void => {
        if (event.kind === "checkpoint") checkpoint(event.bytes);
        else if (event.kind === "model") {
          curve.value = event.curve;
          void prepareTree(topicsInTraining(event)).then((topics) => {
            if (!ended) live.value = topics;
          });
        } else {
          const { stage, since } = progress.value;
          progress.value = {
            stage: event.stage,
            fraction: event.fraction,
            since: event.stage === stage ? since : performance.now(),
            expected,
          };
        }
      };
      try {
        const fitter = fitterInWorker({ onEvent, signal: stop });
        const project = await learn(fitter, { ...run, request: { ...request, ...resuming } });
        await prepareTree(topicsOf(project));
        if (run.past) announce("Learned again", run.past.from, project);
        return project;
      } finally {
        ended = true;
        live.value = null;
        curve.value = [];
      }
    },
  );
}

/** Why the draft cannot be learned as it stands, or null. */
export const obstacle = computed(
  () =>
    mistakeIn(READ_OPTIONS, VOCABULARY_OPTIONS, FIT_OPTIONS)?.message ??
    (draft.value?.settled ? draft.value.refusal : null),
);

/** Learns what the user has asked for, once all of that has been read, and only if none was refused. */
export async function learnDraft(): Promise<void> {
  const id = draft.value?.id;
  do if (!(await settle())) return;
  while (draft.value?.settled === false);
  const now = draft.value;
  if (!now?.selection || now.id !== id || obstacle.value || place.value.step !== "check") return;
  try {
    const planned = plan({
      ...now,
      name: unusedName(now.name),
      selection: now.selection,
      validation: now.validationCorpus,
      validationFile: Array.isArray(now.validation) ? now.validation[0].name : null,
      threads: threads.value,
    });
    await learnTopics(planned, { id: newId(), draft: id });
  } catch (error) {
    report(error);
  }
}
