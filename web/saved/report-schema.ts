import * as v from "valibot";
import { LEVELS, SECTION_KINDS } from "../../shared/report.ts";
import { count, strings } from "./fields.ts";

const wishes = v.object({
  level: v.nullish(v.picklist(LEVELS)),
  topic: v.nullish(count),
  ...v.entriesFromList(
    ["code", "column", "per", "group", "versus", "adjust", "by", "cluster"],
    v.nullish(v.string()),
  ),
});

export const report = v.object({
  title: v.string(),
  sections: v.array(
    v.object({
      id: count,
      kind: v.picklist(SECTION_KINDS),
      title: v.string(),
      text: v.string(),
      wishes,
    }),
  ),
  themes: v.nullable(count),
  quotations: v.record(v.pipe(v.string(), v.digits()), strings),
  grey: v.boolean(),
});
