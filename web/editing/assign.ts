import type { Category, Change, Step } from "../../shared/changes.ts";
import type { NodeId } from "../../shared/model.ts";
import type { OwnTheme, OwnThemes, Project } from "../../shared/project.ts";
import { OTHER } from "../topics/own.ts";
import { topicsOf } from "../topics/sources.ts";
import { annotated, sameName, type Written } from "./annotate.ts";
import type { Ancestors } from "./lineage.ts";

// How a change sorts topics into the user's own themes.

type Sorted = Pick<Project, "mine" | "annotations">;

/** A theme that may still have to be given its id. */
type Unnumbered = Category & Partial<OwnTheme>;

export function renamedThemes({ mine, annotations }: Sorted): Step["renamed"] {
  return (mine?.themes ?? []).flatMap(({ id, name }) => {
    const given = annotations[id]?.name;
    return given && given !== name ? [{ id, name: given }] : [];
  });
}

/** The themes that there will be, in order and under today's names, before any topic is moved. */
export function themesAfter(
  before: Sorted | null | undefined,
  { disband = [], codebook = [] }: Change,
): Unnumbered[] {
  const themes: Unnumbered[] = (before?.mine?.themes ?? [])
    .filter(({ id }) => !disband.includes(id))
    .map((theme) => ({ ...theme, name: before?.annotations[theme.id]?.name || theme.name }));
  for (const category of codebook) {
    const known = themes.find(({ name }) => sameName(name, category.name));
    if (known) known.seeds = category.seeds;
    else themes.push({ ...category });
  }
  return themes;
}

/** The same themes over a new model's topics: each is where it, or the largest of its ancestors, was. */
export function inheritedThemes(
  mine: OwnThemes,
  ids: Uint32Array,
  ancestors: Ancestors,
): OwnThemes {
  const heirs = (old: NodeId[]): NodeId[] =>
    Array.from(ids).filter((_, unit) => {
      const from = ancestors[unit];
      const themed = from.filter(({ id }) => mine.themes.some((one) => one.members.includes(id)));
      return old.includes((themed[0] ?? from[0])?.id ?? 0);
    });
  return {
    themes: mine.themes.map((theme) => ({ ...theme, members: heirs(theme.members) })),
    other: mine.other,
    placed: heirs(mine.placed),
  };
}

/** A new theme that has just the topics of a found one, or its name, is that theme, and so takes its note. */
function adoptedNotes(project: Project, themes: OwnTheme[]): Written {
  const noted = topicsOf(project)
    .everyNode()
    .filter(({ kind, own, note }) => kind === "theme" && !own && note);
  return themes.flatMap(({ id, name, members }): Written => {
    const same =
      noted.find((one) => String(one.members) === String(members.toSorted((a, b) => a - b))) ??
      noted.find(
        (one) => sameName(one.name, name) && one.members.some((member) => members.includes(member)),
      );
    return same && id >= project.outline.nextId ? [[id, { note: same.note }]] : [];
  });
}

/** Makes and disbands themes, and moves topics. Seeds have `gathered` some, and move none that was placed by hand. */
export function sorted(project: Project, change: Change, gathered: Change["move"] = []): Project {
  const { mine, outline } = project;
  const wanted = themesAfter(project, change);
  if (!mine && wanted.length === 0 && !change.move?.length) return project;
  let { nextId } = outline;
  const other = mine?.other ?? nextId++;
  const made = ({ id = nextId++, name, seeds, members = [] }: Unnumbered): OwnTheme => ({
    id,
    name,
    seeds,
    members,
  });
  const themes = wanted.map(made);
  const freed = (mine?.themes ?? [])
    .filter(({ id }) => change.disband?.includes(id))
    .flatMap(({ members }) => members);
  const placed = new Set(mine?.placed.filter((id) => !freed.includes(id)));
  const put = (id: NodeId, target?: OwnTheme): void => {
    for (const theme of themes) theme.members = theme.members.filter((one) => one !== id);
    target?.members.push(id);
  };
  const find = (target: NodeId | string): OwnTheme | undefined => {
    if (typeof target === "number") return themes.find(({ id }) => id === target);
    if (sameName(target, OTHER)) return undefined;
    if (!themes.some(({ name }) => sameName(name, target)))
      themes.push(made({ name: target, seeds: [] }));
    return themes.find(({ name }) => sameName(name, target));
  };
  for (const { id, theme } of gathered) if (!placed.has(id)) put(id, find(theme));
  for (const { id, theme } of change.move ?? []) {
    put(id, find(theme));
    placed.add(id);
  }
  return {
    ...project,
    outline: nextId === outline.nextId ? outline : { ...outline, nextId },
    mine: { themes, other, placed: [...placed] },
    annotations: Object.fromEntries(
      Object.entries(annotated(project, adoptedNotes(project, themes)).annotations).filter(
        ([id]) => !change.disband?.includes(Number(id)),
      ),
    ),
  };
}
