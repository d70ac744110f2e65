import * as v from "valibot";
import { strings } from "./fields.ts";

export const tokenizing = v.object({
  language: v.string(),
  stopWords: strings,
  phrases: strings,
  cleaning: v.optional(strings),
  needed: v.optional(strings),
  boilerplate: v.optional(v.array(v.number())),
  others: v.optional(v.array(v.object({ language: v.string(), stopWords: strings }))),
  forms: v.optional(strings),
  columns: v.optional(strings),
});
