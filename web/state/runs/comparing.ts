import { effect, signal } from "@preact/signals";
import { CONTENDERS, type Contender, plan, unitsIn } from "../../../shared/comparison.ts";
import type { Corpus } from "../../../shared/corpus.ts";
import type { FitEvent } from "../../../shared/fit.ts";
import { type FitOptions, STAGE_LABELS } from "../../../shared/fit-options.ts";
import { resolveOptions } from "../../../shared/option.ts";
import { type Comparison, type Project, validationOf } from "../../../shared/project.ts";
import { READ_OPTIONS } from "../../../shared/read-options.ts";
import { knownTo } from "../../../shared/reading.ts";
import { matchWords } from "../../base/match.ts";
import type { Source } from "../../formats/bytes/input.ts";
import type { Vectors } from "../../formats/vectors.ts";
import { attempt, report } from "../messages.ts";
import { commit } from "../project/history.ts";
import { identity, project } from "../project/project.ts";
import { engine, fileWorker } from "../workers.ts";

export const comparing = signal<{ label: string; fraction: number; stop(): void } | null>(null);
export const testSet = signal<{ name: string; corpus: Corpus } | null>(null);
export const vectors = signal<{ name: string; found: Vectors } | null>(null);

/** What was given for one model does not outlast it. */
export function followComparisons(): void {
  effect(() => {
    void identity.value;
    comparing.peek()?.stop();
    testSet.value = null;
    vectors.value = null;
  });
}

export async function readTestSet(open: Project, sources: Source[]): Promise<void> {
  const reading = await attempt("Reading", (hooks) =>
    fileWorker.run(
      "read",
      { sources, options: resolveOptions(READ_OPTIONS), ...knownTo(open) },
      hooks,
    ),
  );
  if (!reading) return;
  testSet.value = { name: sources[0].name, corpus: reading.corpus };
  // Figures from other test documents would not compare with the new ones.
  if (open.comparisons.some((row) => row.test))
    commit("Clear the test scores", (now) => ({
      ...now,
      comparisons: now.comparisons.map((row) => ({ ...row, test: null, paperEstimate: null })),
    }));
}

export async function readVectorFile(open: Project, [source]: Source[]): Promise<void> {
  const found = await attempt("Reading word vectors", (hooks) =>
    fileWorker.run("vectors", { source, words: open.fit.model.vocabulary }, hooks),
  );
  if (found) vectors.value = { name: source.name, found };
}

function replaces(row: Comparison, old: Comparison): boolean {
  const same =
    row.sweep === old.sweep &&
    row.options.model === old.options.model &&
    (!row.sweep || row.units === old.units);
  return same || row.options.preset !== old.options.preset;
}

/** Learns the contenders one after another on the project's own words, and keeps each result as it comes. */
export async function compare(
  open: Project,
  contenders: Contender[],
  preset: FitOptions["preset"],
  paperRuns: number | null,
): Promise<void> {
  const corpus = open.corpus as Corpus;
  const matched = matchWords(corpus.vocabulary, open.fit.model.vocabulary);
  const words = Uint32Array.from(matched.keys()).filter((word) => matched[word] >= 0);
  const controller = new AbortController();
  const stop = (): void => controller.abort();
  try {
    // The SBM comes first, since it sets the others' number of units.
    let units = unitsIn(open.comparisons, preset);
    for (const contender of new Set<Contender>(units ? contenders : ["sbm", ...contenders])) {
      for (const job of plan(
        contender,
        { ...open.fit.options, preset, topics: null },
        units ?? 0,
      )) {
        const name = CONTENDERS[contender] + (job.sweep ? ` with ${job.options.units} units` : "");
        const onEvent = (event: FitEvent): void => {
          if (event.kind === "progress")
            comparing.value = {
              label: `${name}: ${STAGE_LABELS[event.stage].toLowerCase()}`,
              fraction: event.fraction,
              stop,
            };
        };
        comparing.value = { label: name, fraction: 0, stop };
        const request = {
          ...job,
          corpus,
          words,
          validation: validationOf(open),
          test: testSet.value?.corpus ?? null,
          paperRuns: job.sweep ? null : paperRuns,
        };
        const row = await engine.run("compare", request, { onEvent, signal: controller.signal });
        if (contender === "sbm") units = row.units;
        if (project.value?.fit.model === open.fit.model)
          commit(`Compare with ${name}`, (now) => ({
            ...now,
            comparisons: [...now.comparisons.filter((old) => !replaces(row, old)), row],
          }));
      }
    }
  } catch (error) {
    report(error);
  }
  comparing.value = null;
}
