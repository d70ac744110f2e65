import type { Tokenizing } from "../../shared/corpus.ts";
import { checkLimit } from "../../shared/limits.ts";
import { CLEANINGS, type Cleaning, LANGUAGES, NONE } from "../../shared/read-options.ts";
import type { Found } from "../../shared/reading.ts";
import { type Pace, partOf } from "../base/pace.ts";
import type { Context, Texts } from "../formats/context.ts";
import type { Collected } from "../formats/from-matrix.ts";
import { findBoilerplate } from "./clean/boilerplate.ts";
import { textCleaner, type Witness } from "./clean/clean.ts";
import type { Decode } from "./clean/markup.ts";
import { asConversations, SPOKEN } from "./conversation/conversation.ts";
import { findCopies, withoutRows } from "./copies.ts";
import { BATCH, countTerms } from "./count.ts";
import { findForms, groupForms, hasStemmer } from "./forms.ts";
import { detectLanguages, parseWords, stopList } from "./language.ts";
import { splitPassages } from "./passages.ts";
import { findPhrases } from "./phrases.ts";

/** What a model knows, so that new texts are read as its own were. */
export interface Known {
  tokenizing: Tokenizing;
  vocabulary: string[];
}

type Cleaned = Pick<Tokenizing, "cleaning" | "boilerplate">;

function excerpt(text: string): string {
  const line = text.slice(0, 400).replace(/\s+/g, " ").trim();
  return line.length > 90 ? `${line.slice(0, 90)}…` : line;
}

/** What was found, with the rest of its word if it is short. */
function exampleOf(kind: Cleaning, text: string, from: number, to: number): string {
  if (to - from > 8 && kind !== "hyphens") return excerpt(text.slice(from, to));
  const before = /\S*$/.exec(text.slice(Math.max(0, from - 25), from));
  return excerpt(before + text.slice(from, to) + /^\S*/.exec(text.slice(to, to + 25)));
}

function chooseCleaning(texts: string[], context: Context, decode?: Decode): Cleaned {
  const cleaning = (Object.keys(CLEANINGS) as Cleaning[]).filter(
    (kind) => !context.options[CLEANINGS[kind].option] && !SPOKEN.includes(kind),
  );
  const before = textCleaner(
    { cleaning: cleaning.filter((kind) => kind !== "hyphens" && kind !== "placeholders") },
    decode,
  );
  return { cleaning, boilerplate: findBoilerplate(texts, before) };
}

/** Cleans every text, and notes what each kind of cleaning found. */
async function cleanAll(
  texts: string[],
  chosen: Cleaned,
  decode: Decode | undefined,
  context: Context,
  pace: Pace,
): Promise<string[]> {
  const found = new Map<Cleaning, Found & { last: number }>();
  const cleaned: string[] = [];
  const witness: Witness = (kind, text, from, to) => {
    let entry = found.get(kind);
    if (!entry) {
      const example = exampleOf(kind, text, from, to);
      entry = { kind, on: chosen.cleaning?.includes(kind) ?? false, texts: 0, example, last: -1 };
      found.set(kind, entry);
    }
    if (entry.last < cleaned.length) entry.texts++;
    entry.last = cleaned.length;
  };
  const clean = textCleaner(chosen, decode, witness);
  for (let d = 0, since = 0; d < texts.length; d++) {
    cleaned.push(clean(texts[d]));
    since += texts[d].length + 20;
    if (since < BATCH) continue;
    since = 0;
    await pace(d / texts.length);
  }
  for (const { last: _, ...entry } of found.values()) context.report(entry);
  return cleaned;
}

function chooseLanguages(
  texts: string[],
  ownList: string | null,
  context: Context,
): Pick<Tokenizing, "language" | "stopWords" | "others"> {
  const { options } = context;
  const names = new Intl.DisplayNames("en", { type: "language" });
  const nameOf = (code: string): string => names.of(code) ?? code;
  const choices = LANGUAGES.map((value) => ({ value, label: nameOf(value) })).sort((a, b) =>
    a.label.localeCompare(b.label, "en"),
  );
  const detected = detectLanguages(texts);
  const language = context.decide(
    "language",
    detected.language,
    [...choices, { value: NONE, label: "No stop list" }],
    "By its script and its commonest words.",
  );
  const guessed = options.language === null && ownList === null;
  if (guessed && language === NONE && texts.some((text) => /\p{L}/u.test(text))) {
    context.note({ code: "unlisted-language", standIns: detected.standIns });
  }
  if (guessed && detected.misfits) {
    context.note({ code: "stop-list-misfit", language, misfits: detected.misfits });
  }
  // Someone who gives a list, or asks for none, has said all that is to go.
  const likely =
    ownList !== null || options.language === NONE
      ? []
      : detected.others.filter((code) => code !== language);
  let others = likely;
  if (likely.length > 0 || options.secondLanguage !== null) {
    const second = context.decide(
      "secondLanguage",
      likely[0] ?? NONE,
      [...choices, { value: NONE, label: "None" }],
      "Some of the texts are in it.",
    );
    if (second !== likely[0]) others = second === NONE || second === language ? [] : [second];
  }
  if (others.length > 0) context.note({ code: "other-languages", languages: others });
  return {
    language,
    stopWords:
      ownList !== null
        ? parseWords(ownList, language)
        : guessed && language === NONE
          ? detected.standIns
          : stopList(language),
    ...(others.length > 0 && {
      others: others.map((code) => ({ language: code, stopWords: stopList(code) })),
    }),
  };
}

async function chooseTokenizing(
  texts: string[],
  cleaned: Cleaned,
  ownList: string | null,
  context: Context,
  pace: Pace,
): Promise<Tokenizing> {
  const { cleaning, boilerplate } = cleaned;
  const tokenizing: Tokenizing = {
    ...chooseLanguages(texts, ownList, context),
    phrases: [],
    cleaning,
    ...(boilerplate?.length && cleaning?.includes("boilerplate") ? { boilerplate } : {}),
  };
  if (!context.options.phrases) return tokenizing;
  const phrases = await findPhrases(texts, tokenizing, pace);
  context.note({ code: "phrases", count: phrases.length, example: phrases[0] });
  return { ...tokenizing, phrases };
}

function reportCopies(collected: Collected, cleaned: string[], context: Context): Collected {
  const copies = findCopies(collected.counts, cleaned);
  if (copies.length === 0) return collected;
  const on = context.options.dropCopies;
  context.report({
    kind: "copies",
    on,
    texts: copies.length,
    example: excerpt(collected.texts?.[copies[0]] ?? ""),
  });
  context.note({ code: "copies", count: copies.length, of: cleaned.length, dropped: on });
  return on ? withoutRows(collected, copies) : collected;
}

/** Cleans texts and counts their words. `ownList` is the user's stop list. */
export async function fromTexts(
  whole: Texts,
  ownList: string | null,
  context: Context,
  known: Known | null,
  pace: Pace,
): Promise<{ collected: Collected; tokenizing: Tokenizing }> {
  const { options } = context;
  const decode = whole.texts.some((text) => text.includes("&") || text.includes("#"))
    ? (await import("entities/decode")).decodeHTMLStrict
    : undefined;
  const chosen = known?.tokenizing ?? chooseCleaning(whole.texts, context, decode);
  const { texts: all, cleaning: spoken } = await asConversations(
    {
      ...whole,
      cleaned: await cleanAll(whole.texts, chosen, decode, context, partOf(pace, 0, 0.2)),
    },
    known?.tokenizing,
    context,
    partOf(pace, 0.2, 0.25),
  );
  const { texts, cleaned, ids, titles, metadata } = options.passages
    ? splitPassages(all, options.passages)
    : all;
  checkLimit("documents", texts.length);

  const tokenizing =
    known?.tokenizing ??
    (await chooseTokenizing(cleaned, chosen, ownList, context, partOf(pace, 0.25, 0.5)));
  let counted = await countTerms(
    cleaned,
    tokenizing,
    options.presence,
    partOf(pace, options.phrases ? 0.5 : 0.25, 1),
  );
  if (!known) {
    tokenizing.cleaning?.push(...spoken);
    if (whole.columns) tokenizing.columns = whole.columns;
    if (options.groupForms && hasStemmer(tokenizing.language)) {
      tokenizing.forms = await findForms(counted, tokenizing.language);
      const example = tokenizing.forms[0]?.split(" ").slice(0, 4) ?? [];
      context.note({ code: "forms-grouped", count: tokenizing.forms.length, example });
    } else if (options.groupForms) context.note({ code: "no-stemmer" });
  }
  if (tokenizing.forms)
    counted = await groupForms(counted, tokenizing, known?.vocabulary ?? [], options.presence);
  const needed = tokenizing.cleaning?.filter(
    (kind) =>
      tokenizing.needed?.includes(kind) || context.cleaning.some((found) => found.kind === kind),
  );
  return {
    collected: reportCopies({ ...counted, ids, titles, texts, metadata }, cleaned, context),
    tokenizing: known && !tokenizing.needed ? tokenizing : { ...tokenizing, needed },
  };
}
