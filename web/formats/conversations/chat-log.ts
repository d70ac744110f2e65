import type { Column, DateOrder } from "../../../shared/corpus.ts";
import { isoDay, orderOf, readDates } from "../../base/dates.ts";
import type { Input } from "../bytes/input.ts";
import { eachLine, headLines } from "../bytes/text.ts";
import type { Context } from "../context.ts";
import type { Message } from "./message.ts";

// Chats saved as plain text. Phones write their dates, and what they add, in the owner's language.

const IN_FIGURES = String.raw`\d{1,4}[-/.年년] ?\d\d?[-/.月월] ?\d{1,4}[.日일]?`;
const IN_WORDS = String.raw`(?:\d\d?[-. ] ?\p{L}{3,9}\.?[- ]|\p{L}{3,9}\.? \d\d?, )\d\d(?:\d\d)?`;
const DAY = `(?<day>${IN_FIGURES}|${IN_WORDS})`;
/** With what may stand before or after it: pm, p. m., 下午, "in the evening". */
const TIME = String.raw`(?<time>(?:\p{L}{1,10}\.? ?)?\d\d?(?:[:.]| h )\d\d(?:[:.]\d\d)?(?: [\p{L}\p{M}. ]{1,14}?|[ap]m)??)`;
const STAMP = `${DAY}(?: г\\.| BE)?[,،]? {1,2}${TIME}`;
const NAME = "(?<sender>[^\\t]{1,80}?)";
const SAID = `(?:${NAME} ?[:：](?: |$))?(?<text>.*)`;

const layoutOf = (pattern: string): RegExp => new RegExp(`^${pattern}$`, "isu");

/** iMessage has the time on one line, and the sender on the next. */
const SENDER_BELOW = layoutOf(String.raw`${STAMP}(?: \([^()]*\))?`);

/** How a message's first line may look. One without a sender is the program's own. */
const LAYOUTS = [
  // WhatsApp on Android and on iOS, Signal and Viber; then WhatsApp as copied from a browser.
  `${STAMP}(?: [-–]|:) ${SAID}`,
  String.raw`\[ ?${STAMP} ?\] ${SAID}`,
  String.raw`\[${TIME}, ${DAY}\] ${SAID}`,
  // KakaoTalk on a phone and on a computer.
  `${STAMP}(?:, ${NAME} :|:) (?<text>.*)`,
  String.raw`\[${NAME}\] \[${TIME}\] (?<text>.*)`,
  // LINE.
  String.raw`${TIME}\t(?:${NAME}?\t)?(?<text>.*)`,
  // IRC.
  String.raw`\[?(?:${DAY}[ T])?${TIME}\]?\s(?:<[ @+]?${NAME}> ?|(?:\*+|-!-|===) )(?<text>.*)`,
  // Zoom.
  String.raw`(?:${DAY} )?${TIME}\s+(?:From|Von|De|Da|Van)\s+${NAME}(?:\s+(?:to|an|à|a|para|aan)\s[^:]{1,80}?)?\s?:(?<text>.*)`,
  // The sender on a line of their own: Telegram as copied, Discord, QQ.
  String.raw`${NAME}, \[${STAMP}\]:?`,
  `${NAME} — ${STAMP}`,
  String.raw`\[${STAMP}\] (?<sender>[^:]{1,40}?)(?: \(pinned\))?`,
  // Teams as copied, with no year.
  String.raw`\[\d\d?[/.]\d\d?\.? ${TIME}\] (?<sender>\p{L}[^:.!?]{1,40}?)`,
  String.raw`${STAMP} (?<sender>[^:]{1,40}?)[(<][\w@.]+[)>]`,
].map(layoutOf);

/** The line with which LINE and KakaoTalk begin a day. */
const NEW_DAY = new RegExp(
  String.raw`^-*\s?(?:\p{L}{2,9}\.?, )?${DAY} ?\(?[\p{L}.]{0,10}\)?\s?-*$`,
  "u",
);
const DIRECTION_MARKS = /[\u200e\u200f\u202a-\u202e\u061c\ufeff]/g;
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6];
/** No stamp and name are longer. */
const LONGEST_HEAD = 160;

/** A line with plain digits and spaces, and the same length. */
const plain = (line: string): string =>
  line.replace(/[\u00a0\u2009\u202f٠-٩۰-۹०-९০-৯]/g, (char) => {
    const zero = ZEROS.findLast((code) => code <= char.charCodeAt(0));
    return /\s/.test(char) ? " " : String(char.charCodeAt(0) - (zero as number));
  });

type Head = Partial<Record<"day" | "time" | "sender" | "text", string>>;

function headOf(raw: string, layout: RegExp): Head | undefined {
  const line = raw.replace(DIRECTION_MARKS, "");
  const head: Head | undefined = layout.exec(plain(line.slice(0, LONGEST_HEAD)))?.groups;
  if (head?.text === undefined) return head;
  const text = line.slice(Math.min(line.length, LONGEST_HEAD) - head.text.length);
  // A colon may also stand in a group's new name.
  return /["“«„].*["”»“]|\s["“«„]|^(\S+ ){7}/.test(head.sender ?? "") &&
    !/^\S+ ["“].*["”] \S+$/.test(head.sender ?? "")
    ? { ...head, sender: undefined, text: `${head.sender}: ${text}` }
    : { ...head, text };
}

/** The layout of a log in which people take turns from its first lines on. */
export function chatLayout(lines: string[]): RegExp | undefined {
  const some = lines.slice(0, 300);
  if (!some.slice(0, 20).some((line) => /\p{Nd}(?:[:.]| h )\p{Nd}{2}/u.test(line.slice(0, 120))))
    return;
  const found = [...LAYOUTS, SENDER_BELOW].map((layout) => {
    const heads = some.map((line) => headOf(line, layout));
    const senders =
      layout === SENDER_BELOW
        ? some.filter((line, i) => heads[i - 1] && line.length <= 40 && !/[.!?]$/.test(line))
        : heads.flatMap((head) => head?.sender ?? []);
    const stamped = heads.filter(Boolean).length;
    const fits =
      heads.slice(0, 10).some(Boolean) &&
      senders.length >= Math.max(2, 0.2 * stamped, 0.02 * some.length) &&
      new Set(senders).size <= Math.max(layout === SENDER_BELOW ? 2 : 4, 0.75 * senders.length) &&
      // A table may have times in its first column too.
      (heads.some((head) => head?.day) ||
        !layout.source.includes("\\t)?") ||
        some.some((line) => NEW_DAY.test(line)));
    return { layout, score: fits ? senders.length : 0 };
  });
  const best = found.reduce((a, b) => (b.score > a.score ? b : a));
  return best.score > 0 ? best.layout : undefined;
}

/** What stands in for a picture, a recording or a file. */
const ATTACHMENT = new RegExp(
  [
    String.raw`^<[^<>\n]{4,60}>$|<[\p{L} ]{3,25} ?: ?[^<>\n]{1,200}\.\w{2,5}>|^[^\n]{1,200}\.\w{2,5} \([\p{L}\p{M} ]{4,30}\)$`,
    String.raw`(?:^[^\n]{1,200}\.\w{2,5} (?:• .{1,20} )?)?\b(?:image|video(?: note)?|audio|sticker|GIF|document|Contact card) omitted$`,
    String.raw`^\[(?:Photo|Video|Sticker|File|Album|Voice message|写真|動画|スタンプ|ファイル|图片|照片|貼圖|表情)\]$|^(?:사진|동영상|이모티콘)$`,
    String.raw`^\{(?:Attachments|Stickers)\}(?:\n.+){0,20}|^(?:live )?location(?:: http\S+| shared)$`,
  ].join("|"),
  "gimu",
);
const DELETED =
  /^(?:This message was deleted|You deleted this message|Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht|Se eliminó este mensaje|Eliminaste este mensaje|Ce message a été supprimé|Vous avez supprimé ce message|Mensagem apagada|Esta mensagem foi apagada|Você apagou esta mensagem|Questo messaggio è stato eliminato|Hai eliminato questo messaggio|Dit bericht is verwijderd|Pesan ini (?:telah )?dihapus|Данное сообщение удалено|Bu mesaj silindi)\.?$/u;
/** What the program adds to a message, or leaves of one. */
const REMARK = new RegExp(
  [
    String.raw`<(?:This message was edited|Diese Nachricht wurde bearbeitet|Se editó este mensaje|Ce message a été modifié|Mensagem editada|Questo messaggio è stato modificato|Dit bericht is bewerkt|Pesan ini diedit)\.?>`,
    DELETED.source,
    String.raw`^(?:null|Waiting for this message|Missed (?:voice|video) call)\.?$`,
    String.raw`^\t?(?:Reacted to ".{1,60}" with .{1,12}|Removed a .{1,12} reaction from ".{1,60}"|Replying to ".{1,60}")$`,
    String.raw`^(?:POLL:|OPTION: )|(?<=^OPTION: .{1,200}) \(\d+ votes?\)$|^\{(?:Reactions|Embed)\}(?:\n.+){0,40}|^={20,}$|^Exported [\d,]+ message.*`,
  ].join("|"),
  "gmu",
);
const ENCRYPTED = /^Messages (and calls |to this \w+ )?are (now secured with )?end-to-end encrypt/;

/** An iPhone puts a direction mark before all that it adds, and another before the line if a file was sent. */
function withoutAdditions(line: string, head: Head): Partial<Message> {
  const at = line.indexOf("\u200e", line.indexOf(`${head.sender?.slice(-1)}: `) + 1);
  const added = at > 0 ? line.slice(at).replace(DIRECTION_MARKS, "") : "";
  const text = head.text ?? "";
  if (!added || !/^\u200e?\[/.test(line) || !text.endsWith(added)) return {};
  if (line[0] === "\u200e")
    return {
      text: text.slice(0, -added.length).replace(/^.{1,200}\.\w{2,5} (• .{1,20})?$/, ""),
      attachments: 1,
    };
  if (/^<.*>$/.test(added)) return { text: text.slice(0, -added.length) };
  const leavesRow = text.search(REMARK) === 0 || text.search(ATTACHMENT) === 0;
  return added === text && !leavesRow ? { system: true } : {};
}

/** The order of day and month under which time never runs backwards, if only one is so. */
function forwardOrder(column: Column): DateOrder | null {
  const orders = (["dmy", "mdy"] as const).filter((order) =>
    readDates(column, order).days.every((day, i, days) => day >= days[Math.max(0, i - 1)]),
  );
  return orders.length === 1 ? orders[0] : null;
}

export async function readChatLog(input: Input, context: Context): Promise<Message[]> {
  const layout = chatLayout(headLines(input).filter((line) => line.trim())) ?? LAYOUTS[0];
  const messages: Message[] = [];
  const times: string[] = [];
  let day = "";
  await eachLine(input, (line) => {
    const head = headOf(line, layout);
    const last = messages.at(-1);
    if (head) {
      const { sender = "", text = "" } = head;
      times.push(head.time ?? "");
      messages.push({
        sender: sender.replace(/^~\s*/, "").trim(),
        date: head.day ?? day,
        text,
        system: !sender || ENCRYPTED.test(text),
        ...(sender && line.includes("\u200e") && withoutAdditions(line, head)),
      });
      return;
    }
    const begun = (day || !last) && line.length < 80 && NEW_DAY.exec(line)?.groups?.day;
    if (begun) day = begun;
    else if (layout === SENDER_BELOW && last?.sender === "")
      Object.assign(last, { sender: line.trim(), system: false });
    else if (last) last.text += `\n${line.replace(DIRECTION_MARKS, "")}`;
  });
  for (const message of messages) {
    message.text = message.text.trimEnd();
    message.deleted = DELETED.test(message.text);
    const count = message.text.match(ATTACHMENT)?.length ?? 0;
    message.text = message.text.replace(REMARK, "").replace(ATTACHMENT, "");
    message.attachments = (message.attachments ?? 0) + count;
  }
  // Each phone has its own order of day and month. One that its dates do not settle is asked for later.
  const column = { name: "date", values: messages.map(({ date }) => date) };
  const order = context.options.dateOrder ? null : (orderOf(column) ?? forwardOrder(column));
  const days = order && readDates(column, order).days;
  for (const [i, message] of messages.entries())
    if (message.date)
      message.date = `${days && Number.isFinite(days[i]) ? isoDay(days[i]) : message.date} ${times[i]}`;
  return messages;
}
