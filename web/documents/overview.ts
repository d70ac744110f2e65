import type { Corpus } from "../../shared/corpus.ts";
import { type Fit, hasNotice } from "../../shared/fit.ts";
import { plural } from "../base/wording.ts";
import { wordFitNotice } from "../notices/fit.ts";
import type { Cut, Node, Topics } from "../topics/topics.ts";
import { varied } from "../topics/words.ts";
import { type Quotation, quotationsOf } from "./samples.ts";

// What the Overview and the report both say of the themes.

export const lacksStructure = (fit: Fit | null | undefined): boolean =>
  Boolean(fit && hasNotice(fit, "no-structure"));

export const NO_FINDING = `${wordFitNotice({ code: "no-structure" })} The one topic below only stands in for them all, and is not a finding.`;

export function headlineOf(
  { all }: Topics,
  { nodes, themes, loose }: Cut,
  fit: Fit | null | undefined,
  documents?: number,
): string {
  const count = (some: Node[], noun: string): string[] => {
    const hidden = some.filter((node) => node.hidden).length;
    return some.length > 0
      ? [plural(some.length, noun) + (hidden ? ` (${hidden} hidden)` : "")]
      : [];
  };
  const parts =
    nodes === all
      ? count(all, "topic")
      : [...count(themes, "theme"), ...count(loose, themes.length > 0 ? "other topic" : "topic")];
  const found = lacksStructure(fit) ? "No topics were found" : parts.join(" and ");
  return documents === undefined ? found : `${found} in ${plural(documents, "document")}`;
}

/** Its first words, less those that its name shows. */
export function moreWords(topics: Topics, node: Node): string[] {
  const shown = node.given ? [] : node.name.split(", ");
  return varied(topics.words(node, 20).map(({ word }) => word))
    .filter((word) => !shown.includes(word))
    .slice(0, 9);
}

export function themeQuotations(
  topics: Topics,
  corpus: Corpus,
  node: Node,
  count: number,
): Quotation[] {
  const words = topics.words(node, 15).map(({ word }) => word);
  return topics.documentShares
    ? quotationsOf(corpus, topics.documentShares, node, words, count)
    : [];
}

const TOPICS_NAMED = 5;

/** A theme's largest topics, by the start of their names, since its own words speak only for what they have in common. */
export function contentsOf({ all }: Topics, { kind, units }: Node): string {
  if (kind === "topic") return "";
  const held = units
    .map((unit) => all[unit])
    .filter(({ hidden }) => !hidden)
    .sort((a, b) => (b.share ?? 0) - (a.share ?? 0));
  const names: string[] = [];
  for (const { given, name, title } of held.slice(0, TOPICS_NAMED))
    names.push(given || (name.split(", ").find((phrase) => !names.includes(phrase)) ?? title));
  return `${plural(units.length, "topic")}${names.length > 0 ? ": " : ""}${names.join(" · ")}${held.length > TOPICS_NAMED ? " …" : ""}`;
}
