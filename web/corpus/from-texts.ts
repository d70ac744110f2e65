import type { Tokenizing } from "../../shared/corpus.ts";
import { checkLimit, plural } from "../../shared/limits.ts";
import { LANGUAGES, NONE } from "../../shared/read-options.ts";
import { wholeText } from "../formats/bytes/text.ts";
import type { Context, Texts } from "../formats/context.ts";
import type { Draft } from "../formats/from-matrix.ts";
import { Entries } from "../formats/matrix/entries.ts";
import type { Roles } from "../formats/roles.ts";
import { detectLanguage, parseWords, stopList } from "./language.ts";
import { splitPassages } from "./passages.ts";
import { findPhrases } from "./phrases.ts";
import { termReader } from "./tokenize.ts";

/** Called between batches of texts with the share that is done. It may throw to cancel. */
export type Pace = (fraction: number) => Promise<void>;

/** Several files' texts as one list, with metadata columns matched by name. */
export function joinTexts(parts: Texts[], files: string[]): Texts {
  if (parts.length === 1) return parts[0];
  const column = (of: (part: Texts, i: number) => string[] | null | undefined): string[] =>
    parts.flatMap((part, i) => of(part, i) ?? part.texts.map(() => ""));
  const names = new Set(parts.flatMap((part) => part.metadata.map(({ name }) => name)));
  return {
    texts: column((part) => part.texts),
    ids: column((part, i) => part.ids ?? part.texts.map((_, row) => `${files[i]}:${row + 1}`)),
    titles: parts.some((part) => part.titles) ? column((part) => part.titles) : null,
    metadata: [
      ...Array.from(names, (name) => ({
        name,
        values: column((part) => part.metadata.find((other) => other.name === name)?.values),
      })),
      { name: "file", values: column((part, i) => part.texts.map(() => files[i])) },
    ],
  };
}

async function chooseTokenizing(
  texts: string[],
  roles: Roles,
  context: Context,
  pace: Pace,
): Promise<Tokenizing> {
  const names = new Intl.DisplayNames("en", { type: "language" });
  const choices = LANGUAGES.map((value) => ({ value, label: names.of(value) ?? value })).sort(
    (a, b) => a.label.localeCompare(b.label),
  );
  const language = context.decide(
    "language",
    detectLanguage(texts),
    [...choices, { value: NONE, label: "No stop list" }],
    "By its script and its commonest words.",
  );
  const listed = roles.companions.stopList;
  const own = context.options.stopWords ?? (listed && (await wholeText(listed.input)));
  const stopWords = own === undefined ? stopList(language) : parseWords(own);
  const phrases = context.options.phrases ? await findPhrases(texts, stopWords, pace) : [];
  if (context.options.phrases)
    context.notices.push(
      `${plural(phrases.length, "phrase")} found${phrases.length > 0 ? `, such as “${phrases[0]}”` : ""}.`,
    );
  return { language, stopWords, phrases };
}

/** Counts the words of texts. A model's own `tokenizing` makes new texts read as its old ones did. */
export async function fromTexts(
  whole: Texts,
  roles: Roles,
  context: Context,
  given: Tokenizing | null,
  pace: Pace,
): Promise<{ draft: Draft; tokenizing: Tokenizing }> {
  const file = roles.main[0].input.name;
  const length = context.options.passages;
  const { texts, ids, titles, metadata } = length ? splitPassages(whole, length) : whole;
  checkLimit("documents", texts.length, { file });
  const tokenizing = given ?? (await chooseTokenizing(texts, roles, context, pace));
  const read = termReader(tokenizing);
  const entries = new Entries(file, context.options.presence);
  const words = new Map<string, number>();
  for (let d = 0, since = 0; d < texts.length; d++) {
    const counts = new Map<number, number>();
    read(texts[d], (term) => {
      const word = words.get(term) ?? words.set(term, words.size).size - 1;
      counts.set(word, (counts.get(word) ?? 0) + 1);
    });
    for (const [word, count] of counts) entries.add(d, word, count);
    since += texts[d].length + 20;
    if (since < 300_000) continue;
    since = 0;
    await pace(d / texts.length);
  }
  const counts = entries.finish(texts.length, words.size);
  return {
    draft: { counts, vocabulary: [...words.keys()], ids, titles, texts, metadata },
    tokenizing,
  };
}
