import type { Saved } from "../../saved/schema.ts";
import { type Part, sentColumns, sentFilter, sentParts } from "../../saved/withhold.ts";
import { type Place, writePlace } from "../../state/address/place.ts";

/** What the receiver will have. */
interface Copy {
  documents: boolean;
  texts: boolean;
  canFilter(place: Place): boolean;
  hasWord(word?: string | null): boolean;
  /** With the same values as the sender's. */
  hasColumn(name?: string | null): boolean;
}

const always = (): boolean => true;
const withFilter = (copy: Copy, place: Place): boolean => copy.canFilter(place);
const never = (): boolean => false;

/** When each key of the address may go with a copy. A new key is a type error until it has a rule. */
const RULES: Record<keyof Place, (copy: Copy, place: Place) => boolean> = {
  project: never,
  example: never,
  model: never,
  open: never,
  shared: never,
  run: never,
  step: never,
  pasted: never,
  embed: never,
  space: always,
  view: always,
  topic: always,
  themes: always,
  level: always,
  theme: always,
  branch: always,
  fold: always,
  islands: always,
  links: always,
  per: always,
  show: always,
  zoom: always,
  hide: always,
  doc: (copy) => copy.documents,
  word: (copy, { word }) => copy.hasWord(word),
  by: (copy, { by }) => copy.hasColumn(by),
  group: (copy, { by }) => copy.hasColumn(by),
  versus: (copy, { by }) => copy.hasColumn(by),
  cluster: (copy, { cluster }) => copy.hasColumn(cluster),
  where: withFilter,
  since: withFilter,
  until: withFilter,
  containing: withFilter,
  main: withFilter,
  among: withFilter,
};

function copyOf(saved: Saved, without: readonly Part[]): Copy {
  const sent = sentParts(without);
  const project = saved.kind === "topics" && saved.fit ? saved : null;
  const columns = project?.corpus?.metadata ?? [];
  const kept = project?.corpus ? sentColumns(project.corpus, sent) : [];
  const intact = columns.filter(({ values }) => kept.some((column) => column.values === values));
  return {
    ...sent,
    canFilter: (place) => sent.documents && sentFilter(place, sent) !== null,
    hasWord: (word) => sent.texts || !project || project.fit.model.vocabulary.includes(word ?? ""),
    // With no name, the view has chosen a column itself.
    hasColumn: (name) =>
      name ? intact.some((column) => column.name === name) : intact.length === columns.length,
  };
}

/** The view and the selection, less whatever would give away a part that is left out. */
export function sentPlace(saved: Saved, place: Place, without: readonly Part[]): string {
  const copy = copyOf(saved, without);
  return writePlace(
    Object.fromEntries(
      Object.entries(place).filter(([key]) => RULES[key as keyof Place](copy, place)),
    ),
  );
}
