import { type Category, type Change, splitWords, type TopicWord } from "../../shared/changes.ts";
import type { Corpus } from "../../shared/corpus.ts";
import type { FitRequest, Fitter } from "../../shared/fit.ts";
import { FIT_OPTIONS, type FitOptions, takesVectors } from "../../shared/fit-options.ts";
import { resolveOptions } from "../../shared/option.ts";
import { newId, type Project, validationOf } from "../../shared/project.ts";
import { nameFor, type Reading } from "../../shared/reading.ts";
import { VOCABULARY_OPTIONS, type VocabularyOptions } from "../../shared/vocabulary-options.ts";
import { carried } from "../codes/carry.ts";
import { castsAmong, peopleIn } from "../corpus/names.ts";
import { themesAfter } from "../editing/assign.ts";
import { conclude, type Descent, inherit, projectOf } from "../editing/inherit.ts";
import { named } from "../names/find.ts";
import { OTHER } from "../topics/own.ts";
import { topicsOf } from "../topics/sources.ts";
import { joinsOf } from "../topics/theme-tree.ts";
import { addedWords, hasWord, settingsFrom, takenOutWords, withVectorsOf } from "./again.ts";
import { checkCover } from "./check-change.ts";
import type { Plan, Settled } from "./plan.ts";
import { chooseWords } from "./select.ts";
import type { VectorPaths } from "./vectors.ts";

type Unset<Options> = { [Key in keyof Options]?: Options[Key] | null };

export interface LearnOptions
  extends Unset<Omit<FitOptions, "vectors"> & VocabularyOptions>,
    VectorPaths {
  /** By default, the files'. */
  name?: string | null;
  /** Words to leave out, as a list or separated by commas. */
  drop?: string | string[] | null;
  /** The project to learn on from. Its settings and dropped words hold, except where others are given. */
  from?: Project | null;
  /** Take none of them from it. */
  reset?: boolean;
  codebook?: Category[];
  /** Every document belongs to one of its categories. */
  cover?: boolean;
}

/** Does in one go what the page's Check step does by hand: checks the options and chooses the words. */
export async function settle(
  read: Reading,
  validation: Corpus | null,
  asked: LearnOptions,
  threads: number,
  choose = chooseWords,
): Promise<Settled> {
  const { name, drop, from, reset, codebook, cover } = asked;
  checkCover({ codebook, cover });
  const usual = reset ? null : from;
  // A file of vectors is in the reading by now.
  const vectors = asked.vectors === "none" ? "none" : (asked.vectors || asked.embeddings) && "auto";
  const given = usual ? settingsFrom(usual, { ...asked, vectors }) : { ...asked, vectors };
  const options = resolveOptions(FIT_OPTIONS, given);
  const reading = withVectorsOf(usual, read);
  const dropped = typeof drop === "string" ? splitWords(drop) : (drop ?? []);
  const choice = {
    options: resolveOptions(VOCABULARY_OPTIONS, given),
    dropped: [...new Set([...(usual?.choice.dropped ?? []), ...dropped])],
  };
  return {
    name: name ?? from?.name ?? nameFor(reading),
    options,
    selection: await choose({
      informed: takesVectors(options),
      names: choice.options.dropNames ? peopleIn(reading) : [],
      corpus: reading.corpus,
      matrix: !reading.tokenizing,
      forms: reading.tokenizing?.forms,
      ...choice,
    }),
    reading,
    choice,
    validation: validation ?? (from && reading.corpus === from.corpus ? validationOf(from) : null),
    threads,
    from,
    codebook,
    cover,
  };
}

/** The part of the topics that casts must be, before the user is told. News has many too, of firms and teams. */
const MANY_CASTS = 0.5;
const FEWEST_CASTS = 2;

function warnedOfCasts(project: Project): Project {
  const topics = topicsOf(project);
  const leading = topics.all.map((node) => topics.words(node, 10).map(({ word }) => word));
  const count = castsAmong(project, leading);
  if (count < Math.max(FEWEST_CASTS, MANY_CASTS * leading.length)) return project;
  const notices = [...project.fit.notices, { code: "names" as const, count }];
  return { ...project, fit: { ...project.fit, notices } };
}

/** An edit is `held`: it moves no weight that it does not name. */
function startFrom(
  from: Project,
  change: Change,
  descent: Descent,
  held: boolean,
): FitRequest["start"] {
  const { model } = from.fit;
  return {
    model,
    change: { ...change, takeOut: [...takenOutWords(from), ...(change.takeOut ?? [])] },
    themes: descent === "same" ? joinsOf(model.ids, from.outline) : null,
    renew: descent === "renewed",
    held,
    vectors: from.fit.vectors,
  };
}

/** Topics that were found afresh get back the words that the user gave them, and lose those taken out. */
async function reworded(
  fitter: Fitter,
  request: FitRequest,
  from: Project,
  found: Project,
): Promise<Project> {
  const { model, options } = found.fit;
  const survives = ({ id, word }: TopicWord): boolean =>
    model.ids.includes(id) && model.vocabulary.includes(word);
  const add = addedWords(from).filter(survives);
  const takeOut = takenOutWords(from).filter((one) => survives(one) && hasWord(found, one));
  if (add.length + takeOut.length === 0 || !found.shares || options.model !== "sbm") return found;
  const { resume: _, checkpointSeconds: __, ...rest } = request;
  const start = startFrom(found, { add, takeOut }, "same", true);
  const result = await fitter({ ...rest, seeds: [], start });
  return inherit(found, { ...found, ...projectOf(found, result) }, result, "same");
}

/**
 * Learns a project, or an edit of one. If it is stopped once there is a model, that is the best so far,
 * and unmeasured. `latest` gives the project before as it is by then, with all that was written meanwhile.
 */
export async function learn(
  fitter: Fitter,
  { request, step, seeded = [], past, ...frame }: Plan,
  latest = () => past?.from,
): Promise<Project> {
  const start =
    step && past && past.descent !== "fresh"
      ? startFrom(past.from, step.change, past.descent, !step.fit)
      : undefined;
  const result = await fitter({ ...request, start });
  const { counts, vocabulary } = request.validation ?? {};
  const learned: Project = {
    ...projectOf({ ...frame, id: newId(), corpus: request.corpus }, result),
    coding: past?.from.coding ? carried(past.from.coding, past.from.corpus, request.corpus) : null,
    ...(counts && vocabulary && { validationSet: { counts, vocabulary } }),
  };
  if (!step) return learned;
  const from = latest();
  let project = past && from ? inherit(from, learned, result, past.descent) : learned;
  const themes = themesAfter(past?.from, step.change);
  // Without a new codebook, only new topics are sorted.
  const firstNew = step.change.codebook?.length ? 0 : (from?.outline.nextId ?? 0);
  const gathered = Array.from(seeded.length > 0 ? project.fit.model.ids : [], (id, unit) => {
    const theme = themes[seeded[result.lineage[unit]?.category]];
    return { id, theme: theme?.id ?? theme?.name ?? OTHER };
  }).filter(({ id }) => id >= firstNew);
  if (from && !start) project = await reworded(fitter, request, from, project);
  if (!start && !project.choice.options.dropNames) project = warnedOfCasts(project);
  const entry = project.shares ? step : { ...step, unrepeatable: true };
  return conclude(from, named(project, result.wordVectors, from?.foundNames), entry, gathered);
}
