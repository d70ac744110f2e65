import { type Category, splitWords } from "../../shared/changes.ts";
import type { Corpus } from "../../shared/corpus.ts";
import type { FitEvent } from "../../shared/fit.ts";
import { FIT_OPTIONS, type FitOptions } from "../../shared/fit-options.ts";
import { resolveOptions } from "../../shared/option.ts";
import { newId, type Project, validationOf } from "../../shared/project.ts";
import { nameFor, type Reading } from "../../shared/reading.ts";
import { VOCABULARY_OPTIONS, type VocabularyOptions } from "../../shared/vocabulary-options.ts";
import type { Hooks } from "../base/pace.ts";
import { selectWords } from "../corpus/select.ts";
import { conclude, gatheredBy, inherit, projectOf } from "../editing/inherit.ts";
import { fit as fitModel } from "../engine/fit.ts";
import type { TopicsEngine } from "../engine/topics-module.ts";
import { settingsFrom } from "./again.ts";
import type { Plan, Settled } from "./plan.ts";

type Unset<Options> = { [Key in keyof Options]?: Options[Key] | null };

export interface LearnOptions extends Unset<FitOptions & VocabularyOptions> {
  /** By default, the files'. */
  name?: string | null;
  /** Words to leave out, as a list or separated by commas. */
  drop?: string | string[] | null;
  /** The project to learn on from. Its settings and dropped words hold, except where others are given. */
  from?: Project | null;
  /** Take none of them from it. */
  reset?: boolean;
  codebook?: Category[];
}

/** Does in one go what the page's Check step does by hand: checks the options and chooses the words. */
export function settle(
  reading: Reading,
  validation: Corpus | null,
  asked: LearnOptions,
  threads: number,
): Settled {
  const { name, drop, from, reset, codebook } = asked;
  const usual = reset ? null : from;
  const given = usual ? settingsFrom(usual, asked) : asked;
  const dropped = typeof drop === "string" ? splitWords(drop) : (drop ?? []);
  const choice = {
    options: resolveOptions(VOCABULARY_OPTIONS, given),
    dropped: [...new Set([...(usual?.choice.dropped ?? []), ...dropped])],
  };
  return {
    name: name ?? from?.name ?? nameFor(reading),
    options: resolveOptions(FIT_OPTIONS, given),
    selection: selectWords({ corpus: reading.corpus, ...choice }),
    reading,
    choice,
    validation: validation ?? (from && reading.corpus === from.corpus ? validationOf(from) : null),
    threads,
    from,
    codebook,
  };
}

/** Learns a project. If it is stopped once there is a model, that is the best so far, and unmeasured. */
export async function learn(
  engine: TopicsEngine,
  { request, step, seeded = [], past, ...frame }: Plan,
  hooks: Hooks<FitEvent> = {},
): Promise<Project> {
  const result = await fitModel(engine, request, hooks);
  const { counts, vocabulary } = request.validation ?? {};
  const learned: Project = {
    ...projectOf({ ...frame, id: newId(), corpus: request.corpus }, result),
    ...(counts && vocabulary && { validationSet: { counts, vocabulary } }),
  };
  if (!step) return learned;
  const { project, sources } = past
    ? inherit(past.from, learned, result, past.descent)
    : { project: learned, sources: null };
  const gathered = gatheredBy(result, project.fit.model.ids, { ...step, seeded, sources });
  const entry = result.measures ? step : { ...step, unrepeatable: true };
  return conclude(past?.from, project, entry, gathered);
}
