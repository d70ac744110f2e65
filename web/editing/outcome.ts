import { sort, sum } from "d3";
import type { Step } from "../../shared/changes.ts";
import type { NodeId } from "../../shared/model.ts";
import type { Project } from "../../shared/project.ts";
import { COMPARED } from "../base/matching.ts";
import { topicsOf } from "../topics/sources.ts";
import type { Node, Topics } from "../topics/topics.ts";

// What an edit, or learning again, did. It is plain data, and holds on to neither model.

export interface MovedTopic {
  id: NodeId;
  /** Before and after; the first is null if it is new. */
  shares: [number | null, number | null];
  /** Its leading words, and those of them that came and went. */
  words: string[];
  gained: string[];
  lost: string[];
  /** How many documents it became the main topic of, and ceased to be. */
  took: number;
  gave: number;
}

export interface MovedTheme {
  id: NodeId;
  name: string;
  /** Its topics. */
  joined: NodeId[];
  left: NodeId[];
  /** It is no more. */
  gone: boolean;
}

export interface Outcome {
  /** The topics that the change made or was about. */
  changed: MovedTopic[];
  /** Those that moved though it was not about them, the most moved first. */
  others: MovedTopic[];
  themes: MovedTheme[];
  gone: { id: NodeId; name: string; share: number | null }[];
  /** How many documents lost their main topic for none, and how many more a listed topic has no part in. */
  unexplained: number;
  elsewhere: number;
  /** How many compared models were dropped, since they were scored on other words. */
  comparisons: number;
}

/** A topic is listed if so many of its leading words differ, or so many documents and this part of its own. */
const NOTABLE = { words: 2, documents: 2, part: 0.05 };

const wordsOf = (topics: Topics, node: Node): string[] =>
  topics.words(node, COMPARED).map(({ word }) => word);

const without = <Item>(all: Item[], some: Item[]): Item[] =>
  all.filter((one) => !some.includes(one));

/** Each document's main topic, or 0. */
function mainsOf({ shares, fit }: Project): Uint32Array {
  const { offsets = [0], units = [] } = shares ?? {};
  return Uint32Array.from({ length: offsets.length - 1 }, (_, d) =>
    offsets[d] < offsets[d + 1] ? fit.model.ids[units[offsets[d]]] : 0,
  );
}

/** The documents whose main topic differs, counted by the old one and the new. */
function exchanges(before: Project, after: Project): { from: NodeId; to: NodeId; count: number }[] {
  const [old, now] = [mainsOf(before), mainsOf(after)];
  if (before.corpus?.counts !== after.corpus?.counts || old.length !== now.length) return [];
  const counts = new Map<string, { from: NodeId; to: NodeId; count: number }>();
  for (const [d, from] of old.entries()) {
    if (from === now[d]) continue;
    const known = counts.get(`${from} ${now[d]}`) ?? { from, to: now[d], count: 0 };
    counts.set(`${from} ${now[d]}`, { ...known, count: known.count + 1 });
  }
  return [...counts.values()];
}

/** The themes that the user sees or wrote on, whose topics are other than they were. */
function movedThemes(before: Topics, after: Topics, { fit, came, went }: Step): MovedTheme[] {
  const seen = fit ? [] : before.themes().nodes;
  return before.everyNode().flatMap((was) => {
    if (was.kind === "topic" || !(was.given || was.note || seen.includes(was))) return [];
    const { id, name, members } = was;
    const now = after.node(id)?.members;
    const [joined, left] = [without(now ?? [], members), without(members, now ?? [])];
    const succeeded =
      !fit &&
      joined.length * left.length > 0 &&
      without(joined, came).length === 0 &&
      left.every((one) => went.some((topic) => topic.id === one));
    const same = now && (succeeded || joined.length + left.length === 0);
    return same || id === before.source.mine.other ? [] : [{ id, name, joined, left, gone: !now }];
  });
}

/** `after` is `before` and one more step. */
export function outcomeOf(before: Project, after: Project): Outcome {
  const step = after.log.at(-1) as Step;
  const [old, now] = [topicsOf(before), topicsOf(after)];
  const { add = [], takeOut = [], move = [], drop = [], restore = [], remove = [] } = step.change;
  const asked = new Set([...add, ...takeOut, ...move].map(({ id }) => id));
  const themeOf = ({ mine }: Project, id: NodeId): NodeId | undefined =>
    mine?.themes.find(({ members }) => members.includes(id))?.id;
  const flows = exchanges(before, after);
  const [changed, others]: MovedTopic[][] = [[], []];
  for (const node of now.all) {
    const { id } = node;
    const was = old.node(id);
    const [former, words] = [was ? wordsOf(old, was) : [], wordsOf(now, node)];
    const moved: MovedTopic = {
      id,
      shares: [was && (was.share ?? 0), node.share],
      words,
      gained: was ? without(words, former) : [],
      lost: without(former, words),
      took: sum(flows, ({ to, count }) => (to === id ? count : 0)),
      gave: sum(flows, ({ from, count }) => (from === id ? count : 0)),
    };
    const about =
      asked.has(id) ||
      drop.some((word) => former.includes(word)) ||
      restore.some((word) => words.includes(word)) ||
      themeOf(before, id) !== themeOf(after, id);
    const size = (was && old.cut().documents(was)) ?? 0;
    if (!was || about) changed.push(moved);
    else if (
      moved.gained.length >= NOTABLE.words ||
      moved.took + moved.gave >= Math.max(NOTABLE.documents, NOTABLE.part * size) ||
      flows.some(({ from, to }) => to === id && remove.includes(from))
    )
      others.push(moved);
  }
  const unlisted = (id: NodeId): boolean =>
    id === 0 || (now.node(id) !== null && ![...changed, ...others].some((one) => one.id === id));
  return {
    changed: sort(
      changed,
      ({ shares }) => Number(shares[0] !== null),
      ({ shares }) => -(shares[1] ?? 0),
    ),
    others: sort(others, ({ took, gave, gained }) => -(took + gave + gained.length)),
    themes: movedThemes(old, now, step),
    gone: old.all.flatMap(({ id, name, share }) => (now.node(id) ? [] : { id, name, share })),
    unexplained: sum(flows, ({ to, count }) => (to === 0 ? count : 0)),
    elsewhere: sum(flows, ({ from, to, count }) =>
      to && unlisted(from) && unlisted(to) ? count : 0,
    ),
    comparisons: step.fit ? 0 : before.comparisons.length - after.comparisons.length,
  };
}
