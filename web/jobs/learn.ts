import { type Category, splitWords } from "../../shared/changes.ts";
import type { Corpus } from "../../shared/corpus.ts";
import type { Fitter } from "../../shared/fit.ts";
import { FIT_OPTIONS, type FitOptions } from "../../shared/fit-options.ts";
import { resolveOptions } from "../../shared/option.ts";
import { newId, type Project, validationOf } from "../../shared/project.ts";
import { nameFor, type Reading } from "../../shared/reading.ts";
import { VOCABULARY_OPTIONS, type VocabularyOptions } from "../../shared/vocabulary-options.ts";
import { selectWords } from "../corpus/select.ts";
import { conclude, inherit, projectOf } from "../editing/inherit.ts";
import { named } from "../names/find.ts";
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
    selection: selectWords({ corpus: reading.corpus, matrix: !reading.tokenizing, ...choice }),
    reading,
    choice,
    validation: validation ?? (from && reading.corpus === from.corpus ? validationOf(from) : null),
    threads,
    from,
    codebook,
  };
}

/** Learns a project, or an edit of one. If it is stopped once there is a model, that is the best so far, and unmeasured. */
export async function learn(
  fitter: Fitter,
  { request, step, seeded = [], past, ...frame }: Plan,
): Promise<Project> {
  const start =
    past && past.descent !== "fresh"
      ? {
          model: past.from.fit.model,
          change: step?.change ?? {},
          renew: past.descent === "renewed",
        }
      : undefined;
  const result = await fitter({ ...request, start });
  const { counts, vocabulary } = request.validation ?? {};
  const learned: Project = {
    ...projectOf({ ...frame, id: newId(), corpus: request.corpus }, result),
    ...(counts && vocabulary && { validationSet: { counts, vocabulary } }),
  };
  if (!step) return learned;
  const project = named(
    past ? inherit(past.from, learned, result, past.descent) : learned,
    result.wordVectors,
    past?.from.foundNames,
  );
  // Without a new codebook, only new topics are sorted.
  const firstNew = step.change.codebook?.length ? 0 : (past?.from.outline.nextId ?? 0);
  const gathered = Array.from(seeded.length > 0 ? project.fit.model.ids : [], (id, unit) => ({
    id,
    position: seeded[result.lineage[unit]?.category] ?? -1,
  })).filter(({ id }) => id >= firstNew);
  const entry = result.measures ? step : { ...step, unrepeatable: true };
  return conclude(past?.from, project, entry, gathered);
}
