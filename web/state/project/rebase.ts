import type { Project } from "../../../shared/project.ts";
import { handmade } from "../../codes/coding.ts";
import type { Saved } from "../../saved/schema.ts";
import { outlineFits } from "../../saved/theme-schema.ts";
import { applyPatch, BLANK, type Patch } from "./patch.ts";

// Lays an old change over a project that another tab may have changed since.

type Tree = Record<string, unknown>;

const isObject = (value: unknown): value is Tree => typeof value === "object" && value !== null;

const isRecord = (value: unknown): value is Tree =>
  isObject(value) && !Array.isArray(value) && !ArrayBuffer.isView(value);

function same(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (!isObject(a) || !isObject(b)) return false;
  if (isRecord(a)) return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
  const [first, second] = [a, b] as unknown as unknown[][];
  return first.length === second.length && first.every((item, i) => same(item, second[i]));
}

/** Thrown where both changed the same thing. */
const CLASH = Symbol();

/** A list is taken as a set, whose items go by their ids if they have any. */
function mergedList(from: unknown[], to: unknown[], now: unknown[]): unknown[] {
  const keyOf = (item: unknown): unknown => (isRecord(item) && "id" in item ? item.id : item);
  const find = (list: unknown[], item: unknown): number =>
    list.findLastIndex((other) => same(keyOf(other), keyOf(item)));
  const [result, added] = [[...now], [...to]];
  for (const item of from) {
    const [wanted, at] = [find(added, item), find(result, item)];
    const [next] = wanted < 0 ? [] : added.splice(wanted, 1);
    if (same(item, next)) continue;
    if (at < 0) throw CLASH;
    result[at] = merged(item, next, result[at]);
    if (wanted < 0) result.splice(at, 1);
  }
  if (added.some((item) => !isObject(keyOf(item)) && find(result, item) >= 0)) throw CLASH;
  return [...result, ...added];
}

/** `now`, changed as `from` is changed to `to`. */
function merged(from: unknown, to: unknown, now: unknown): unknown {
  if (same(from, now)) return to;
  if (same(from, to)) return now;
  if (Array.isArray(from) && Array.isArray(to) && Array.isArray(now))
    return mergedList(from, to, now);
  if (!isRecord(from) || !isRecord(to) || !isRecord(now)) throw CLASH;
  return Object.fromEntries(
    Object.keys({ ...from, ...to, ...now })
      .map((key) => [key, merged(from[key], to[key], now[key])])
      .filter(([, value]) => value !== undefined),
  );
}

/** What the machine has learned since an edit is no change of the user's. */
function mergedCoding(...[from, to, now]: (Project["coding"] | undefined)[]): unknown {
  if (!same(from && handmade(from), now && handmade(now))) throw CLASH;
  return to;
}

/**
 * Applies `patch`, which was made for a project that was as `expected` says, and keeps whatever else
 * has changed. Null if that would overrule such a change. A field that is not expected is replaced.
 */
export function rebased(now: Saved, patch: Patch, expected: Patch): Saved | null {
  const open = now as Project;
  const written = expected.nodes.every(([id, change]) =>
    same({ ...BLANK, ...open.annotations[id], ...change }, { ...BLANK, ...open.annotations[id] }),
  );
  if (!written) return null;
  try {
    const keys = Object.keys(expected.fields) as (keyof Patch["fields"])[];
    const fields = keys.map((key) => [
      key,
      key === "coding"
        ? mergedCoding(expected.fields.coding, patch.fields.coding, open.coding)
        : merged(expected.fields[key], patch.fields[key], open[key]),
    ]);
    const next = applyPatch(open, {
      ...patch,
      fields: { ...patch.fields, ...Object.fromEntries(fields) },
    });
    return !next.mine || !next.fit || outlineFits(next, next.fit.model.ids) ? next : null;
  } catch (error) {
    if (error === CLASH) return null;
    throw error;
  }
}
