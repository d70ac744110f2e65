import { mean, sort } from "d3";
import type { Change, Step } from "../../shared/changes.ts";
import type { NodeId } from "../../shared/model.ts";
import { COMPARED } from "../base/matching.ts";
import { percent, plural } from "../base/wording.ts";
import type { Node, Topics } from "../topics/topics.ts";

// What an edit did, for the user to see.

/** A topic that an edit made or changed. */
export interface Difference {
  node: Node;
  /** Null if it is new. */
  was: Node | null;
  words: string[];
  /** Of its leading words. */
  gained: string[];
  lost: string[];
}

const wordsOf = (topics: Topics, node: Node): string[] =>
  topics.words(node, COMPARED).map(({ word }) => word);

/** Learning on stirs every topic a little. Only those that the change was about are listed. */
export function differences(before: Topics, after: Topics, change: Change): Difference[] {
  const { add = [], takeOut = [], move = [], drop = [], restore = [] } = change;
  const asked = new Set([...add, ...takeOut, ...move].map(({ id }) => id));
  const themeOf = (topics: Topics, node: Node): NodeId | null => {
    const { id } = topics.cut("mine").holding(node);
    return id === topics.source.mine.other ? null : id;
  };
  const newFirst = sort(after.all, ({ id }) => Number(before.node(id) !== null));
  return newFirst.flatMap((node) => {
    const was = before.node(node.id);
    const [old, words] = [was ? wordsOf(before, was) : [], wordsOf(after, node)];
    const touched =
      !was ||
      asked.has(node.id) ||
      drop.some((word) => old.includes(word)) ||
      restore.some((word) => words.includes(word)) ||
      themeOf(before, was) !== themeOf(after, node);
    if (!touched) return [];
    const gained = was ? words.filter((word) => !old.includes(word)) : [];
    return [{ node, was, words, gained, lost: old.filter((word) => !words.includes(word)) }];
  });
}

export function newcomers(topics: Topics, ids: NodeId[]): Difference[] {
  return topics.all
    .filter(({ id }) => ids.includes(id))
    .map((node) => ({ node, was: null, words: wordsOf(topics, node), gained: [], lost: [] }));
}

/** How far the topics that an edit was not about have moved. */
export function describeRest(before: Topics, after: Topics, listed: Difference[]): string {
  const rest = after.all.filter((node) => !listed.some((one) => one.node === node));
  const kept = mean(rest, (node) => {
    const [old, words] = [wordsOf(before, before.node(node.id) as Node), wordsOf(after, node)];
    return old.filter((word) => words.includes(word)).length / Math.max(1, old.length);
  });
  if (kept === undefined) return "";
  return `The ${listed.length > 0 ? "other " : ""}topics kept ${percent(kept)} of their leading words.`;
}

/** A sentence to go first, if a codebook's seeds have left no topic in "Other". */
export function describeCover(after: Topics, { codebook = [] }: Change): string {
  const { themes } = after.source.mine;
  const covered = after.all.every(({ id }) => themes.some(({ members }) => members.includes(id)));
  return covered && codebook.some(({ seeds }) => seeds.length > 0)
    ? "Every topic went to a category: the codebook was taken to cover the whole corpus. Move any topic that does not belong to Other. "
    : "";
}

export function describeDescent({ all }: Topics, { came, went }: Step): string {
  return `${plural(all.length - came.length, "topic")} kept, ${came.length} new, ${went.length} gone.`;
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
        : `apply a codebook of ${plural(more.length + 1, "theme")}`,
    ),
    ...any(move, (moves) => {
      const to = targets.length > 1 ? plural(targets.length, "theme") : themeName(targets[0]);
      return `move ${topicList(moves.map(({ id }) => id))} to ${to}`;
    }),
  ].join("; ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}
