import * as v from "valibot";
import { count, number, strings } from "./fields.ts";
import { category } from "./theme-schema.ts";

// What was done to a project, and what its reruns found.

const ids = v.array(count);
const named = v.array(v.object({ id: count, name: v.string() }));
const topicWords = v.array(v.object({ id: count, word: v.string() }));

export const change = v.partial(
  v.object({
    merge: v.array(ids),
    split: ids,
    remove: ids,
    disband: ids,
    add: topicWords,
    takeOut: topicWords,
    drop: strings,
    restore: strings,
    codebook: v.array(category),
    cover: v.boolean(),
    move: v.array(v.object({ id: count, theme: v.union([count, v.string()]) })),
  }),
);

// A flag's name is printed in a command as it is.
const flags = v.record(
  v.pipe(v.string(), v.regex(/^[a-z][a-z-]*$/)),
  v.union([v.string(), number, v.boolean()]),
);

export const log = v.array(
  v.object({
    fit: v.optional(
      v.object({ files: strings, flags, again: v.boolean(), name: v.optional(v.string()) }),
    ),
    change,
    renamed: named,
    unrepeatable: v.optional(v.boolean()),
    came: ids,
    went: named,
    dissolved: v.optional(v.array(v.object({ id: count, name: v.string(), note: v.string() }))),
  }),
);

const found = v.object({ topics: v.array(ids), themes: v.array(ids) });

export const reruns = v.nullable(
  v.object({ after: count, nextId: count, runs: v.pipe(v.array(found), v.minLength(1)) }),
);
