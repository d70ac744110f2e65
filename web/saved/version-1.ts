import { greatest, group, least, range } from "d3";
import type { Fit } from "../../shared/fit.ts";
import type { Annotation, Project } from "../../shared/project.ts";
import { linkModelOf } from "../topics/link-model.ts";
import { joinAlongLinks, themeTreeOf } from "../topics/theme-tree.ts";
import { validate } from "./schema.ts";
import { expandLink } from "./version-1-link.ts";
import { fromVersion2 } from "./version-2.ts";

// In version 1 a topic was known by its position, and themes were worked out on opening.

type OldFit = Omit<Fit, "notices"> & {
  notices: string[];
  statistics: { correlation: Float32Array };
};

interface OldProject extends Pick<Project, "id" | "corpus" | "posteriors"> {
  fit: OldFit;
  annotations: Annotation[];
  sketch: boolean;
}

const MOST_THEMES = 10;

/**
 * Each topic's theme, exactly as version 1 showed it: the latent tree's next level, after which the
 * smallest group joined the neighbour that it was most correlated with.
 */
function oldThemes({ model: { parent }, hierarchy, statistics }: OldFit): number[] {
  const topics = range(parent.length);
  const [next, higher] = hierarchy?.levels.slice(hierarchy.unitLevel) ?? [];
  const of = topics.map((topic) => next?.[topic] ?? (hierarchy ? topic : 0));
  const groups = group(topics, (topic) => of[topic]);
  while (groups.size > MOST_THEMES) {
    const [smallest, members] = least(groups, ([, some]) => some.length) as [number, number[]];
    const exits = topics.filter(
      (topic) =>
        parent[topic] >= 0 && (of[topic] === smallest) !== (of[parent[topic]] === smallest),
    );
    const beyond = (topic: number): number =>
      of[topic] === smallest ? of[parent[topic]] : of[topic];
    const appeal = (topic: number): number =>
      statistics.correlation[topic] +
      (higher?.[beyond(topic)] === higher?.[smallest] ? 0.1 : 0) -
      (groups.get(beyond(topic))?.length ?? 0) / topics.length;
    const exit = greatest(exits, appeal);
    groups.delete(smallest);
    const target =
      exit === undefined
        ? (least(groups, ([, some]) => some.length) as [number, number[]])[0]
        : beyond(exit);
    for (const topic of members) of[topic] = target;
    groups.get(target)?.push(...members);
  }
  return of;
}

function byId(annotations: Annotation[]): Project["annotations"] {
  return Object.fromEntries(
    annotations.flatMap((one, unit) =>
      one.name || one.note || one.hidden ? [[unit + 1, one]] : [],
    ),
  );
}

function project(old: OldProject): unknown {
  const { fit, corpus } = old;
  const { parent } = fit.model;
  if (old.annotations.length !== parent.length) return null;
  const ids = Uint32Array.from(parent, (_, unit) => unit + 1);
  const themes = oldThemes(fit);
  const { correlation } = fit.statistics;
  const upgraded = {
    ...old,
    fit: { ...fit, model: { ...fit.model, ids } },
    outline: themeTreeOf(ids, joinAlongLinks(parent, themes)),
    annotations: byId(old.annotations),
    shares: null,
    survey: null,
    summary: {
      shares: null,
      // A stopped run left them all at 0.
      correlations: Array.from(correlation, correlation.some(Boolean) ? (r) => r : () => null),
      mains: {},
    },
    posteriors: corpus?.counts.words ? null : old.posteriors,
  };
  if (!old.sketch) return upgraded;
  const checked = validate(fromVersion2(upgraded)) as Project;
  return { ...linkModelOf(checked), id: old.id, annotations: checked.annotations };
}

export function fromVersion1(value: { kind?: unknown }): unknown {
  switch (value.kind) {
    case "topics":
      return project(value as OldProject);
    case "link":
      return project(expandLink(value) as OldProject);
    case "edits": {
      const { annotations } = value as Partial<OldProject>;
      return annotations ? { ...value, annotations: byId(annotations) } : value;
    }
    default:
      return value;
  }
}
