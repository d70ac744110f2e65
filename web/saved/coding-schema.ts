import * as v from "valibot";
import { CHECK_STATES, type Coding } from "../../shared/codes.ts";
import { allOf, count, number, strings } from "./fields.ts";

const category = { name: v.string(), seeds: strings };
const judgement = { yes: strings, no: strings };
const answers = v.array(v.object({ document: count, ...judgement }));

const accuracy = v.object({
  ...v.entriesFromList(
    ["estimate", "low", "high", "sample", "byMachine", "byCoder", "byBoth"],
    count,
  ),
  ...v.entriesFromList(["precision", "recall"], v.nullable(number)),
});

const summary = v.object({
  codes: v.array(
    v.object({
      name: v.string(),
      documents: count,
      texts: v.nullable(count),
      state: v.picklist(CHECK_STATES),
      accuracy: v.nullable(accuracy),
      kappa: v.nullable(number),
    }),
  ),
  ...v.entriesFromList(["documents", "uncoded", "answered"], count),
  texts: v.nullable(count),
});

export const coding = v.nullable(
  v.object({
    codes: v.array(
      v.object({
        ...category,
        ...v.entriesFromList(["has", "chances"], v.instance(Uint8Array)),
        ...v.entriesFromList(["forms", "cues"], strings),
        quotations: v.array(v.object(v.entriesFromList(["document", "start", "end"], count))),
      }),
    ),
    answers,
    earlier: v.array(v.object({ id: v.string(), text: v.string(), ...judgement })),
    check: v.nullable(
      v.object({
        answers,
        second: answers,
        codebook: v.array(v.object(category)),
        answered: count,
        outgrown: v.boolean(),
        size: v.optional(count),
      }),
    ),
    vectors: v.boolean(),
    pending: v.boolean(),
    summary: v.nullable(summary),
  }),
);

export function codingFits({ codes, answers, check }: Coding, documents: number): boolean {
  const placed = [
    ...answers,
    ...(check ? [...check.answers, ...check.second] : []),
    ...codes.flatMap(({ quotations }) => quotations),
  ];
  return (
    placed.every(({ document }) => document < documents) &&
    codes.every(({ has, chances }) => allOf(documents, has, chances) && has.every((one) => one < 2))
  );
}
