import { signal } from "@preact/signals";
import { countsOnly } from "../../shared/corpus.ts";
import type { CurvePoint, FitEvent, FitRequest, Stage } from "../../shared/fit.ts";
import { breathe } from "../../shared/pace.ts";
import { createProject, newId, type Project } from "../../shared/project.ts";
import { textWidth } from "../charts/chart.ts";
import { prepareLayout } from "../topics/layout.ts";
import { themesOf } from "../topics/themes.ts";
import { type Learned, leadingWords } from "../topics/words.ts";
import { draft } from "./draft.ts";
import { conduct } from "./runs.ts";
import { engine } from "./workers.ts";

export interface TopicsRun extends Pick<Project, "name" | "tokenizing" | "choice"> {
  request: FitRequest;
  /** The estimate made before the run, in seconds. */
  expected: number;
}

export const progress = signal<{ stage: Stage; fraction: number; since: number; expected: number }>(
  { stage: "structure", fraction: 0, since: 0, expected: 0 },
);

/** The model in training. */
export const live = signal<Learned | null>(null);
/** Its validation curve, which is drawn in a turn of its own. */
export const curve = signal<CurvePoint[]>([]);

/** Works out what the tree needs in short turns, so that drawing it does not hold up the page. */
export async function prepareTree(learned: Learned): Promise<void> {
  await prepareLayout(learned);
  await breathe();
  const words = leadingWords(learned);
  await breathe();
  themesOf(learned);
  for (const [topic, some] of words.entries()) {
    for (const word of some.slice(0, 4)) textWidth(word);
    if (topic % 32 === 0) await breathe();
  }
}

export function learnTopics(run: TopicsRun, id = newId()): Promise<void> {
  const { request, expected, ...about } = run;
  const { corpus } = request;
  return conduct(
    { id, kind: "topics", name: run.name },
    run,
    3 * corpus.counts.ids.length,
    async ({ checkpoint, signal: stop, ...resuming }) => {
      progress.value = { stage: "structure", fraction: 0, since: performance.now(), expected };
      let ended = false;
      const onEvent = (event: FitEvent): void => {
        if (event.kind === "checkpoint") checkpoint(event.bytes);
        else if (event.kind === "model") {
          curve.value = event.curve;
          void prepareTree(event).then(() => {
            if (!ended) live.value = event;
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
        const result = await engine.run(
          "fit",
          { ...request, corpus: countsOnly(corpus), ...resuming },
          { onEvent, signal: stop },
        );
        await prepareTree(result.fit);
        return createProject({ ...about, ...result, corpus });
      } finally {
        ended = true;
        live.value = null;
        curve.value = [];
      }
    },
  );
}

export function learnDraft(expected: number): void {
  if (!draft.value?.selection) return;
  const { name, reading, choice, selection, options, validation } = draft.value;
  const request = {
    corpus: reading.corpus,
    words: selection.words,
    validation: validation?.corpus ?? null,
    options,
  };
  void learnTopics({ name, tokenizing: reading.tokenizing, choice, request, expected });
}
