import type { Exploration, Project, Sketch, Summary } from "../../shared/project.ts";
import { divisionOf } from "./division.ts";
import { hierarchyOf } from "./hierarchy.ts";
import { memo, memoAll } from "./memo.ts";
import { joinAlongLinks, outlineOf } from "./outline.ts";
import { countMains, momentsOf } from "./tally.ts";
import { type Source, Topics } from "./topics.ts";
import { type Learned, lexiconOf, sketchLexicon } from "./words.ts";

// The three ways to fill the read model: a project, a link, and a model in training.

type Figures = Pick<Source, "moments" | "mains" | "division">;

function remembered(summary: Summary | null): Figures {
  return {
    moments: summary ?? { shares: null, correlations: [] },
    mains: (count) => summary?.mains[count] ?? null,
    division: null,
  };
}

function fromSketch(sketch: Sketch): Source {
  const { units, outline, summary } = sketch;
  return {
    hierarchy: hierarchyOf(units.ids, outline),
    usual: outline.usual,
    lexicon: sketchLexicon(sketch),
    units,
    ...remembered(summary),
  };
}

function fromProject({ fit, outline, survey, summary }: Project): Source {
  return {
    hierarchy: hierarchyOf(fit.model.ids, outline),
    usual: outline.usual,
    lexicon: lexiconOf(fit, survey),
    units: { ...fit.model, ...fit.statistics },
    ...remembered(summary),
  };
}

/** The same topics, with every figure counted from these shares, over the documents that pass. */
export function counting(
  source: Source,
  shares: NonNullable<Project["shares"]>,
  passes?: (d: number) => boolean,
): Source {
  const { parent } = source.units;
  const division = divisionOf(shares, parent.length, passes);
  const mains: number[][] = [];
  return {
    ...source,
    division,
    moments: momentsOf(division, parent),
    mains: (count) => (mains[count] ??= countMains(division, source.hierarchy.cut(count))),
  };
}

const sourceOf = memoAll(
  (explored: Exploration) =>
    explored.fit
      ? [explored.outline, explored.fit, explored.survey, explored.shares, explored.summary]
      : [explored.outline, explored.words],
  (explored): Source => {
    if (!explored.fit) return fromSketch(explored);
    const source = fromProject(explored);
    return explored.shares ? counting(source, explored.shares) : source;
  },
);

export const topicsOf = memo(
  (explored: Exploration): Topics => new Topics(sourceOf(explored), explored.annotations),
);

/** A model in training has no shares yet, and its themes follow its links. */
export function topicsInTraining(learned: Learned): Topics {
  const { ids, parent, linkWeight } = learned.model;
  const outline = outlineOf(ids, joinAlongLinks(parent));
  return new Topics({
    hierarchy: hierarchyOf(ids, outline),
    usual: outline.usual,
    lexicon: lexiconOf(learned, null),
    units: { parent, linkWeight, coherence: null, prevalence: null },
    ...remembered(null),
  });
}
