import { greatest } from "d3";
import type { Code, Quotation as Place } from "../../../shared/codes.ts";
import type { Corpus } from "../../../shared/corpus.ts";
import { memo } from "../../base/memo.ts";
import { readable } from "../../base/readable.ts";
import { elided, marker } from "../../codes/reasons.ts";
import { documentName } from "../../documents/documents.ts";
import { patternOf } from "../../documents/mentions.ts";
import { themeQuotations } from "../../documents/overview.ts";
import type { Quotation } from "../../documents/samples.ts";
import type { Node, Topics } from "../../topics/topics.ts";
import type { Quoted } from "./blocks.ts";

const oneLine = (text: string): string => readable(text).replace(/\s+/g, " ").trim();

export const sourced = (corpus: Corpus, quotation: Quotation): Quoted => ({
  ...quotation,
  source: documentName(corpus, quotation.document),
});

const foundIn = memo((_: string[]) => new Map<string, number>());

/** The first text that has these very words, or -1. */
function textWith(texts: string[], quoted: string): number {
  const known = foundIn(texts);
  if (!known.has(quoted)) {
    const words = quoted.replace(/^…|…$/g, "");
    const sign = greatest(words.match(/[a-z]+/gi) ?? [""], ({ length }) => length) as string;
    known.set(
      quoted,
      texts.findIndex((text) => text.includes(sign) && oneLine(text).includes(words)),
    );
  }
  return known.get(quoted) as number;
}

/** Those that the user picked, where the texts at hand still have them, or else the best few. */
export function nodeQuotations(
  topics: Topics,
  corpus: Corpus,
  node: Node,
  picked: string[] | undefined,
  usual: number,
): Quoted[] {
  const { texts } = corpus;
  if (!texts) return [];
  const pattern = new RegExp(
    `(${patternOf(topics.words(node, 15).map(({ word }) => word)).source})`,
    "iu",
  );
  const quotations =
    picked?.map((words) => ({ document: textWith(texts, words), pieces: words.split(pattern) })) ??
    themeQuotations(topics, corpus, node, usual);
  return quotations.filter(({ document }) => document >= 0).map((one) => sourced(corpus, one));
}

export function codeQuotation(corpus: Corpus, { forms }: Code, place: Place): Quoted {
  const { document, start, end } = place;
  const text = oneLine(elided((corpus.texts as string[])[document], [start, end]));
  const cuts = [0, ...marker(forms)(text).flat(), text.length];
  for (let i = 1; i < cuts.length; i++) cuts[i] = Math.max(cuts[i], cuts[i - 1]);
  const pieces = cuts.slice(1).map((cut, i) => text.slice(cuts[i], cut));
  return sourced(corpus, { document, pieces });
}
