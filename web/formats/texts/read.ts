import { InputError } from "../../../shared/errors.ts";
import { NONE } from "../../../shared/read-options.ts";
import { shortNames } from "../../base/paths.ts";
import { plural } from "../../base/wording.ts";
import { orSkip, type Skip } from "../bytes/unpack.ts";
import { readList } from "../companions.ts";
import type { Texts } from "../context.ts";
import { areLetters, readLetters } from "../conversations/mail.ts";
import { areReplies, withoutReplies } from "../conversations/replies.ts";
import { isMessages } from "../conversations/roles.ts";
import { FORMATS, type Seen } from "../recognise.ts";
import type { Roles } from "../roles.ts";
import { joinTexts } from "./join.ts";
import { readFiles } from "./plain.ts";

/** A table with such a column holds messages. The last two are Outlook's and Discord's. */
const SENT_BY = /^(sender([ _]?name)?|From: \(Name\)|AuthorID)$/i;

/** The texts of all the main files. What is noticed in any goes to the first one's context. */
async function readMain(roles: Roles, skip: Skip): Promise<Texts> {
  const { context } = roles.main[0];
  const files = roles.main.filter((seen) => seen.format === "files");
  const tables = roles.main.filter((seen) => seen.format !== "files");
  const parts =
    files.length > 0
      ? [
          await readFiles(
            files.map((seen) => seen.input),
            context,
          ),
        ]
      : [];
  const names = parts.map(() => "");
  const failed = new Map<Seen, InputError>();
  // The fullest table shows best which columns hold the texts.
  const read = new Map<Seen, Texts>();
  let usualColumns = context.options.usualColumns;
  for (const seen of tables.toSorted((a, b) => (b.sheet?.sampled ?? 0) - (a.sheet?.sampled ?? 0))) {
    seen.context.options = { ...seen.context.options, usualColumns };
    seen.accompanied = roles.main.length > 1;
    const work = FORMATS[seen.format].read(seen).then((texts) => [texts as Texts]);
    const [texts] = await orSkip(seen.input.name, (_, error) => failed.set(seen, error), work);
    if (texts) read.set(seen, texts);
    usualColumns ??= texts?.columns;
    await context.options.breathe?.();
  }
  const short = shortNames(roles.main.map(({ input }) => input.name));
  for (const seen of tables) {
    let texts = read.get(seen);
    if (!texts) continue;
    const file = seen.input.name;
    if (seen.format === "mail" && texts.texts.length === 1) texts.ids = [short.get(file) as string];
    // A table may hold letters too.
    if (seen.sheet && areLetters(texts.texts)) texts = await readLetters(texts, file, context);
    else if (seen.sheet && areReplies(texts.texts))
      texts.texts = texts.texts.map((text) => withoutReplies(text, { file }, context));
    parts.push(texts);
    names.push(seen.input.name);
    if (seen.context !== context) context.absorb(seen.context);
  }
  if (parts.length === 0) throw [...failed.values()][0];
  for (const [seen, error] of failed) skip(seen.input.name, error);
  roles.main = roles.main.filter((seen) => !failed.has(seen));
  const all = joinTexts(parts, names);
  const messages =
    roles.main.every(isMessages) ||
    parts.every((part) => part.messages || part.metadata.some(({ name }) => SENT_BY.test(name)));
  // Letters share their subjects, which therefore cannot stand for ids.
  const ids = all.ids ?? (messages ? all.texts.map((_, d) => String(d + 1)) : null);
  return { ...all, ids, messages };
}

export async function readTexts(roles: Roles, skip: Skip): Promise<Texts> {
  const texts = await readMain(roles, skip);
  if (roles.main[0].context.options.titles !== NONE)
    roles.companions.titles ??= roles.lists.shift();
  roles.unused.push(...roles.lists.map((seen) => seen.input.name));
  if (!roles.companions.titles) return texts;
  const { names, file } = await readList(roles.companions.titles);
  if (names.length === texts.texts.length) return { ...texts, titles: names };
  throw new InputError(
    `There are ${plural(names.length, "title")} for ${plural(texts.texts.length, "text")}. Give one a line, in order.`,
    { file },
  );
}
