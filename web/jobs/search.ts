import { mean, sort } from "d3";
import { InputError } from "../../shared/errors.ts";
import type { Fitter } from "../../shared/fit.ts";
import { FIT_OPTIONS } from "../../shared/fit-options.ts";
import type { Project } from "../../shared/project.ts";
import type { Trial } from "../../shared/search.ts";
import { projectOf } from "../editing/inherit.ts";
import { shownCoherence } from "../topics/coherence.ts";
import { topicsOf } from "../topics/sources.ts";
import { aboutSoMany, ownReading } from "./again.ts";
import { settle } from "./learn.ts";
import { type Plan, plan } from "./plan.ts";
import { rerun } from "./reruns.ts";
import type { chooseWords } from "./select.ts";

// Why this many topics? The same documents, learned with other numbers.

const FACTORS = [1 / 4, 1 / 2, 3 / 4, 1.5, 2];
/** These are tried too, since a model of very few topics says little of where to look. */
const USUAL = [10, 20];
/** With fewer documents to a topic than this, a number is not worth trying. */
const FEWEST_DOCUMENTS = 4;

/** Round numbers on both sides of a model's own. */
export function numbersAround({ fit, corpus }: Project): number[] {
  const own = fit.model.ids.length;
  const round = (count: number): number =>
    count < 10 ? Math.round(count) : 5 * Math.round(count / 5);
  const most = Math.min(FIT_OPTIONS.topics.max, (corpus?.counts.documents ?? 0) / FEWEST_DOCUMENTS);
  const all = [
    ...FACTORS.map((factor) => round(factor * own)),
    ...USUAL.filter((count) => count > 2.5 * own),
  ];
  return sort(new Set(all)).filter((count) => count >= 2 && count <= most && count !== own);
}

/** Numbers as a user types them, between commas. */
export function numbersTyped(typed: string): number[] {
  const { min, max } = FIT_OPTIONS.topics;
  const numbers = typed
    .split(/[,\s]+/)
    .filter(Boolean)
    .map(Number);
  if (numbers.length === 0 || !numbers.every((n) => Number.isInteger(n) && n >= min && n <= max))
    throw new InputError(
      `Give numbers of topics from ${min} to ${max}, as in 10,20,40, and not "${typed}".`,
    );
  return sort(new Set(numbers));
}

export interface Means {
  threads: number;
  /** The page chooses words in a worker, which has the word vectors. */
  choose?: typeof chooseWords;
}

/** What learning again with about so many topics would do, so that the model that is taken is the one that was tried. */
export async function planWith(
  project: Project,
  topics: number,
  { threads, choose }: Means,
): Promise<Plan> {
  const asked = { ...aboutSoMany(project.fit.options, topics), from: project };
  return plan(await settle(ownReading(project), null, asked, threads, choose));
}

async function trialOf(
  fitter: Fitter,
  project: Project,
  asked: number | null,
  reruns: number,
): Promise<Trial> {
  const { model, validation } = project.fit;
  const topics = topicsOf(project);
  const shown = topics.all.map((node) => topics.words(node, 10).map(({ word }) => word));
  const known = topics.all.every(({ stability }) => stability !== null);
  const measured =
    known || reruns === 0 ? project : { ...project, reruns: await rerun(fitter, project, reruns) };
  const { perplexity, low, high, trusted } = validation ?? {};
  return {
    asked,
    topics: model.ids.length,
    heldOut: validation && ({ perplexity, low, high, trusted } as Trial["heldOut"]),
    coherence: shownCoherence(project),
    diversity: new Set(shown.flat()).size / shown.flat().length,
    stability: mean(topicsOf(measured).all, ({ stability }) => stability) ?? null,
  };
}

export interface Search extends Means {
  numbers: number[];
  /** For each model's stability. */
  reruns: number;
}

/** The project's own model, and then one for each of the numbers, as they are learned. */
export async function* trials(
  fitter: Fitter,
  project: Project,
  search: Search,
): AsyncGenerator<Trial> {
  const { options, model } = project.fit;
  const numbers = search.numbers.filter((count) => count !== (options.topics ?? options.units));
  const { words, corpus } = (await planWith(project, search.numbers[0] ?? 2, search)).request;
  const known = new Set(model.vocabulary);
  const alike =
    words.length === known.size && words.every((word) => known.has(corpus.vocabulary[word]));
  const own = await trialOf(fitter, project, null, search.reruns);
  yield alike ? own : { ...own, heldOut: null };
  for (const count of numbers) {
    const { request } = await planWith(project, count, search);
    const result = await fitter(request);
    if (!result.measures) throw new DOMException("The search was stopped.", "AbortError");
    const { seeds, cover } = request;
    const seeded: Fitter = (again) => fitter({ ...again, seeds, cover });
    yield await trialOf(seeded, projectOf(project, result), count, search.reruns);
  }
}
