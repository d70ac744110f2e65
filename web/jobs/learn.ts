import type { Corpus } from "../../shared/corpus.ts";
import type { FitEvent } from "../../shared/fit.ts";
import { FIT_OPTIONS, type FitOptions } from "../../shared/fit-options.ts";
import { resolveOptions } from "../../shared/option.ts";
import type { Hooks } from "../../shared/pace.ts";
import { newId, type Project } from "../../shared/project.ts";
import { nameFor, type Reading } from "../../shared/reading.ts";
import { VOCABULARY_OPTIONS, type VocabularyOptions } from "../../shared/vocabulary-options.ts";
import { selectWords } from "../corpus/select.ts";
import { fit as fitModel } from "../engine/fit.ts";
import type { TopicsEngine } from "../engine/topics-module.ts";
import { withMeasures } from "../topics/measured.ts";
import { joinAlongLinks, outlineOf } from "../topics/outline.ts";
import type { Plan, Settled } from "./plan.ts";

export interface LearnOptions extends Partial<FitOptions & VocabularyOptions> {
  /** By default, the files'. */
  name?: string | null;
  /** Words to leave out, as a list or separated by commas. */
  drop?: string | string[] | null;
}

/** Does in one go what the page's Check step does by hand: checks the options and chooses the words. */
export function settle(
  reading: Reading,
  validation: Corpus | null,
  given: LearnOptions,
  threads: number,
): Settled {
  const { name, drop } = given;
  const choice = {
    options: resolveOptions(VOCABULARY_OPTIONS, given),
    dropped: typeof drop === "string" ? drop.split(",").map((word) => word.trim()) : (drop ?? []),
  };
  return {
    name: name ?? nameFor(reading),
    options: resolveOptions(FIT_OPTIONS, given),
    selection: selectWords({ corpus: reading.corpus, ...choice }),
    reading,
    choice,
    validation,
    threads,
  };
}

/** Learns a project. If it is stopped once there is a model, that is the best so far, and unmeasured. */
export async function learn(
  engine: TopicsEngine,
  { name, tokenizing, choice, request }: Plan,
  hooks: Hooks<FitEvent> = {},
): Promise<Project> {
  const { fit, measures } = await fitModel(engine, request, hooks);
  const project: Omit<Project, "outline"> = {
    kind: "topics",
    id: newId(),
    name,
    fit,
    corpus: request.corpus,
    shares: null,
    survey: null,
    summary: null,
    posteriors: null,
    tokenizing,
    annotations: {},
    choice,
    comparisons: [],
    mine: null,
    reruns: null,
    log: [],
  };
  if (measures) return withMeasures(project, measures);
  return { ...project, outline: outlineOf(fit.model.ids, joinAlongLinks(fit.model.parent)) };
}
