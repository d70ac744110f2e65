import { groups } from "d3";
import { type Change, covers, type Step, type TopicWord } from "../../shared/changes.ts";
import type { NodeId } from "../../shared/model.ts";
import type { OwnTheme, Project } from "../../shared/project.ts";
import { plural } from "../base/wording.ts";
import { OTHER } from "../topics/own.ts";
import { topicsOf } from "../topics/sources.ts";
import type { Topics } from "../topics/topics.ts";
import type { MovedTheme, MovedTopic, Outcome } from "./outcome.ts";

// Changes and their outcomes, in words.

export function describeDescent({ all }: Topics, { came, went }: Step): string {
  return `${plural(all.length - came.length, "topic")} kept, ${came.length} new, ${went.length} gone.`;
}

/** Such as "took 4 documents and gave up 1"; "" if it did neither. */
export function describeExchange({ took, gave }: MovedTopic): string {
  if (took === 0) return gave > 0 ? `gave up ${plural(gave, "document")}` : "";
  return `took ${plural(took, "document")}${gave > 0 ? ` and gave up ${gave}` : ""}`;
}

export function describeTheme({ name, joined, left, gone }: MovedTheme): string {
  const moves = [
    ...(left.length > 0 ? [`lost ${topicList(left)}`] : []),
    ...(joined.length > 0 ? [`gained ${topicList(joined)}`] : []),
  ];
  return `The theme “${name}” ${gone ? "is no more" : list(moves)}.`;
}

/** Sentences on all that is not a listed topic. */
export function describeRest(outcome: Outcome): string[] {
  const { others, themes, unexplained, elsewhere, comparisons } = outcome;
  const said = [
    unexplained > 0 && `No topic now explains ${plural(unexplained, "document")} that had one.`,
    ...themes.map(describeTheme),
    elsewhere > 0 && `Among the other topics, ${plural(elsewhere, "document")} changed hands.`,
    comparisons > 0 && "The comparison of models was cleared, since it was made with other words.",
  ].filter((sentence) => sentence !== false);
  return others.length + elsewhere + themes.length > 0 ? said : [...said, "No other topic moved."];
}

const list = (items: (string | number)[]): string =>
  new Intl.ListFormat("en-GB").format(items.map(String));

const topicList = (ids: NodeId[]): string =>
  ids.length > 4 ? plural(ids.length, "topic") : `topic${ids.length > 1 ? "s" : ""} ${list(ids)}`;

const wordList = (words: string[]): string =>
  words.length > 4 ? plural(words.length, "word") : list(words.map((word) => `“${word}”`));

/** Such as "Merge topics 3 and 7". `topics` gives the names of the user's themes. */
export function describeChange(change: Change, topics: Topics): string {
  const { merge = [], add = [], takeOut = [], move = [] } = change;
  const any = <Item>(items: Item[] | undefined, say: (all: Item[]) => string): string[] =>
    items?.length ? [say(items)] : [];
  const themeName = (theme: NodeId | string): string =>
    typeof theme === "string" ? theme : (topics.node(theme)?.name ?? `theme ${theme}`);
  const targets = [...new Set(move.map(({ theme }) => theme))];
  const text = [
    ...merge.map((ids) => `merge ${topicList(ids)}`),
    ...any(change.split, (ids) => `split ${topicList(ids)}`),
    ...any(change.remove, (ids) => `remove ${topicList(ids)}`),
    ...add.map(({ id, word }) => `add “${word}” to topic ${id}`),
    ...takeOut.map(({ id, word }) => `take “${word}” out of topic ${id}`),
    ...any(change.drop, (words) => `drop ${wordList(words)}`),
    ...any(change.restore, (words) => `take back ${wordList(words)}`),
    ...any(change.disband, (ids) => `disband ${plural(ids.length, "theme")}`),
    ...any(change.codebook, ([first, ...more]) =>
      more.length + first.seeds.length === 0
        ? `add the theme ${first.name}`
        : `apply a ${change.cover ? "covering " : ""}codebook of ${plural(more.length + 1, "theme")}`,
    ),
    ...any(move, (moves) => {
      const to = targets.length > 1 ? plural(targets.length, "theme") : themeName(targets[0]);
      return `move ${topicList(moves.map(({ id }) => id))} to ${to}`;
    }),
  ].join("; ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const quoted = (words: string[]): string => list(words.map((word) => `“${word}”`));

const were = (items: unknown[]): string => (items.length > 1 ? "were" : "was");

/** A report shows no ids, so a topic goes by its name, or by the last one that it had. */
function namer(project: Project): (ids: NodeId[]) => string {
  const gone = new Map(project.log.flatMap(({ went }) => went.map(({ id, name }) => [id, name])));
  const nameOf = (id: NodeId): string =>
    topicsOf(project).node(id)?.name || gone.get(id) || `topic ${id}`;
  return (ids) => quoted(ids.map(nameOf));
}

/** What was done to the model, in order, as clauses for a paper's methods. */
export function describeEdits(project: Project): string[] {
  const named = namer(project);
  const worded = (pairs: TopicWord[], how: string): string[] =>
    groups(pairs, ({ id }) => id).map(([id, given]) => {
      const words = given.map(({ word }) => word);
      return `${quoted(words)} ${were(words)} ${how} the topic ${named([id])}`;
    });
  const some = (ids: NodeId[]): string =>
    `the topic${ids.length > 1 ? "s" : ""} ${named(ids)} ${were(ids)}`;
  return project.log.flatMap(({ fit, change, came }) => {
    const { merge = [], split = [], remove = [], add = [], takeOut = [], codebook } = change;
    // Of several changes in one step, the log does not say which made which topic.
    const alone = merge.length + split.length === 1 && !codebook && came.length > 0;
    const into = alone ? ` into ${named(came)}` : "";
    const asked = fit?.flags.topics ? `, asking for ${fit.flags.topics} topics` : "";
    return [
      ...(fit?.again ? [`the model was learned again${asked}`] : []),
      ...merge.map((ids) => `${some(ids)} merged${into}`),
      ...(split.length > 0 ? [`${some(split)} split${into}`] : []),
      ...(remove.length > 0 ? [`${some(remove)} removed`] : []),
      ...worded(add, "added to"),
      ...worded(takeOut, "taken out of"),
    ];
  });
}

/** The same for the user's own themes, as they now are. Seeds that are `absent` are not named. */
export function describeSeeding(project: Project, absent: string[]): string[] {
  const { log, mine } = project;
  const [topics, named, themes] = [topicsOf(project), namer(project), mine?.themes ?? []];
  const nameOf = ({ id, name }: OwnTheme): string => topics.node(id)?.name ?? name;
  const placed = groups(mine?.placed ?? [], (id) =>
    themes.find(({ members }) => members.includes(id)),
  );
  return [
    ...themes.flatMap((theme) => {
      const used = theme.seeds.filter((seed) => !absent.includes(seed));
      return used.length > 0 ? `the theme “${nameOf(theme)}” was seeded with ${quoted(used)}` : [];
    }),
    ...(covers(log) ? ["every document was taken to belong to a seeded theme"] : []),
    ...placed.map(
      ([theme, ids]) =>
        `${named(ids)} ${were(ids)} moved to the theme “${theme ? nameOf(theme) : OTHER}”`,
    ),
  ];
}
