import { wholeText } from "../bytes/text.ts";
import type { Seen } from "../recognise.ts";

export const isMessages = ({ format }: Seen): boolean => format === "chat" || format === "mail";

/** A short text may look like a table that has no header. */
const isText = ({ format, sheet, input }: Seen): boolean =>
  ["lines", "paragraphs", "files", "transcript", "mallet"].includes(format) ||
  (sheet?.header === false && /\.txt$/i.test(input.name));

/** Where chat programs put the files that were sent, and their own pages. */
const SENT_FOLDER =
  /(^|\/)(files|attachments|__uploads|photos|media|lists|contacts)\/|\.vcf$|(^|\/)(readme[^/]*|export_results\.html|table_of_contents)$/i;

/**
 * Among chats or mail: the other texts that are to be read with them, a table about them, and
 * what only came along. Null where they themselves only came along with a table.
 */
export async function sortOutMessages(
  all: Seen[],
): Promise<{ main: Seen[]; table?: Seen; unused: string[] } | null> {
  const messages = all.filter(isMessages);
  if (messages.length === 0) return null;
  const chats = messages.filter(({ format }) => format === "chat");
  // A chat's export has files of settings beside it.
  let others = all.filter(
    (seen) => !isMessages(seen) && !(chats.length > 0 && seen.format === "json"),
  );
  if (chats.length > 0 && others.length > 0) {
    const named: string[] = [];
    for (const { input } of chats)
      for (const line of (await wholeText(input)).split("\n"))
        if (/\.(pdf|docx?|odt|rtf|txt|[ct]sv|xlsx|html?|epub|md)\b/i.test(line)) named.push(line);
    const lines = named.join("\n");
    others = others.filter(
      ({ input: { name } }) =>
        !SENT_FOLDER.test(name) && !lines.includes(name.replace(/^.*\//, "")),
    );
  }
  const size = messages.reduce((sum, { input }) => sum + input.head.length, 0);
  const tables = others.filter((seen) => !isText(seen));
  const small = messages.length <= 2 && tables.some(({ input }) => input.head.length > size);
  if (small || tables.some(({ sheet }) => !sheet)) return null;
  const users = all.find(({ input }) => /(^|\/)users\.json$/.test(input.name))?.input;
  for (const chat of chats) chat.users = users;
  const texts = others.filter(
    (seen) => isText(seen) && !/(^|\/)readme[^/]*$/i.test(seen.input.name),
  );
  for (const seen of texts) seen.format = "files";
  const table = messages.length > 2 ? tables.find(({ sheet }) => sheet) : undefined;
  const main = [...messages, ...texts];
  const used = new Set([...main, table]);
  return {
    main,
    table,
    unused: all
      .filter((seen) => !used.has(seen) && !(chats.length > 0 && seen.input === users))
      .map(({ input }) => input.name),
  };
}
