import type { Exploration, LinkModel, Project, Summary } from "../../shared/project.ts";
import type { Joins } from "../../shared/shares.ts";
import { memo, memoAll } from "../base/memo.ts";
import { branchesOf } from "./branches.ts";
import { documentSharesOf } from "./document-shares.ts";
import { stabilitiesOf, standsIn } from "./stability.ts";
import { countMains, momentsOf } from "./tally.ts";
import { joinAlongLinks, themeTreeOf } from "./theme-tree.ts";
import { type Source, Topics } from "./topics.ts";
import { type Learned, lexiconOf, linkLexicon } from "./words.ts";

// The three ways to fill the read model: a project, a link, and a model in training.

type Figures = Pick<Source, "moments" | "mains" | "documentShares">;

/** What is slow to work out, and the same whatever the user's own themes and the reruns. */
type Base = Omit<Source, "mine" | "stabilities">;

function remembered(summary: Summary | null): Figures {
  return {
    moments: summary ?? { shares: null, correlations: [] },
    mains: (count) => summary?.mains[count] ?? null,
    documentShares: null,
  };
}

function fromLinkModel(linkModel: LinkModel): Base {
  const { units, outline, summary } = linkModel;
  return {
    hierarchy: branchesOf(units.ids, outline),
    usual: outline.usual,
    linked: outline.linked ?? false,
    lexicon: linkLexicon(linkModel),
    units,
    ...remembered(summary),
  };
}

function fromProject({ fit, outline, survey, summary }: Project): Base {
  return {
    hierarchy: branchesOf(fit.model.ids, outline),
    usual: outline.usual,
    linked: outline.linked ?? false,
    lexicon: lexiconOf(fit, survey),
    units: { ...fit.model, ...fit.statistics },
    ...remembered(summary),
  };
}

/** The same topics, with every figure counted from these shares, over the documents that pass. */
export function counting<Filled extends Base>(
  source: Filled,
  shares: NonNullable<Project["shares"]>,
  passes?: (d: number) => boolean,
): Filled {
  const { parent } = source.units;
  const documentShares = documentSharesOf(shares, parent.length, passes);
  const mains: number[][] = [];
  return {
    ...source,
    // The mean probabilities are of all the documents, and only the engine could count them again.
    ...(passes && { units: { ...source.units, prevalence: null } }),
    documentShares,
    moments: momentsOf(documentShares, parent),
    mains: (count: number) =>
      (mains[count] ??= countMains(documentShares, source.hierarchy.cut(count))),
  };
}

const baseOf = memoAll(
  (explored: Exploration) =>
    explored.fit
      ? [explored.outline, explored.fit, explored.survey, explored.shares, explored.summary]
      : [explored.outline, explored.words],
  (explored): Base => {
    if (!explored.fit) return fromLinkModel(explored);
    const source = fromProject(explored);
    return explored.shares ? counting(source, explored.shares) : source;
  },
);

const sourceOf = memoAll(
  (explored: Exploration) => [
    baseOf(explored),
    explored.mine,
    explored.foundNames ?? null,
    explored.fit ? explored.reruns : explored.stability,
  ],
  (explored): Source => {
    const base = baseOf(explored);
    const reruns = explored.fit && !standsIn(explored.fit) ? explored.reruns : null;
    let known = explored.fit ? null : explored.stability;
    return {
      ...base,
      foundNames: explored.foundNames,
      mine: explored.mine ?? { themes: [], other: explored.outline.nextId, placed: [] },
      stabilities: () => (known ??= reruns && stabilitiesOf(base.hierarchy, base.lexicon, reruns)),
    };
  },
);

export const topicsOf = memo(
  (explored: Exploration): Topics => new Topics(sourceOf(explored), explored.annotations),
);

/** A model in training has no shares yet. */
export function topicsInTraining(learned: Learned & { themes?: Joins | null }): Topics {
  const { ids, parent, linkWeight } = learned.model;
  const outline = themeTreeOf(ids, learned.themes ?? joinAlongLinks(parent));
  return new Topics({
    hierarchy: branchesOf(ids, outline),
    usual: outline.usual,
    linked: Boolean(learned.themes),
    lexicon: lexiconOf(learned, null),
    units: { parent, linkWeight, coherence: null, prevalence: null },
    mine: { themes: [], other: outline.nextId, placed: [] },
    stabilities: () => null,
    ...remembered(null),
  });
}
