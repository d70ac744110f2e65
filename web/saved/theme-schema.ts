import * as v from "valibot";
import type { Exploration, LinkModel, Summary } from "../../shared/project.ts";
import { ownBranches } from "../topics/own.ts";
import { allOf, count, number, strings } from "./fields.ts";
import { report } from "./report-schema.ts";

// What a project and a link model have in common, and the rest of a link model.

const byNumber = <Value extends v.GenericSchema>(value: Value) =>
  v.record(v.pipe(v.string(), v.digits()), value);
const numbers = v.array(number);

export const annotations = byNumber(
  v.object({
    name: v.string(),
    note: v.string(),
    hidden: v.boolean(),
    hiddenWith: v.exactOptional(count),
  }),
);

export const summary = v.object({
  shares: v.nullable(numbers),
  correlations: v.array(v.nullable(number)),
  mains: byNumber(v.array(count)),
  own: v.exactOptional(v.array(v.object({ members: v.array(count), documents: count }))),
});

export const category = v.object({ name: v.string(), seeds: strings });

export const mine = v.nullable(
  v.object({
    themes: v.array(v.object({ ...category.entries, id: count, members: v.array(count) })),
    other: count,
    placed: v.array(count),
  }),
);

export const explored = {
  kind: v.literal("topics"),
  id: v.string(),
  name: v.string(),
  outline: v.object({
    joins: v.array(v.object({ id: count, parts: v.strictTuple([count, count]) })),
    usual: count,
    linked: v.exactOptional(v.literal(true)),
    hues: v.exactOptional(byNumber(count)),
    nextId: count,
  }),
  foundNames: v.optional(byNumber(v.union([v.string(), count]))),
  mine: v.optional(mine, null),
  annotations,
  report: v.optional(report),
};

export const linkModel = v.object({
  ...explored,
  fit: v.null(),
  units: v.object({
    ids: v.array(count),
    parent: v.array(v.pipe(number, v.integer())),
    ...v.entriesFromList(["linkWeight", "coherence", "prevalence"], numbers),
  }),
  summary,
  stability: v.nullish(byNumber(v.pipe(number, v.minValue(0), v.maxValue(1))), null),
  words: byNumber(v.strictTuple([strings, numbers, count])),
});

/** No two nodes share an id, the joins use each node once and end in one, and no topic is in two own themes. */
export function outlineFits(
  { outline: { joins, usual, nextId }, mine: own }: Pick<Exploration, "outline" | "mine">,
  ids: ArrayLike<number>,
): boolean {
  const themes = [...joins, ...(own ? [...own.themes, { id: own.other }] : [])];
  const all = [...Array.from(ids), ...themes.map(({ id }) => id)];
  const [free, unplaced] = [new Set(Array.from(ids)), new Set(Array.from(ids))];
  return (
    (own?.themes ?? []).every(({ members }) => members.every((id) => unplaced.delete(id))) &&
    new Set(all).size === all.length &&
    all.every((id) => id >= 1 && id < nextId) &&
    usual >= 1 &&
    usual <= ids.length &&
    joins.every(({ id, parts }) => parts.every((part) => free.delete(part)) && free.add(id)) &&
    free.size === 1
  );
}

export function summaryFits({ shares, correlations, mains }: Summary, units: number): boolean {
  return (
    allOf(units, shares, correlations) &&
    Object.entries(mains).every(([themes, counts]) => counts.length === Number(themes))
  );
}

export function sketchFits({ units, outline, mine: own, summary, words }: LinkModel): boolean {
  const { ids, parent } = units;
  return (
    allOf(ids.length, ...Object.values(units)) &&
    parent.every((above, unit) => above >= -1 && above < unit) &&
    outlineFits({ outline, mine: own }, ids) &&
    summaryFits(summary, ids.length) &&
    [
      ...ids,
      ...[...outline.joins, ...(own ? ownBranches(ids, own) : [])].map(({ id }) => id),
    ].every((id) => words[id] && allOf(words[id][0].length, words[id][1]))
  );
}
