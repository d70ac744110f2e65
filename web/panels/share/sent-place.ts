import { NO_SOURCE } from "../../analysis/observations.ts";
import { readClauses } from "../../documents/clauses.ts";
import type { Saved } from "../../saved/schema.ts";
import { type Part, sendsColumn, sentFilter, sentParts } from "../../saved/withhold.ts";
import { FILE, isPath } from "../../saved/withhold-files.ts";
import { type Place, writePlace } from "../../state/address/place.ts";
import { topicsOf } from "../../topics/sources.ts";

/** What the receiver will have. */
interface Copy {
  documents: boolean;
  texts: boolean;
  codes: string[];
  canFilter(place: Place): boolean;
  hasWord(word?: string | null): boolean;
  /** Whether it gives nothing away to say that this was looked for. */
  spells(typed?: string | null): boolean;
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
  line: always,
  uncoded: always,
  doubt: never,
  topic: always,
  themes: always,
  level: always,
  theme: always,
  fold: always,
  per: always,
  show: always,
  zoom: always,
  hide: always,
  unit: always,
  search: (copy, { search }) => copy.documents && copy.spells(search),
  list: (copy, { list }) => copy.spells(list),
  doc: (copy) => copy.documents,
  word: (copy, { word }) => copy.hasWord(word),
  by: (copy, { by }) => copy.hasColumn(by),
  group: (copy, { by, group }) => copy.hasColumn(by) && !(by === FILE && isPath(group ?? "")),
  versus: (copy, { by, versus }) => copy.hasColumn(by) && !(by === FILE && isPath(versus ?? "")),
  cluster: (copy, { cluster }) => cluster === NO_SOURCE || copy.hasColumn(cluster),
  adjust: (copy, { adjust }) => (adjust ?? "").split(",").every(copy.hasColumn),
  lines: (copy, { lines }) => copy.hasColumn(lines),
  of: always,
  subject: (copy, { subject }) => copy.codes.includes(subject ?? ""),
  where: withFilter,
  since: withFilter,
  until: withFilter,
  containing: withFilter,
  coded: withFilter,
  main: withFilter,
  among: withFilter,
};

function copyOf(saved: Saved, without: readonly Part[]): Copy {
  const sent = sentParts(without);
  const project = saved.kind === "topics" && saved.fit ? saved : null;
  const columns = project?.corpus?.metadata ?? [];
  const has = (name: string): boolean =>
    sendsColumn(name, sent) && columns.some((column) => column.name === name);
  const words = [
    ...(saved.kind === "topics" ? topicsOf(saved).lexicon.vocabulary : []),
    ...(project?.corpus?.vocabulary ?? []),
  ];
  const names =
    saved.kind === "topics"
      ? topicsOf(saved)
          .everyNode()
          .map(({ name }) => name)
      : [];
  return {
    ...sent,
    codes: project?.coding?.codes.map(({ name }) => name) ?? [],
    canFilter: (place) =>
      sent.documents &&
      sentFilter(place, sent)?.where === place.where &&
      sentFilter(place, sent) !== null &&
      readClauses(place.where).every(({ column }) => has(column)),
    hasWord: (word) => (sent.texts && sent.titles) || words.includes(word ?? ""),
    spells: (typed) =>
      without.length === 0 ||
      [...words, ...names].some((one) =>
        one.toLowerCase().includes((typed ?? "").trim().toLowerCase()),
      ),
    // With no name, the view has chosen a column itself.
    hasColumn: (name) => (name ? has(name) : sent.titles && sent.metadata),
  };
}

/** The view and the selection, less whatever would give away a part that this copy was made without. */
export function sentPlace(made: Saved, place: Place, without: readonly Part[]): string {
  const copy = copyOf(made, without);
  return writePlace(
    Object.fromEntries(
      Object.entries(place).filter(([key]) => RULES[key as keyof Place](copy, place)),
    ),
  );
}
