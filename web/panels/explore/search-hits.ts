import { topBy } from "../../base/top.ts";
import { looseMatcher, termsOf } from "../../documents/mentions.ts";
import type { Cut, Node, Topics } from "../../topics/topics.ts";

export type Hit = { word: string; uses: number | null; unmodelled?: boolean } | { node: Node };

/**
 * Topics and themes by name or number, and words. With documents at hand, what was typed is offered
 * too. A hidden topic is found by its name, and is marked; it is not offered for a word.
 */
export function hitsFor(topics: Topics, themes: Cut, typed: string, inDocuments: boolean): Hit[] {
  const terms = termsOf(typed.toLowerCase());
  if (terms.length === 0) return [];
  const { vocabulary, uses, unitsOf } = topics.lexicon;
  const [has, starts, is] = [
    looseMatcher(terms),
    looseMatcher(terms, "^"),
    looseMatcher(terms, "^", "$"),
  ];
  const chosen = topics
    .everyNode()
    .filter(({ id, given }) => String(id) === typed.trim() || has.test(given));
  const found = [...new Set([...topics.all, ...themes.nodes])].filter(({ name }) => has.test(name));
  const words = topBy(0, vocabulary.length, 6, (position) => {
    const text = vocabulary[position];
    if (!has.test(text)) return Number.NEGATIVE_INFINITY;
    return (is.test(text) ? 100 : starts.test(text) ? 50 : 0) + Math.log1p(uses(text) ?? 0);
  }).map((position) => ({ word: vocabulary[position], uses: uses(vocabulary[position]) }));
  const raising = words
    .slice(0, 1)
    .flatMap(({ word }) => unitsOf(word))
    .flatMap(({ unit, weight }) =>
      weight > 0 && !topics.all[unit].hidden ? topics.all[unit] : [],
    );
  const related = [...new Set([...raising.slice(0, 2), ...found, ...raising])].filter(
    (node) => !chosen.includes(node),
  );
  const sought = { word: terms.join("|"), uses: null, unmodelled: true };
  // No one word of the model stands for several, or for what was put in quotes.
  const exact = terms.length === 1 && words.some(({ word }) => is.test(word));
  const first = terms.length > 1 || /^\s*["“]/.test(typed);
  const anywhere = inDocuments && !exact ? [sought] : [];
  return [
    ...chosen.slice(0, 3).map((node) => ({ node })),
    ...(first ? anywhere : []),
    ...words,
    ...related.slice(0, 4).map((node) => ({ node })),
    ...(first ? [] : anywhere),
  ];
}
